//! Builds a tablebase in this process, as one task per ply, in a work folder beside the output.

use std::fs;
use std::path::Path;
use std::time::Instant;

use super::folder::{Task, WorkFolder, remove};
use super::job::Job;
use super::partial_file::SAVE_INTERVAL;
use crate::support::error::{AtPath, Error, Result};
use crate::support::output::beside;
use crate::support::resources::need_disk;
use crate::support::work_file::{open_locked, refuse_link};

/// A ply whose tiles take at most this many bytes is always checkpointed, as that costs very
/// little.
const CHEAP_BYTES: u64 = 64 << 20;

/// Builds the tablebase, resuming any earlier run, and returns its size.
///
/// # Errors
/// If memory or disk space is short, a file can't be written, or the work folder is locked or
/// belongs to a cluster job or another oxo version.
pub(crate) fn compile(job: Job, out: &Path) -> Result<u64> {
    let folder = WorkFolder::new(&beside(out, ".work"), job, 1)?;
    let sweep = &folder.job.sweep;
    folder.need_disk(sweep.disk() + sweep.footprint.disk(2).min(2 * CHEAP_BYTES))?;
    sweep.need_memory()?;

    refuse_link(&folder.path)?;
    if folder.path.exists() && !folder.path.is_dir() {
        return Err(Error::InTheWay { path: folder.path, wanted: "a folder" });
    }
    // An earlier compile leaves a lock file, and its work may be replaced. The work of a cluster
    // job or of another oxo version is never replaced.
    let lock_path = folder.path.join("lock");
    match folder.is_started() {
        Err(Error::OtherWork { .. }) if lock_path.exists() => {}
        started => drop(started?),
    }
    fs::create_dir_all(&folder.path).at(&folder.path)?;
    let lock = open_locked(&lock_path, out)?;
    if lock.metadata().at(&lock_path)?.len() > 0 {
        return Err(Error::ForeignWork(lock_path));
    }
    if let Err(other) = folder.is_started() {
        sweep.options.note(&format!("{other}; starting afresh"));
        folder.clear()?;
    }
    folder.start()?;

    match solve_missing(&folder) {
        Err(Error::DamagedShard(path)) => {
            sweep.options.note(&format!("{} is damaged; starting afresh", path.display()));
            folder.remove_tiles(0..sweep.layouts.len())?;
            solve_missing(&folder)
        }
        solved => solved,
    }?;
    let bytes = folder.join(out)?;
    folder.clear()?;
    remove(&lock_path)?;
    // The folder remains if someone has put other files in it.
    let _ = fs::remove_dir(&folder.path);
    Ok(bytes)
}

fn solve_missing(folder: &WorkFolder) -> Result<()> {
    let sweep = &folder.job.sweep;
    let Some(first) = folder.missing()?.first().map(|tasks| tasks[0].ply) else { return Ok(()) };
    if first < sweep.board.cells {
        sweep.options.note(&format!(
            "resuming from {}, below ply {}",
            folder.path.display(),
            first + 1
        ));
    }
    let mut saved = Instant::now();
    sweep.for_each_ply(Some((&folder.path, first)), |ply, source, sink| {
        let bytes = sweep.footprint.ply_bytes[ply];
        let is_due = || {
            saved.elapsed() >= SAVE_INTERVAL
                && need_disk("", bytes + sweep.disk(), &folder.path).is_ok()
        };
        let saves_tiles = sink.is_none() || bytes <= CHEAP_BYTES || is_due();
        folder.solve(Task { ply, index: 0 }, source, sink, saves_tiles)?;
        if saves_tiles {
            folder.remove_tiles(ply + 1..sweep.layouts.len())?;
            saved = Instant::now();
        }
        Ok(())
    })
}
