//! Keeps run-length encoded tiles in memory, and spills them to a temporary file when memory is
//! full. Reading a tile frees its space for the next one written, so two plies take little more
//! than one.

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::Mutex;

use bytemuck::{cast_slice, cast_slice_mut};

use super::layout::{PlyLayout, Tile, TileSink, TileSource};
use super::run_length::{decode_runs, encode_runs, max_words};
use crate::support::error::{AtPath, Result};
use crate::support::lock::lock;
use crate::support::system::{SharedFile, scratch_file};

/// Memory is allocated in chunks of this many words.
const CHUNK_WORDS: usize = 256;

/// The spill file is written in whole pages, so that the system need not read a page first.
pub(super) const PAGE_WORDS: usize = 512;

type PoolChunk<'a> = &'a mut [u64; CHUNK_WORDS];

pub(crate) struct Pool<'a> {
    row_words: usize,
    /// A stack, so that a freed chunk is reused while it is still in the CPU cache.
    free: Mutex<Vec<PoolChunk<'a>>>,
    spill: Option<SpillFile<'a>>,
}

struct SpillFile<'a> {
    file: SharedFile,
    folder: &'a Path,
    /// The file's length, and the offsets of its free extents, by size.
    extents: Mutex<(u64, BTreeMap<usize, Vec<u64>>)>,
}

/// Where a tile is stored.
enum TileLocation<'a> {
    Memory(Vec<PoolChunk<'a>>),
    File { offset: u64, words: usize },
}

/// The tiles of one ply.
pub(crate) struct PooledTiles<'p, 'a> {
    pool: &'p Pool<'a>,
    tiles: Vec<Mutex<Option<TileLocation<'a>>>>,
}

impl<'a> Pool<'a> {
    /// `folder` is where the spill file goes. Without one, `memory` must hold all live tiles.
    pub(super) fn new(
        memory: &'a mut [u8],
        row_bytes: usize,
        folder: Option<&'a Path>,
    ) -> Result<Self> {
        let spill = |folder: &'a Path| {
            let file = scratch_file(folder).and_then(SharedFile::new).at(folder);
            file.map(|file| SpillFile { file, folder, extents: Mutex::default() })
        };
        let free = Mutex::new(cast_slice_mut(memory).as_chunks_mut().0.iter_mut().rev().collect());
        Ok(Pool { row_words: row_bytes / 8, free, spill: folder.map(spill).transpose()? })
    }

    pub fn tiles_of(&self, layout: &PlyLayout) -> PooledTiles<'_, 'a> {
        PooledTiles {
            pool: self,
            tiles: (0..layout.end.number).map(|_| Mutex::default()).collect(),
        }
    }

    /// Stores the first `words` words of a buffer whose length is a multiple of the page size.
    fn store(&self, buffer: &[u64], words: usize) -> Result<TileLocation<'a>> {
        let mut free = lock(&self.free);
        if let Some(left) = free.len().checked_sub(words.div_ceil(CHUNK_WORDS)) {
            let mut chunks = free.split_off(left);
            drop(free);
            chunks.iter_mut().zip(buffer.as_chunks().0).for_each(|(chunk, words)| **chunk = *words);
            return Ok(TileLocation::Memory(chunks));
        }
        drop(free);
        let (SpillFile { file, folder, extents }, words) =
            (self.spill(), words.next_multiple_of(PAGE_WORDS));
        let offset = {
            let (end, free) = &mut *lock(extents);
            let reused = free.get_mut(&words).and_then(Vec::pop);
            reused.unwrap_or_else(|| std::mem::replace(end, *end + 8 * words as u64))
        };
        file.write_at(offset, cast_slice(&buffer[..words])).at(folder)?;
        Ok(TileLocation::File { offset, words })
    }

    fn fetch(&self, location: TileLocation<'a>) -> Result<Vec<u64>> {
        match location {
            TileLocation::Memory(mut chunks) => {
                let words = chunks.iter().map(|chunk| &chunk[..]).collect::<Vec<_>>().concat();
                lock(&self.free).append(&mut chunks);
                Ok(words)
            }
            TileLocation::File { offset, words } => {
                let (SpillFile { file, folder, extents }, mut read) =
                    (self.spill(), vec![0; words]);
                file.read_at(offset, cast_slice_mut(&mut read)).at(folder)?;
                lock(extents).1.entry(words).or_default().push(offset);
                Ok(read)
            }
        }
    }

    fn spill(&self) -> &SpillFile<'a> {
        self.spill.as_ref().expect("a pool without a spill file has room for every tile")
    }
}

impl TileSource for PooledTiles<'_, '_> {
    fn take(&self, tile: Tile, bytes: &mut [u8]) -> Result<()> {
        let location =
            lock(&self.tiles[tile.number]).take().expect("a tile is written before it is read");
        decode_runs(&self.pool.fetch(location)?, cast_slice_mut(bytes));
        Ok(())
    }
}

impl TileSink for PooledTiles<'_, '_> {
    fn put(&self, first: Tile, bytes: &[u8]) -> Result<()> {
        let tile_words = first.rows * self.pool.row_words;
        let mut buffer = vec![0; max_words(tile_words).next_multiple_of(PAGE_WORDS)];
        for (location, tile) in
            self.tiles[first.number..].iter().zip(cast_slice(bytes).chunks(tile_words))
        {
            let words = encode_runs(tile, &mut buffer);
            *lock(location) = Some(self.pool.store(&buffer, words)?);
        }
        Ok(())
    }
}
