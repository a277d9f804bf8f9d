//! The index of a table's blocks.

use std::cmp::{Ordering, Reverse};
use std::ops::Range;

use oxo_player::TableError;

const ENTRY_BYTES: usize = 21;

/// An entry of format version 1 has no strip.
const V1_ENTRY_BYTES: usize = 17;

/// Locates one block. Blocks are stored in the order of solving, by descending ply.
#[derive(Clone, Copy, bincode::Encode, bincode::Decode)]
pub(crate) struct IndexEntry {
    pub ply: u8,
    pub strip: u32,
    /// The offset of the block's first value in its strip, or in version 1 the block's first set.
    pub first: u32,
    /// Where the block ends, counted from the start of the first block.
    pub end: u64,
    pub checksum: u32,
}

impl IndexEntry {
    /// Encodes the entry of a segment that follows `start` bytes of other blocks.
    pub(super) fn to_bytes(self, start: u64) -> Vec<u8> {
        let [strip, first, sum] = [self.strip, self.first, self.checksum].map(u32::to_le_bytes);
        [&[self.ply][..], &strip, &first, &(start + self.end).to_le_bytes(), &sum].concat()
    }

    fn from_bytes(mut bytes: &[u8]) -> IndexEntry {
        let strip_bytes = bytes.len() - V1_ENTRY_BYTES;
        let [ply, strip, first, end, checksum] = [1, strip_bytes, 4, 8, 4].map(|length| {
            let field = bytes.split_off(..length).unwrap_or_default();
            field.iter().rfold(0, |number, &byte| number << 8 | u64::from(byte))
        });
        let [strip, first, checksum] = [strip, first, checksum].map(|field| field as u32);
        IndexEntry { ply: ply as u8, strip, first, end, checksum }
    }

    fn order(&self) -> (Reverse<u8>, u32, u32) {
        (Reverse(self.ply), self.strip, self.first)
    }
}

/// The total size of the blocks in an index.
pub(super) fn total_bytes(index: &[IndexEntry]) -> u64 {
    index.last().map_or(0, |last| last.end)
}

pub(crate) struct BlockIndex {
    pub entries: Vec<IndexEntry>,
}

impl BlockIndex {
    /// Parses an index. `block_bytes` is the size of the rest of the file.
    ///
    /// # Errors
    /// If the entries are incomplete or out of order, or do not cover exactly `block_bytes`.
    pub fn new(version: u8, body: &[u8], block_bytes: u64) -> Result<Self, TableError> {
        let entries = body.chunks_exact(if version == 1 { V1_ENTRY_BYTES } else { ENTRY_BYTES });
        let is_whole = entries.remainder().is_empty();
        let entries: Vec<IndexEntry> = entries.map(IndexEntry::from_bytes).collect();
        if !is_whole || !entries.is_sorted_by(|a, b| a.order() < b.order() && a.end < b.end) {
            return Err(TableError::Malformed("its index is out of order"));
        }
        match total_bytes(&entries).cmp(&block_bytes) {
            Ordering::Less => Err(TableError::Trailing),
            Ordering::Equal => Ok(BlockIndex { entries }),
            Ordering::Greater => Err(TableError::Cut),
        }
    }

    /// A block's byte range, counted from the start of the first block.
    pub fn bytes(&self, block: usize) -> Range<u64> {
        block.checked_sub(1).map_or(0, |before| self.entries[before].end)..self.entries[block].end
    }

    pub fn blocks_of(&self, ply: usize, strip: usize) -> Range<usize> {
        let start = |strip| {
            self.entries.partition_point(|e| e.order() < (Reverse(ply as u8), strip as u32, 0))
        };
        start(strip)..start(strip + 1)
    }

    /// The block that would hold this offset.
    pub fn find(&self, ply: usize, strip: usize, offset: u32) -> Option<usize> {
        let blocks = self.blocks_of(ply, strip);
        let started = self.entries[blocks.clone()].partition_point(|entry| entry.first <= offset);
        Some(blocks.start + started.checked_sub(1)?)
    }
}
