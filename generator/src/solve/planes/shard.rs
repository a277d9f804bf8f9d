//! A shard is a file with the tiles of consecutive strips, each tile followed by a checksum.
//!
//! The job determines each tile's offset and bytes, so any number of writers may fill one file at
//! once, in any order.

use std::fs::File;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use xxhash_rust::xxh3::xxh3_64_with_seed;

use super::layout::{Tile, TileSink, TileSource};
use crate::support::error::{AtPath, Error, Result};
use crate::support::system::SharedFile;

const CHECKSUM_BYTES: usize = 8;

pub(crate) struct Shard {
    file: SharedFile,
    path: PathBuf,
    layout: ShardLayout,
}

/// Determines the offsets and checksums of a shard's tiles.
#[derive(Clone, Copy)]
pub(crate) struct ShardLayout {
    pub first: Tile,
    pub row_bytes: usize,
    /// Mixed into the checksums, so that the tiles of another ply or job are rejected.
    pub seed: u64,
}

impl ShardLayout {
    /// Where a tile starts in the file.
    pub fn offset(&self, tile: Tile) -> u64 {
        (tile.rows_before - self.first.rows_before) * self.row_bytes as u64
            + (tile.number - self.first.number) as u64 * CHECKSUM_BYTES as u64
    }

    fn checksum(&self, number: usize, bytes: &[u8]) -> [u8; CHECKSUM_BYTES] {
        (xxh3_64_with_seed(bytes, 0) ^ self.seed.wrapping_add(number as u64)).to_le_bytes()
    }
}

impl Shard {
    /// `path` only names the file in errors.
    ///
    /// # Errors
    /// If the file can't be prepared for positioned reads and writes.
    pub fn new(file: File, path: &Path, layout: ShardLayout) -> Result<Shard> {
        Ok(Shard { file: SharedFile::new(file).at(path)?, path: path.into(), layout })
    }
}

impl TileSource for Shard {
    fn take(&self, tile: Tile, bytes: &mut [u8]) -> Result<()> {
        let mut stored = vec![0; bytes.len() + CHECKSUM_BYTES];
        match self.file.read_at(self.layout.offset(tile), &mut stored) {
            Err(cause) if cause.kind() == ErrorKind::UnexpectedEof => {}
            read => {
                read.at(&self.path)?;
                bytes.copy_from_slice(&stored[..bytes.len()]);
                if stored.ends_with(&self.layout.checksum(tile.number, bytes)) {
                    return Ok(());
                }
            }
        }
        Err(Error::DamagedShard(self.path.clone()))
    }
}

impl TileSink for Shard {
    fn put(&self, first: Tile, bytes: &[u8]) -> Result<()> {
        let tiles = bytes.chunks(first.rows * self.layout.row_bytes);
        let mut stored = Vec::with_capacity(bytes.len() + tiles.len() * CHECKSUM_BYTES);
        for (number, tile) in (first.number..).zip(tiles) {
            stored.extend_from_slice(tile);
            stored.extend(self.layout.checksum(number, tile));
        }
        self.file.write_at(self.layout.offset(first), &stored).at(&self.path)
    }
}
