//! Solves the plies from the full board back to the empty one, within the memory that there is.

use std::ops::Range;
use std::path::Path;
use std::sync::Mutex;
use std::sync::atomic::{AtomicUsize, Ordering};

use oxo_player::Game;
use oxo_player::rules::Fact;
use rayon::prelude::*;

use super::bits::ROW_POSITIONS;
use super::board::Board;
use super::code::{Code, Row};
use super::layout::{Layout, Sink, Source, Tile};
use super::needs::Needs;
use super::pool::Pool;
use super::shard::{Form, Shard};
use super::strip::Strip;
use super::worker::{Step, Worker};
use crate::rules::geometry::Geometry;
use crate::rules::owned::Rules;
use crate::solve::cpu::Cpu;
use crate::support::error::{AtPath, Error, Result};
use crate::support::limits::MAX_RETROGRADE_CELLS;
use crate::support::lock::lock;
use crate::support::options::Options;
use crate::support::resources::{allocate, allowed_memory, need_disk, need_minimum};
use crate::support::system::{scratch_file, scratch_folder};

/// Tiles that are so few are not worth a file, and count towards the floor.
const SMALL_POOL_BYTES: u64 = 8 << 20;

/// The planes make their own moves.
pub(crate) fn takes(game: &Game<'_>) -> bool {
    game.has(Fact::OnlyPlacing)
}

/// Its strips are read in the [`Code`] that it was made for.
pub(crate) struct Sweep {
    pub board: Board,
    /// One for each ply.
    pub layouts: Vec<Layout>,
    pub row_bytes: usize,
    pub needs: Needs,
    /// The memory of the pool. With too little even for that, each ply's tiles are a file.
    pool_memory: Option<u64>,
    /// What is done, for messages.
    pub job: String,
    pub options: Options,
    threads: usize,
    workers: Mutex<Vec<Worker>>,
}

impl Sweep {
    /// Plans a sweep, and takes no memory yet. `job` says what it is for, as in "solving 5,5,4".
    pub fn new<C: Code>(job: String, rules: &Rules, options: &Options) -> Result<Self> {
        let (game, cells, limit) = (rules.to_string(), rules.cell_count(), MAX_RETROGRADE_CELLS);
        if !takes(rules.game()) {
            return Err(Error::NotOnlyPlacing(game));
        } else if cells > limit {
            return Err(Error::TooLargeToSolve { game, cells, limit });
        }
        let board = Board::new(&Geometry::new(rules.game()));
        let (layouts, row_bytes) = (Layout::all(&board), size_of::<Row<C>>());
        let needs = Needs::new(&board, &layouts, row_bytes);
        let (room, cores) = (allowed_memory(options), rayon::current_num_threads());
        let threads = (2..=cores).rfind(|&threads| needs.memory(threads) <= room).unwrap_or(1);
        let most = needs.pool_bytes(threads);
        let pool_memory = match needs.pool_memory(threads, room) {
            _ if most <= SMALL_POOL_BYTES => Some(most),
            left => left.map(|left| left.min(most)),
        };
        let (options, workers) = (options.clone(), Mutex::default());
        Ok(Sweep { board, layouts, row_bytes, needs, pool_memory, job, options, threads, workers })
    }

    /// Solves every ply, with the tiles in memory or in files without a name. `read` sees each strip,
    /// and `gather` what it said of each ply's strips, in their order.
    pub fn run<C: Code, T: Send>(
        &self,
        read: impl Fn(&Strip<'_, C>) -> Result<T> + Sync,
        mut gather: impl FnMut(usize, Vec<T>) -> Result<()>,
    ) -> Result<()> {
        let folder = scratch_folder();
        if let bytes @ 1.. = self.disk() {
            need_disk(&self.job, bytes, &folder)?;
        }
        self.need_memory()?;
        self.begin(self.rows_up_to(self.board.cells));
        self.with_pool(&folder, |pool| {
            let mut later: Option<Box<dyn Store + '_>> = None;
            for layout in self.layouts.iter().rev() {
                let store: Box<dyn Store> = match pool {
                    Some(pool) => Box::new(pool.hold(layout)),
                    None => Box::new(self.scratch_shard(layout.ply, &folder)?),
                };
                let source = later.as_deref().map(|later| later as &dyn Source);
                gather(
                    layout.ply,
                    self.solve(layout.ply, layout.strips(), source, &[&*store], &read)?,
                )?;
                later = Some(store);
            }
            Ok(())
        })
    }

    fn scratch_shard(&self, ply: usize, folder: &Path) -> Result<Shard> {
        let form = Form { first: Tile::default(), row_bytes: self.row_bytes, seed: ply as u64 };
        Shard::new(scratch_file(folder).at(folder)?, folder, form)
    }

    /// The most that the tiles take on disk.
    pub fn disk(&self) -> u64 {
        let overflow = |memory| self.needs.pool_bytes(self.threads) - memory;
        self.pool_memory.map_or(self.needs.disk(2), overflow)
    }

    /// The work of this ply and all the earlier ones.
    pub fn rows_up_to(&self, ply: usize) -> u64 {
        self.layouts[..=ply].iter().map(|layout| layout.rows(&layout.strips())).sum()
    }

    /// Refuses if even one thread would not fit.
    pub fn need_memory(&self) -> Result<()> {
        let tiles = Some(self.needs.pool_bytes(self.threads))
            .filter(|&b| b <= SMALL_POOL_BYTES)
            .unwrap_or(0);
        need_minimum(&self.job, self.needs.memory(1) + tiles, &self.options)
    }

    /// Reports the start of work on so many rows.
    pub fn begin(&self, rows: u64) {
        self.options.begin(&self.job, Some(rows * ROW_POSITIONS as u64));
    }

    /// Lends the pool, if there is one. Its file lies in this folder.
    pub fn with_pool<T>(
        &self,
        folder: &Path,
        work: impl FnOnce(Option<&Pool<'_>>) -> Result<T>,
    ) -> Result<T> {
        let Some(bytes) = self.pool_memory else { return work(None) };
        let mut memory = allocate(bytes.next_multiple_of(8) as usize)?;
        work(Some(&Pool::new(&mut memory, self.row_bytes, (self.disk() > 0).then_some(folder))?))
    }

    /// Solves some strips of a ply from the tiles of the next, which only a full board lacks.
    pub fn solve<C: Code, T: Send>(
        &self,
        ply: usize,
        strips: Range<usize>,
        source: Option<&dyn Source>,
        sinks: &[&dyn Sink],
        read: impl Fn(&Strip<'_, C>) -> Result<T> + Sync,
    ) -> Result<Vec<T>> {
        let (board, cpu) = (&self.board, Cpu::detect(self.options.portable));
        let later = self.layouts.get(ply + 1).zip(source);
        let step = Step { board, cpu, layout: &self.layouts[ply], later, sinks };
        let mut workers = lock(&self.workers);
        while workers.len() < self.threads.min(strips.len()) {
            workers.push(Worker::new::<C>(board, self.needs.rows)?);
        }
        // The strips are dealt in order, which the count of tiles relies on.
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

trait Store: Source + Sink {}

impl<T: Source + Sink> Store for T {}
