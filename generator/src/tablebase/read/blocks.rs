//! Reads a tablebase's blocks, one at a time.

use std::io;
use std::ops::Range;
use std::path::{Path, PathBuf};

use oxo_player::table::{Header, checksum};
use oxo_player::{Guarantee, TableError};

use crate::support::error::{AtPath, Error, Result};
use crate::support::storage::Storage;
use crate::support::system::decompress;
use crate::tablebase::index::{BlockIndex, IndexEntry};

/// The format's limit on a decompressed block.
const MAX_BYTES: usize = 256 << 10;

pub(crate) struct BlockReader<'a> {
    pub guarantee: Guarantee,
    pub index: BlockIndex,
    pub(super) path: PathBuf,
    storage: &'a Storage,
    /// The first block's offset in the file.
    start: u64,
}

impl<'a> BlockReader<'a> {
    pub(super) fn new(
        path: &Path,
        storage: &'a Storage,
        header: &Header<'_>,
    ) -> Result<Self, TableError> {
        let start = (storage.head().len() - header.tail.len()) as u64;
        let bytes = storage.len() - start;
        let index = BlockIndex::new(storage.format_version(), header.body, bytes)?;
        Ok(BlockReader {
            guarantee: header.layout.guarantee().expect("the layout is that of a tablebase"),
            index,
            path: path.into(),
            storage,
            start,
        })
    }

    /// Reads, verifies and decompresses a block, and passes it to `decode`.
    pub(super) fn read<T>(
        &self,
        number: usize,
        decode: impl FnOnce(&[u8], IndexEntry) -> Option<T>,
    ) -> Result<T> {
        let (entry, Range { start, end }) = (self.index.entries[number], self.index.bytes(number));
        let bytes = match self.storage.read(self.start + start..self.start + end) {
            Err(cause) if cause.kind() == io::ErrorKind::UnexpectedEof => {
                return Err(self.damaged(number, "the file was truncated after it was opened"));
            }
            bytes => bytes.at(&self.path)?,
        };
        if checksum(&bytes) != entry.checksum {
            return Err(self.damaged(number, "its checksum does not match"));
        }
        let decoded = decompress(&bytes, MAX_BYTES).ok().and_then(|raw| decode(&raw, entry));
        decoded.ok_or_else(|| self.damaged(number, "it can't be decoded"))
    }

    pub(super) fn damaged(&self, block: usize, cause: &'static str) -> Error {
        let ply = self.index.entries[block].ply.into();
        Error::Block { path: self.path.clone(), block, ply, cause }
    }
}
