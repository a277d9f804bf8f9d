//! How much memory and disk this process can get, so that a job is refused and not killed.

use std::fmt::Display;
use std::path::Path;

use super::error::{AtPath, Result};
use super::options::{Options, PROCESS_BYTES};
use super::refusal::Refusal;
use super::system::{Pages, free_disk, free_memory, pages};

/// Less than this is taken without asking, as asking takes a millisecond.
const TRIFLE_BYTES: u64 = 8 << 20;

/// Refuses a job that takes so many bytes in all, if the process would then exceed the limit that
/// was set. A trifle is allowed under any limit.
pub(crate) fn need_within_limit(job: impl Display, bytes: u64, options: &Options) -> Result<()> {
    let needed = bytes.saturating_add(PROCESS_BYTES);
    match options.memory_limit {
        Some(limit) if needed > limit && bytes > TRIFLE_BYTES => {
            let (needed, limit) = (needed.div_ceil(1 << 20), limit as f64 / f64::from(1 << 20));
            Err(Refusal::MemoryLimit { job: job.to_string(), needed, limit }.into())
        }
        _ => Ok(()),
    }
}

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

/// As [`need_memory`], for the least that a job can do with. If that is over the limit, it says so.
pub(crate) fn need_floor(job: &str, bytes: u64, options: &Options) -> Result<()> {
    need_memory(job, bytes, options)?;
    if options.memory_limit.is_some_and(|limit| limit.max(TRIFLE_BYTES) < bytes) {
        let floor = bytes.div_ceil(1 << 20);
        options.note(&format!("{job} takes up to {floor} MiB of memory, which is its floor"));
    }
    Ok(())
}

/// For a small game of only placing, which is solved whole in memory.
pub(crate) fn warn_unbounded(game: impl Display, options: &Options) {
    if options.memory_limit.is_some() {
        options.note(&format!("{game} is solved in memory, and may take more than the limit"));
    }
}

/// What a job may take if it can also do with less.
pub(crate) fn allowed_memory(options: &Options) -> u64 {
    (spare_memory() / 10 * 9).min(options.memory_limit.unwrap_or(u64::MAX))
}

pub(crate) fn allocate(bytes: usize) -> Result<Pages> {
    pages(bytes).map_err(|_| {
        let (needed, room) = megabytes(bytes as u64, spare_memory());
        Refusal::Memory { job: "the next step".into(), needed, room }.into()
    })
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
