//! The backward sweep: solves every ply, from the full board to the empty one, within a memory
//! limit.

use std::ops::Range;
use std::path::Path;
use std::sync::Mutex;
use std::sync::atomic::{AtomicUsize, Ordering};

use oxo_player::Game;
use oxo_player::rules::Fact;
use rayon::prelude::*;

use super::bits::ROW_POSITIONS;
use super::board::SplitBoard;
use super::code::{Code, CodeRow};
use super::footprint::Footprint;
use super::layout::{PlyLayout, Tile, TileSink, TileSource};
use super::pool::Pool;
use super::shard::{Shard, ShardLayout};
use super::strip::Strip;
use super::worker::{PlyContext, Worker};
use crate::rules::geometry::Geometry;
use crate::rules::owned::Rules;
use crate::solve::cpu::Cpu;
use crate::support::error::{AtPath, Error, Result};
use crate::support::limits::MAX_RETROGRADE_CELLS;
use crate::support::lock::lock;
use crate::support::options::Options;
use crate::support::resources::{allocate, allowed_memory, need_disk, need_minimum};
use crate::support::system::{scratch_file, scratch_folder};

/// A pool of at most this size never spills to disk, and counts towards the minimum memory.
const SMALL_POOL_BYTES: u64 = 8 << 20;

/// Whether bit planes can solve a game. They generate their own moves, by placing a mark.
pub(crate) fn takes(game: &Game<'_>) -> bool {
    game.has(Fact::OnlyPlacing)
}

/// The plan and the buffers for solving one game. Every call must use the [`Code`] given to `new`.
pub(crate) struct Sweep {
    pub board: SplitBoard,
    /// One for each ply.
    pub layouts: Vec<PlyLayout>,
    pub row_bytes: usize,
    pub footprint: Footprint,
    /// The size of the pool in bytes. If there is no room for a pool, each ply's tiles are a file.
    pool_memory: Option<u64>,
    /// Names the job in messages, as in "solving 5,5,4".
    pub description: String,
    pub options: Options,
    threads: usize,
    workers: Mutex<Vec<Worker>>,
}

impl Sweep {
    /// Plans a sweep, without allocating its buffers.
    ///
    /// # Errors
    /// If the game has an extension rule or too many cells.
    pub fn new<C: Code>(description: String, rules: &Rules, options: &Options) -> Result<Self> {
        let (game, cells, limit) = (rules.to_string(), rules.cell_count(), MAX_RETROGRADE_CELLS);
        if !takes(rules.game()) {
            return Err(Error::NotOnlyPlacing(game));
        } else if cells > limit {
            return Err(Error::TooLargeToSolve { game, cells, limit });
        }
        let board = SplitBoard::new(&Geometry::new(rules.game()));
        let (layouts, row_bytes) = (PlyLayout::all(&board), size_of::<CodeRow<C>>());
        let footprint = Footprint::new(&board, &layouts, row_bytes);
        let (allowed, cores) = (allowed_memory(options), rayon::current_num_threads());
        let threads =
            (2..=cores).rfind(|&threads| footprint.memory(threads) <= allowed).unwrap_or(1);
        let most = footprint.pool_bytes(threads);
        let pool_memory = match footprint.pool_memory(threads, allowed) {
            _ if most <= SMALL_POOL_BYTES => Some(most),
            left => left.map(|left| left.min(most)),
        };
        let (options, workers) = (options.clone(), Mutex::default());
        Ok(Sweep {
            board,
            layouts,
            row_bytes,
            footprint,
            pool_memory,
            description,
            options,
            threads,
            workers,
        })
    }

    /// Calls `solve` for each ply in descending order, with the tiles to read and a place to write
    /// its own.
    ///
    /// `work` is a work folder and the ply to start at. Its owner checks memory and disk
    /// beforehand, and uses the folder's tile files wherever `solve` gets no source or no sink.
    ///
    /// # Errors
    /// If memory or disk space is short, a temporary file fails, or `solve` fails.
    pub fn for_each_ply(
        &self,
        work: Option<(&Path, usize)>,
        mut solve: impl FnMut(usize, Option<&dyn TileSource>, Option<&dyn TileSink>) -> Result<()>,
    ) -> Result<()> {
        let scratch = scratch_folder();
        let (folder, first) = work.unwrap_or((&scratch, self.board.cells));
        let spill_folder = (self.disk() > 0).then_some(folder);
        if work.is_none() {
            spill_folder
                .map_or(Ok(()), |folder| need_disk(&self.description, self.disk(), folder))?;
            self.need_memory()?;
        }
        let layouts = &self.layouts[..=first];
        self.begin(layouts.iter().map(|layout| layout.rows(&layout.strips())).sum());

        let memory = self.pool_memory.map(|bytes| allocate(bytes.next_multiple_of(8) as usize));
        let mut memory = memory.transpose()?;
        let pool = memory.as_mut().map(|memory| Pool::new(memory, self.row_bytes, spill_folder));
        let pool = pool.transpose()?;
        let mut input: Option<Box<dyn TileStore + '_>> = None;
        for layout in layouts.iter().rev() {
            let output: Option<Box<dyn TileStore>> = match (&pool, work) {
                (Some(pool), _) => Some(Box::new(pool.tiles_of(layout))),
                (None, None) => Some(Box::new(self.scratch_shard(layout.ply, folder)?)),
                (None, Some(_)) => None,
            };
            solve(layout.ply, input.as_deref().map(|s| s as _), output.as_deref().map(|s| s as _))?;
            input = output;
        }
        Ok(())
    }

    /// Solves every ply. `read` maps each strip to a result, and `gather` receives each ply's
    /// results in the order of the strips.
    ///
    /// # Errors
    /// As [`Sweep::for_each_ply`], and if either callback fails.
    pub fn run<C: Code, T: Send>(
        &self,
        read: impl Fn(&Strip<'_, C>) -> Result<T> + Sync,
        mut gather: impl FnMut(usize, Vec<T>) -> Result<()>,
    ) -> Result<()> {
        self.for_each_ply(None, |ply, source, sink| {
            gather(
                ply,
                self.solve(ply, self.layouts[ply].strips(), source, sink.as_slice(), &read)?,
            )
        })
    }

    fn scratch_shard(&self, ply: usize, folder: &Path) -> Result<Shard> {
        let layout =
            ShardLayout { first: Tile::default(), row_bytes: self.row_bytes, seed: ply as u64 };
        Shard::new(scratch_file(folder).at(folder)?, folder, layout)
    }

    /// The peak disk space for tiles, in bytes.
    pub fn disk(&self) -> u64 {
        let spill = |memory| self.footprint.pool_bytes(self.threads) - memory;
        self.pool_memory.map_or(self.footprint.disk(2), spill)
    }

    /// Checks the minimum memory, and reports it if it exceeds the limit that was set.
    ///
    /// # Errors
    /// If the system has too little memory for even one thread.
    pub fn need_memory(&self) -> Result<()> {
        let tiles = Some(self.footprint.pool_bytes(self.threads))
            .filter(|&b| b <= SMALL_POOL_BYTES)
            .unwrap_or(0);
        need_minimum(&self.description, self.footprint.memory(1) + tiles, &self.options)
    }

    /// Starts a progress report for this many rows.
    pub fn begin(&self, rows: u64) {
        self.options.begin(&self.description, Some(rows * ROW_POSITIONS as u64));
    }

    /// Solves some strips of a ply in parallel. `source` holds the tiles of `ply + 1`, unless the
    /// board is full.
    ///
    /// # Errors
    /// If a buffer can't be allocated, a tile can't be read or written, or `read` fails.
    pub fn solve<C: Code, T: Send>(
        &self,
        ply: usize,
        strips: Range<usize>,
        source: Option<&dyn TileSource>,
        sinks: &[&dyn TileSink],
        read: impl Fn(&Strip<'_, C>) -> Result<T> + Sync,
    ) -> Result<Vec<T>> {
        let (board, cpu) = (&self.board, Cpu::detect(self.options.portable));
        let later = self.layouts.get(ply + 1).zip(source);
        let step = PlyContext { board, cpu, layout: &self.layouts[ply], later, sinks };
        let mut workers = lock(&self.workers);
        while workers.len() < self.threads.min(strips.len()) {
            workers.push(Worker::new::<C>(board, self.footprint.rows)?);
        }
        // Threads take the strips in order. `Footprint` relies on that order to bound the live
        // tiles.
        let next = AtomicUsize::new(strips.start);
        let results = workers.par_iter_mut().map(|worker| {
            let mut results = Vec::new();
            while let number = next.fetch_add(1, Ordering::Relaxed)
                && number < strips.end
            {
                let result = worker.solve(step, number).and_then(|strip| {
                    self.options.advance(strip.rows.len() * ROW_POSITIONS);
                    read(&strip)
                });
                let stop = |_: &_| next.store(strips.end, Ordering::Relaxed);
                results.push((number, result.inspect_err(stop)?));
            }
            Ok(results)
        });
        let mut results: Vec<_> =
            results.collect::<Result<Vec<_>>>()?.into_iter().flatten().collect();
        results.sort_by_key(|&(number, _)| number);
        Ok(results.into_iter().map(|(_, result)| result).collect())
    }
}

trait TileStore: TileSource + TileSink {}

impl<T: TileSource + TileSink> TileStore for T {}
