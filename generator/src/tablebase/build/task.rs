//! Runs one task in a work folder. A task may be killed, repeated, or run twice at once.

use std::fs::File;
use std::io::ErrorKind;
use std::sync::Arc;

use bytemuck::cast_slice_mut;
use oxo_player::{Guarantee, Position};
use quick_cache::sync::Cache;

use super::folder::{FileKind, Task, WorkFolder, remove};
use super::job::Job;
use super::partial_file::PartialFile;
use super::segment::SegmentWriter;
use crate::solve::planes::code::{Code, Distances, ForcedOutcomes};
use crate::solve::planes::layout::{Tile, TileSink, TileSource};
use crate::solve::planes::shard::{Shard, ShardLayout};
use crate::solve::planes::strip::verdict_at;
use crate::solve::verdict::Verdict;
use crate::support::error::{AtPath, Error, Result};
use crate::support::resources::need_disk;

/// Three plies' tiles are kept: a task's output, its input, and the ply that can rebuild its input.
pub(crate) const PLIES_KEPT: usize = 3;

/// A task writes out its blocks after this many bytes of tiles, to bound their memory.
const BATCH_BYTES: u64 = 512 << 20;

/// The most shards that a reader keeps open: well below the usual limit for a process.
const OPEN_FILES: usize = 128;

/// Reads one ply's tiles from the files of its tasks.
pub(crate) struct ShardReader<'a> {
    folder: &'a WorkFolder,
    ply: usize,
    open: Cache<usize, Arc<Shard>>,
}

impl ShardReader<'_> {
    /// The value of a position of this ply, if a tile holds it.
    ///
    /// # Errors
    /// If that tile is missing, damaged or unreadable.
    pub fn value(&self, position: &Position) -> Result<Option<Verdict>> {
        let Job { sweep, guarantee, .. } = &self.folder.job;
        let found = sweep.layouts[self.ply].tile_offset(&sweep.board, position);
        let read = found.map(|(tile, offset)| match guarantee {
            Guarantee::Perfect => self.value_at::<Distances>(tile, offset),
            _ => self.value_at::<ForcedOutcomes>(tile, offset),
        });
        read.transpose()
    }

    fn value_at<C: Code>(&self, tile: Tile, offset: usize) -> Result<Verdict> {
        let mut rows = vec![[C::zeroed(); _]; tile.rows];
        self.take(tile, cast_slice_mut(&mut rows))?;
        Ok(verdict_at(&rows, offset, self.ply))
    }
}

impl TileSource for ShardReader<'_> {
    fn take(&self, tile: Tile, bytes: &mut [u8]) -> Result<()> {
        let ShardReader { folder, ply, .. } = *self;
        let index = folder.task_strips[ply].partition_point(|run| run.end <= tile.strip);
        let open = || {
            let task = Task { ply, index };
            let path = folder.file(task, FileKind::Tiles);
            match File::open(&path) {
                Err(cause) if cause.kind() == ErrorKind::NotFound => Err(Error::MissingShard(path)),
                file => Shard::new(file.at(&path)?, &path, folder.shard_layout(task)).map(Arc::new),
            }
        };
        self.open.get_or_insert_with(&index, open)?.take(tile, bytes)
    }
}

impl WorkFolder {
    /// Runs a task, unless it has finished before. Returns whether it ran.
    ///
    /// # Errors
    /// If its input is missing or damaged beyond repair, memory or disk space is short, or a file
    /// can't be written.
    pub fn run(&self, task: Task) -> Result<bool> {
        self.start()?;
        let missing_input = || self.tasks(task.ply + 1).find(|&input| !self.has_tiles(input));
        // Later tasks remove this task's input and output tiles, so it can be finished without
        // them.
        let is_done = || -> Result<bool> {
            let is_first = task.ply + 1 == self.task_strips.len();
            let is_obsolete = || {
                if is_first {
                    self.missing().map(|left| left.is_empty())
                } else {
                    Ok(missing_input().is_some())
                }
            };
            Ok(self.has_blocks(task)? && (self.has_tiles(task) || is_obsolete()?))
        };
        if is_done()? {
            return Ok(false);
        } else if let Some(input) = missing_input() {
            return Err(Error::MissingShard(self.file(input, FileKind::Tiles)));
        }
        let obsolete = self.tasks(task.ply + PLIES_KEPT).skip(task.index);
        for obsolete in obsolete.step_by(self.task_strips[task.ply].len()) {
            remove(&self.file(obsolete, FileKind::Tiles))?;
        }
        let sweep = &self.job.sweep;
        need_disk(&sweep.description, self.tile_bytes(task), &self.path)?;
        sweep.need_memory()?;
        sweep.begin(sweep.layouts[task.ply].rows(&self.task_strips[task.ply][task.index]));
        match self.solve_with_repair(task) {
            Err(Error::MissingShard(_)) if is_done()? => Ok(false),
            solved => solved.map(|()| true),
        }
    }

    /// Solves a task, and rebuilds each damaged input shard once. A shard that can't be rebuilt is
    /// removed, so that the next plan includes its task.
    fn solve_with_repair(&self, task: Task) -> Result<()> {
        let mut unrepaired: Vec<Task> = self.tasks(task.ply + 1).collect();
        loop {
            let path = match self.solve(task, None, None, true) {
                Err(Error::DamagedShard(path)) => path,
                solved => return solved,
            };
            self.job
                .sweep
                .options
                .note(&format!("{} is damaged, and will be rebuilt", path.display()));
            let input = unrepaired
                .extract_if(.., |input| self.file(*input, FileKind::Tiles) == path)
                .next();
            let repaired = input.map(|input| self.solve(input, None, None, true));
            match repaired {
                Some(Ok(())) => continue,
                Some(Err(Error::DamagedShard(deeper))) => remove(&deeper)?,
                Some(Err(Error::MissingShard(_))) | None => {}
                Some(Err(error)) => return Err(error),
            }
            remove(&path)?;
            return Err(Error::DamagedShard(path));
        }
    }

    /// Solves a task and writes its segment. Input tiles come from `source`, or else from their
    /// files. Output tiles go to `sink`, and with `saves_tiles` also to the task's file.
    pub(super) fn solve(
        &self,
        task: Task,
        source: Option<&dyn TileSource>,
        sink: Option<&dyn TileSink>,
        saves_tiles: bool,
    ) -> Result<()> {
        let (ply, shards) = (task.ply, self.shards(task.ply + 1));
        let mut writer = SegmentWriter::new(&self.file(task, FileKind::Blocks))?;
        let partial =
            saves_tiles.then(|| PartialFile::new(&self.file(task, FileKind::Tiles))).transpose()?;
        let shard = |PartialFile { file, path, .. }: &PartialFile| {
            Shard::new(file.try_clone().at(path)?, path, self.shard_layout(task))
        };
        let shard = partial.as_ref().map(shard).transpose()?;
        let sinks: Vec<_> =
            sink.into_iter().chain(shard.as_ref().map(|s| s as &dyn TileSink)).collect();

        let (strips, bytes) = (self.task_strips[ply][task.index].clone(), self.tile_bytes(task));
        for run in self.job.sweep.layouts[ply].split(strips, 1 + bytes / BATCH_BYTES) {
            let blocks = self.job.solve(ply, run, source.or(Some(&shards)), &sinks)?;
            blocks.iter().try_for_each(|block| writer.push(block))?;
        }
        partial.map(|partial| partial.finish(bytes)).transpose()?;
        writer.finish(self.seed(task))
    }

    pub fn shards(&self, ply: usize) -> ShardReader<'_> {
        ShardReader { folder: self, ply, open: Cache::new(OPEN_FILES) }
    }

    fn shard_layout(&self, task: Task) -> ShardLayout {
        let sweep = &self.job.sweep;
        let first =
            sweep.layouts[task.ply].first_tile(self.task_strips[task.ply][task.index].start);
        ShardLayout { first, row_bytes: sweep.row_bytes, seed: self.seed(task) }
    }

    fn tile_bytes(&self, task: Task) -> u64 {
        let end = self.task_strips[task.ply][task.index].end;
        self.shard_layout(task).offset(self.job.sweep.layouts[task.ply].first_tile(end))
    }
}
