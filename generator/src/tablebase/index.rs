//! The index of a table's blocks.

use std::cmp::{Ordering, Reverse};
use std::ops::Range;

use oxo_player::TableError;

const ENTRY_BYTES: usize = 21;

/// Format version 1 has no strips.
const FIRST_ENTRY_BYTES: usize = 17;

/// One block. The blocks stand in the order in which they are solved, by falling ply.
#[derive(Clone, Copy, bincode::Encode, bincode::Decode)]
pub(crate) struct Entry {
    pub ply: u8,
    pub strip: u32,
    /// The block's first place in its strip, or in version 1 its first set.
    pub first: u32,
    /// Where the block ends, counted from the start of the first.
    pub end: u64,
    pub checksum: u32,
}

impl Entry {
    pub(super) fn to_bytes(self) -> Vec<u8> {
        let [strip, first, sum] = [self.strip, self.first, self.checksum].map(u32::to_le_bytes);
        [&[self.ply][..], &strip, &first, &self.end.to_le_bytes(), &sum].concat()
    }

    fn from_bytes(mut bytes: &[u8]) -> Entry {
        let strip_bytes = bytes.len() - FIRST_ENTRY_BYTES;
        let [ply, strip, first, end, checksum] = [1, strip_bytes, 4, 8, 4].map(|length| {
            let field = bytes.split_off(..length).unwrap_or_default();
            field.iter().rfold(0, |number, &byte| number << 8 | u64::from(byte))
        });
        let [strip, first, checksum] = [strip, first, checksum].map(|field| field as u32);
        Entry { ply: ply as u8, strip, first, end, checksum }
    }

    fn order(&self) -> (Reverse<u8>, u32, u32) {
        (Reverse(self.ply), self.strip, self.first)
    }
}

pub(crate) struct Index {
    pub entries: Vec<Entry>,
}

impl Index {
    pub fn new(version: u8, body: &[u8], block_bytes: u64) -> Result<Self, TableError> {
        let entries = body.chunks_exact(if version == 1 { FIRST_ENTRY_BYTES } else { ENTRY_BYTES });
        let is_whole = entries.remainder().is_empty();
        let entries: Vec<Entry> = entries.map(Entry::from_bytes).collect();
        if !is_whole || !entries.is_sorted_by(|a, b| a.order() < b.order() && a.end < b.end) {
            return Err(TableError::Malformed("its index is out of order"));
        }
        match entries.last().map_or(0, |last| last.end).cmp(&block_bytes) {
            Ordering::Less => Err(TableError::Trailing),
            Ordering::Equal => Ok(Index { entries }),
            Ordering::Greater => Err(TableError::Cut),
        }
    }

    /// Where a block lies, counted from the start of the first.
    pub fn bytes(&self, block: usize) -> Range<u64> {
        block.checked_sub(1).map_or(0, |before| self.entries[before].end)..self.entries[block].end
    }

    pub fn blocks_of(&self, ply: usize, strip: usize) -> Range<usize> {
        let start = |strip| {
            self.entries.partition_point(|e| e.order() < (Reverse(ply as u8), strip as u32, 0))
        };
        start(strip)..start(strip + 1)
    }

    /// The block that would hold this place.
    pub fn find(&self, ply: usize, strip: usize, place: u32) -> Option<usize> {
        let blocks = self.blocks_of(ply, strip);
        let started = self.entries[blocks.clone()].partition_point(|entry| entry.first <= place);
        Some(blocks.start + started.checked_sub(1)?)
    }
}
