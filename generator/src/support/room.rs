//! How much memory and disk this process can get, so that a job is refused and not killed.

use std::path::Path;

use super::error::{AtPath, Result};
use super::options::Options;
use super::refusal::Refusal;
use super::system::{free_disk, free_memory};

/// Less than this is taken without asking, as asking takes a millisecond.
const TRIFLE_BYTES: u64 = 8 << 20;

/// Refuses a job that needs more memory, beside what this process holds, than it can get.
pub(crate) fn need_memory(job: &str, bytes: u64, options: &Options) -> Result<()> {
    if bytes <= options.assured_memory.max(TRIFLE_BYTES) {
        return Ok(());
    }
    match free_memory(false) {
        room if room < bytes => {
            let (needed, room) = megabytes(bytes, room);
            Err(Refusal::Memory { job: job.into(), needed, room }.into())
        }
        _ => Ok(()),
    }
}

/// What this process can surely get: not the addresses that it has reserved, and may yet fill.
pub(crate) fn spare_memory() -> u64 {
    free_memory(true)
}

/// Refuses a job that needs more disk than there is in this folder.
pub(crate) fn need_disk(job: &str, bytes: u64, folder: &Path) -> Result<()> {
    match free_disk(folder).at(folder)? {
        room if room < bytes => {
            let (needed, room) = megabytes(bytes, room);
            Err(Refusal::Disk { job: job.into(), needed, room }.into())
        }
        _ => Ok(()),
    }
}

fn megabytes(needed: u64, room: u64) -> (u64, u64) {
    (needed.div_ceil(1_000_000), room / 1_000_000)
}
