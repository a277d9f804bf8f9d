//! Tiles in a file: those of a run of strips, each followed by a checksum.
//!
//! A tile's place and bytes are fixed by the job. So any number of writers may fill one file at
//! once, in any order.

use std::fs::File;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use xxhash_rust::xxh3::xxh3_64_with_seed;

use super::layout::{Sink, Source, Tile};
use crate::support::error::{AtPath, Error, Result};
use crate::support::system::SharedFile;

const CHECKSUM_BYTES: usize = 8;

pub(crate) struct Shard {
    file: SharedFile,
    path: PathBuf,
    form: Form,
}

/// What a shard holds.
#[derive(Clone, Copy)]
pub(crate) struct Form {
    pub first: Tile,
    pub row_bytes: usize,
    /// Tells these tiles from those of any other ply or job.
    pub seed: u64,
}

impl Form {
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
    pub fn new(file: File, path: &Path, form: Form) -> Result<Shard> {
        Ok(Shard { file: SharedFile::new(file).at(path)?, path: path.into(), form })
    }
}

impl Source for Shard {
    fn take(&self, tile: Tile, bytes: &mut [u8]) -> Result<()> {
        let mut stored = vec![0; bytes.len() + CHECKSUM_BYTES];
        match self.file.read_at(self.form.offset(tile), &mut stored) {
            Err(cause) if cause.kind() == ErrorKind::UnexpectedEof => {}
            read => {
                read.at(&self.path)?;
                bytes.copy_from_slice(&stored[..bytes.len()]);
                if stored.ends_with(&self.form.checksum(tile.number, bytes)) {
                    return Ok(());
                }
            }
        }
        Err(Error::DamagedShard(self.path.clone()))
    }
}

impl Sink for Shard {
    fn put(&self, first: Tile, bytes: &[u8]) -> Result<()> {
        let tiles = bytes.chunks(first.rows * self.form.row_bytes);
        let mut stored = Vec::with_capacity(bytes.len() + tiles.len() * CHECKSUM_BYTES);
        for (number, tile) in (first.number..).zip(tiles) {
            stored.extend_from_slice(tile);
            stored.extend(self.form.checksum(number, tile));
        }
        self.file.write_at(self.form.offset(first), &stored).at(&self.path)
    }
}
