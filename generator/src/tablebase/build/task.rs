//! Runs one task of a work folder. It may be killed, repeated, or run twice at once.

use std::fs::File;
use std::io::ErrorKind;
use std::sync::Arc;

use quick_cache::sync::Cache;

use super::draft::Draft;
use super::folder::{Folder, Part, Task, remove};
use super::record::Recorder;
use crate::solve::planes::layout::{Sink, Source, Tile};
use crate::solve::planes::shard::{Form, Shard};
use crate::support::error::{AtPath, Error, Result};
use crate::support::resources::need_disk;

/// A task keeps the tiles that it reads, and those that they were made from, to mend them with.
pub(crate) const PLIES_KEPT: usize = 3;

/// A task writes its blocks after so many bytes of tiles, so that they don't pile up in memory.
const RUN_BYTES: u64 = 512 << 20;

/// Well below the usual limits on a process.
const OPEN_FILES: usize = 128;

/// The tiles of one ply, in the files of its tasks.
pub(crate) struct Shards<'a> {
    folder: &'a Folder,
    ply: usize,
    open: Cache<usize, Arc<Shard>>,
}

impl Source for Shards<'_> {
    fn take(&self, tile: Tile, bytes: &mut [u8]) -> Result<()> {
        let Shards { folder, ply, .. } = *self;
        let index = folder.runs[ply].partition_point(|run| run.end <= tile.strip);
        let open = || {
            let task = Task { ply, index };
            let path = folder.file(task, Part::Tiles);
            match File::open(&path) {
                Err(cause) if cause.kind() == ErrorKind::NotFound => Err(Error::MissingShard(path)),
                file => Shard::new(file.at(&path)?, &path, folder.form(task)).map(Arc::new),
            }
        };
        self.open.get_or_insert_with(&index, open)?.take(tile, bytes)
    }
}

impl Folder {
    /// Does a task, unless it is done. Returns whether there was anything to do.
    pub fn run(&self, task: Task) -> Result<bool> {
        self.start()?;
        let lacking = || self.tasks(task.ply + 1).find(|&input| !self.has_tiles(input));
        // Once the job has gone on, a task's tiles and those that it read have been removed.
        let is_done = || -> Result<bool> {
            let is_first = task.ply + 1 == self.runs.len();
            let is_spent = || {
                if is_first {
                    self.missing().map(|left| left.is_empty())
                } else {
                    Ok(lacking().is_some())
                }
            };
            Ok(self.has_blocks(task)? && (self.has_tiles(task) || is_spent()?))
        };
        if is_done()? {
            return Ok(false);
        } else if let Some(input) = lacking() {
            return Err(Error::MissingShard(self.file(input, Part::Tiles)));
        }
        let spent = self.tasks(task.ply + PLIES_KEPT).skip(task.index);
        for spent in spent.step_by(self.runs[task.ply].len()) {
            remove(&self.file(spent, Part::Tiles))?;
        }
        let sweep = &self.job.sweep;
        need_disk(&sweep.job, self.tile_bytes(task), &self.path)?;
        sweep.need_memory()?;
        sweep.begin(sweep.layouts[task.ply].rows(&self.runs[task.ply][task.index]));
        match self.solve_mending(task) {
            Err(Error::MissingShard(_)) if is_done()? => Ok(false),
            solved => solved.map(|()| true),
        }
    }

    /// Makes a damaged shard again, once. If that fails, it is removed for the next plan to see.
    fn solve_mending(&self, task: Task) -> Result<()> {
        let mut unmended: Vec<Task> = self.tasks(task.ply + 1).collect();
        loop {
            let path = match self.solve(task, None, None, true) {
                Err(Error::DamagedShard(path)) => path,
                solved => return solved,
            };
            self.job
                .sweep
                .options
                .note(&format!("{} is damaged, and is made again", path.display()));
            let input =
                unmended.extract_if(.., |input| self.file(*input, Part::Tiles) == path).next();
            let mended = input.map(|input| self.solve(input, None, None, true));
            match mended {
                Some(Ok(())) => continue,
                Some(Err(Error::DamagedShard(deeper))) => remove(&deeper)?,
                Some(Err(Error::MissingShard(_))) | None => {}
                Some(Err(error)) => return Err(error),
            }
            remove(&path)?;
            return Err(Error::DamagedShard(path));
        }
    }

    /// Reads the next ply's tiles from `source`, or else from their files. Writes the task's own to
    /// `sink`, and to their file if they are to be kept.
    pub(super) fn solve(
        &self,
        task: Task,
        source: Option<&dyn Source>,
        sink: Option<&dyn Sink>,
        keeps_tiles: bool,
    ) -> Result<()> {
        let (ply, shards) = (task.ply, self.shards(task.ply + 1));
        let mut recorder = Recorder::new(&self.file(task, Part::Blocks))?;
        let draft = keeps_tiles.then(|| Draft::new(&self.file(task, Part::Tiles))).transpose()?;
        let shard = |Draft { file, path, .. }: &Draft| {
            Shard::new(file.try_clone().at(path)?, path, self.form(task))
        };
        let shard = draft.as_ref().map(shard).transpose()?;
        let sinks: Vec<_> =
            sink.into_iter().chain(shard.as_ref().map(|s| s as &dyn Sink)).collect();

        let (strips, bytes) = (self.runs[ply][task.index].clone(), self.tile_bytes(task));
        for run in self.job.sweep.layouts[ply].split(strips, 1 + bytes / RUN_BYTES) {
            let blocks = self.job.solve(ply, run, source.or(Some(&shards)), &sinks)?;
            blocks.iter().flatten().try_for_each(|block| recorder.push(ply, block))?;
        }
        draft.map(|draft| draft.finish(bytes)).transpose()?;
        recorder.finish(self.seed(task))
    }

    pub fn shards(&self, ply: usize) -> Shards<'_> {
        Shards { folder: self, ply, open: Cache::new(OPEN_FILES) }
    }

    fn form(&self, task: Task) -> Form {
        let sweep = &self.job.sweep;
        let first = sweep.layouts[task.ply].first_tile(self.runs[task.ply][task.index].start);
        Form { first, row_bytes: sweep.row_bytes, seed: self.seed(task) }
    }

    fn tile_bytes(&self, task: Task) -> u64 {
        let end = self.runs[task.ply][task.index].end;
        self.form(task).offset(self.job.sweep.layouts[task.ply].first_tile(end))
    }
}
