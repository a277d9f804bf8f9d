//! How much memory and disk this process can get, so that a job is refused and not killed.

use std::fmt::Display;
use std::path::Path;

use super::error::{AtPath, Error, Result};
use super::options::{Options, PROCESS_BYTES};
use super::system::{DEFAULT_SOLVER_BYTES, Pages, free_disk, free_memory, pages};

/// A smaller need is not checked, because asking the system takes a millisecond.
const UNCHECKED_BYTES: u64 = 8 << 20;

/// Refuses a job of this many bytes in total, if the process would then exceed the user's limit. A
/// very small job is allowed under any limit.
pub(crate) fn need_within_limit(job: impl Display, bytes: u64, options: &Options) -> Result<()> {
    let needed = bytes.saturating_add(PROCESS_BYTES);
    match options.memory_limit {
        Some(limit) if needed > limit && bytes > UNCHECKED_BYTES => {
            let (needed, limit) = (needed.div_ceil(1 << 20), limit as f64 / f64::from(1 << 20));
            Err(Error::MemoryLimit { job: job.to_string(), needed, limit })
        }
        _ => Ok(()),
    }
}

/// Refuses a job that needs this many more bytes, if the process can't get them.
pub(crate) fn need_memory(job: &str, bytes: u64, options: &Options) -> Result<()> {
    if bytes <= options.memory_limit.unwrap_or(0).max(UNCHECKED_BYTES) {
        return Ok(());
    }
    match free_memory(false) {
        room if room < bytes => {
            let (needed, room) = megabytes(bytes, room);
            Err(Error::Memory { job: job.into(), needed, room })
        }
        _ => Ok(()),
    }
}

/// As [`need_memory`], for a job's minimum. If that is over the limit, the job runs with a note.
pub(crate) fn need_minimum(job: &str, bytes: u64, options: &Options) -> Result<()> {
    need_memory(job, bytes, options)?;
    if options.memory_limit.is_some_and(|limit| limit.max(UNCHECKED_BYTES) < bytes) {
        let least = bytes.div_ceil(1 << 20);
        options.note(&format!(
            "{job} takes up to {least} MiB of memory, as no lower limit can be kept"
        ));
    }
    Ok(())
}

/// Notes that the limit can't be enforced, for a small game that is solved entirely in memory.
pub(crate) fn warn_unbounded(game: impl Display, options: &Options) {
    if options.memory_limit.is_some() {
        options.note(&format!("{game} is solved in memory, and may take more than the limit"));
    }
}

/// The memory available to a job that can adapt to its budget.
pub(crate) fn allowed_memory(options: &Options) -> u64 {
    (spare_memory() / 10 * 9).min(options.memory_limit.unwrap_or(u64::MAX))
}

/// The most bytes that the live solver's transposition tables take together.
pub(crate) fn solver_memory(options: &Options) -> usize {
    let bytes = match options.memory_limit {
        // Half of the free memory is left for the job that is using the solver.
        None => DEFAULT_SOLVER_BYTES.min(spare_memory() / 2),
        // The process alone exceeds a tiny limit, so the solver always gets at least half.
        Some(limit) => (limit - PROCESS_BYTES.min(limit / 2)) >> u8::from(options.shares_memory),
    };
    bytes.try_into().unwrap_or(usize::MAX)
}

pub(crate) fn allocate(bytes: usize) -> Result<Pages> {
    pages(bytes).map_err(|_| out_of_memory("the next step", bytes))
}

/// The error for an allocation that the system has refused.
pub(crate) fn out_of_memory(job: &str, bytes: usize) -> Error {
    let (needed, room) = megabytes(bytes as u64, spare_memory());
    Error::Memory { job: job.into(), needed, room }
}

/// The free memory, less the address space that this process has reserved and may still fill.
pub(crate) fn spare_memory() -> u64 {
    free_memory(true)
}

/// Refuses a job that needs more disk than there is in this folder.
pub(crate) fn need_disk(job: &str, bytes: u64, folder: &Path) -> Result<()> {
    match free_disk(folder).at(folder)? {
        room if room < bytes => {
            let (needed, room) = megabytes(bytes, room);
            Err(Error::Disk { job: job.into(), needed, room })
        }
        _ => Ok(()),
    }
}

fn megabytes(needed: u64, room: u64) -> (u64, u64) {
    (needed.div_ceil(1_000_000), room / 1_000_000)
}
