//! Makes a tablebase in this process, as one task for each ply, in a work folder beside the output.

use std::fs;
use std::path::Path;
use std::time::Instant;

use super::draft::WORTH_SAVING;
use super::folder::{Folder, Task, remove};
use super::job::Job;
use crate::solve::planes::layout::{Sink, Source};
use crate::solve::planes::pool::Pool;
use crate::support::error::{AtPath, Error, Result};
use crate::support::output::beside;
use crate::support::resources::need_disk;
use crate::support::work_file::{open_locked, refuse_link};

/// Tiles in the pool are also saved if they are at most this large, as that costs next to nothing.
const CHEAP_BYTES: u64 = 64 << 20;

/// Returns the table's size.
pub(crate) fn compile(job: Job, out: &Path) -> Result<u64> {
    let folder = Folder::new(&beside(out, ".work"), job, 1)?;
    let sweep = &folder.job.sweep;
    folder.need_disk(sweep.disk() + sweep.needs.disk(2).min(2 * CHEAP_BYTES))?;
    sweep.need_memory()?;

    refuse_link(&folder.path)?;
    if folder.path.exists() && !folder.path.is_dir() {
        return Err(Error::InTheWay { path: folder.path, wanted: "a folder" });
    }
    // This job may replace the work of an earlier compile, which left its lock file behind, but not
    // that of a cluster or of another version.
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

    let solve = || sweep.with_pool(&folder.path, |pool| solve_missing(&folder, pool));
    match solve() {
        Err(Error::DamagedShard(path)) => {
            sweep.options.note(&format!("{} is damaged; starting afresh", path.display()));
            folder.remove_tiles(0..sweep.layouts.len())?;
            solve()
        }
        solved => solved,
    }?;
    let bytes = folder.join(out)?;
    folder.clear()?;
    remove(&lock_path)?;
    // It stays if someone has put other files there.
    let _ = fs::remove_dir(&folder.path);
    Ok(bytes)
}

fn solve_missing(folder: &Folder, pool: Option<&Pool<'_>>) -> Result<()> {
    let sweep = &folder.job.sweep;
    let Some(first) = folder.missing()?.first().map(|tasks| tasks[0].ply) else { return Ok(()) };
    if first < sweep.board.cells {
        sweep.options.note(&format!(
            "resuming from {}, below ply {}",
            folder.path.display(),
            first + 1
        ));
    }
    sweep.begin(sweep.rows_up_to(first));
    let (mut later, mut saved) = (None, Instant::now());
    for ply in (0..=first).rev() {
        let (held, bytes) =
            (pool.map(|pool| pool.hold(&sweep.layouts[ply])), sweep.needs.ply_bytes[ply]);
        let is_due = || {
            saved.elapsed() >= WORTH_SAVING
                && need_disk("", bytes + sweep.disk(), &folder.path).is_ok()
        };
        let keeps_tiles = held.is_none() || bytes <= CHEAP_BYTES || is_due();
        let source = later.as_ref().map(|later| later as &dyn Source);
        let sink = held.as_ref().map(|held| held as &dyn Sink);
        folder.solve(Task { ply, index: 0 }, source, sink, keeps_tiles)?;
        if keeps_tiles {
            folder.remove_tiles(ply + 1..sweep.layouts.len())?;
            saved = Instant::now();
        }
        later = held;
    }
    Ok(())
}
