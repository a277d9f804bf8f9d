//! A sweep's memory and disk requirements, computed from the layouts of its plies.

use super::board::SplitBoard;
use super::layout::{Matrix, PlyLayout, Tile, TileKind};
use super::pool::PAGE_WORDS;
use super::run_length::max_words;
use super::shard::ShardLayout;
use super::worker::BATCH_ROWS;
use crate::support::lists::CACHE_BYTES;

/// The memory for the program itself, and for results that have yet to be written.
const BASE_BYTES: u64 = 24 << 20;

/// The memory for a thread's stack and compressor, and for rounding its buffers up to huge pages.
const THREAD_BYTES: u64 = 8 << 20;

/// The pool's bookkeeping for one tile: its location in two plies, and an entry in a free list.
const TILE_HANDLE_BYTES: u64 = 128;

/// The pool's lists of chunks take one part in this many of its memory.
const CHUNK_LIST_SHARE: u64 = 64;

pub(crate) struct Footprint {
    /// The number of rows in the longest strip.
    pub rows: usize,
    shared_bytes: u64,
    worker_bytes: u64,
    tile_bytes: u64,
    /// The peak number of live tiles, if the strips are solved one at a time.
    max_tiles: u64,
    /// The most live tiles that each further thread adds.
    strip_tiles: u64,
    /// The size of each ply's tiles in a file.
    pub ply_bytes: Vec<u64>,
}

impl Footprint {
    pub(super) fn new(board: &SplitBoard, layouts: &[PlyLayout], row_bytes: usize) -> Footprint {
        let (mut max_tiles, mut strip_tiles, mut rows, mut list_bytes) = (0, 0, 0, 0);
        for layout in layouts {
            let later = layouts.get(layout.ply + 1);
            let mut tiles = later.map_or(0, |later| later.end.number as u64);
            for matrix in &layout.matrices {
                let read = later.map_or(0, |later| tiles_read(later, matrix));
                let written = (matrix.tiles[0] + matrix.tiles[1]) as u64;
                let strips = matrix.strips.len() as u64;
                tiles = tiles + strips * written - strips * read;
                max_tiles = tiles.max(max_tiles);
                strip_tiles = strip_tiles.max(read + written);
                rows = rows.max(matrix.rows);
                // A worker holds the patterns and two move lists, and copies one list while
                // building it.
                let moves = board.rows(layout.ply).empty_cells(matrix.row_class) + 2;
                list_bytes = list_bytes.max(3 * 4 * matrix.rows * moves);
            }
        }
        // The size of all of a half's lists. On average a pattern has under `cells / 2` moves per
        // side.
        let all_lists = |cells: usize| 3u64.pow(cells as u32) * 4 * (cells as u64 + 1);
        let cached = board.halves.iter().map(|half| all_lists(half.cells).min(CACHE_BYTES));
        let whole = ShardLayout { first: Tile::default(), row_bytes, seed: 0 };
        let tile_words = max_words(board.group.width() * row_bytes / 8);
        Footprint {
            rows,
            shared_bytes: BASE_BYTES + cached.sum::<u64>(),
            worker_bytes: THREAD_BYTES + (2 * (rows + BATCH_ROWS) * row_bytes + list_bytes) as u64,
            tile_bytes: 8 * tile_words.next_multiple_of(PAGE_WORDS) as u64,
            max_tiles,
            strip_tiles,
            ply_bytes: layouts.iter().map(|layout| whole.offset(layout.end)).collect(),
        }
    }

    /// The memory for this many threads, excluding tiles.
    pub fn memory(&self, workers: usize) -> u64 {
        self.shared_bytes + workers as u64 * self.worker_bytes
    }

    /// The pool's peak size, if no tile compresses.
    pub(super) fn pool_bytes(&self, workers: usize) -> u64 {
        (self.max_tiles + workers as u64 * self.strip_tiles) * self.tile_bytes
    }

    /// How much of the allowed memory is left for the pool's tiles. `None` if there is no room for
    /// a pool.
    pub(super) fn pool_memory(&self, workers: usize, allowed: u64) -> Option<u64> {
        let handles = self.pool_bytes(workers) / self.tile_bytes * TILE_HANDLE_BYTES;
        let left = allowed.checked_sub(self.memory(workers) + handles)?;
        Some(left - left / CHUNK_LIST_SHARE)
    }

    /// The peak disk space, if the tiles of this many consecutive plies are kept in files.
    pub fn disk(&self, plies: usize) -> u64 {
        let runs = self.ply_bytes.windows(plies.min(self.ply_bytes.len()));
        runs.map(|plies| plies.iter().sum()).max().unwrap_or(0)
    }
}

/// How many tiles each strip of a matrix reads.
fn tiles_read(later: &PlyLayout, matrix: &Matrix) -> u64 {
    let producers =
        [TileKind::Values, TileKind::BestSoFar].map(|kind| later.producer(matrix, kind));
    producers.into_iter().flatten().map(|producer| producer.strips.len() as u64).sum()
}
