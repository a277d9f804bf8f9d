//! The index of a table's blocks.

use std::cmp::Reverse;
use std::ops::Range;

use oxo_player::TableError;

use crate::support::error::Result;

const ENTRY_BYTES: usize = 17;

/// One block. The blocks stand in the order in which they are solved: by falling ply, then by set.
#[derive(Clone, Copy, bincode::Encode, bincode::Decode)]
pub(crate) struct Entry {
    pub ply: u8,
    pub first_set: u32,
    /// Where the block ends, counted from the start of the first.
    pub end: u64,
    pub checksum: u32,
}

impl Entry {
    pub fn to_bytes(self) -> Vec<u8> {
        let (set, end, sum) = (self.first_set, self.end, self.checksum);
        [&[self.ply][..], &set.to_le_bytes(), &end.to_le_bytes(), &sum.to_le_bytes()].concat()
    }

    fn from_bytes(bytes: &[u8; ENTRY_BYTES]) -> Entry {
        let field =
            |range: Range<usize>| bytes[range].iter().rfold(0, |n, &b| n << 8 | u64::from(b));
        let (first_set, checksum) = (field(1..5) as u32, field(13..17) as u32);
        Entry { ply: bytes[0], first_set, end: field(5..13), checksum }
    }

    fn place(self) -> (Reverse<u8>, u32) {
        (Reverse(self.ply), self.first_set)
    }
}

pub(crate) struct Index<'a> {
    entries: &'a [[u8; ENTRY_BYTES]],
}

impl<'a> Index<'a> {
    pub fn new(body: &'a [u8], block_bytes: u64) -> Result<Self, TableError> {
        let (entries, odd_bytes) = body.as_chunks();
        let parsed = || entries.iter().map(Entry::from_bytes);
        if !odd_bytes.is_empty()
            || !parsed().is_sorted_by(|a, b| a.place() < b.place() && a.end < b.end)
        {
            return Err(TableError::Malformed("its index is out of order"));
        }
        match parsed().next_back().map_or(0, |last| last.end).cmp(&block_bytes) {
            std::cmp::Ordering::Less => Err(TableError::Trailing),
            std::cmp::Ordering::Equal => Ok(Index { entries }),
            std::cmp::Ordering::Greater => Err(TableError::Cut),
        }
    }

    pub fn len(&self) -> usize {
        self.entries.len()
    }

    /// A block's entry and where it lies, counted from the start of the first.
    pub fn get(&self, block: usize) -> (Entry, Range<u64>) {
        let entry = |block: usize| Entry::from_bytes(&self.entries[block]);
        let start = block.checked_sub(1).map_or(0, |before| entry(before).end);
        (entry(block), start..entry(block).end)
    }

    /// The block that would hold this set's row.
    pub fn find(&self, ply: usize, set: u64) -> Option<usize> {
        let place = (Reverse(ply as u8), set as u32);
        let block = self
            .entries
            .partition_point(|e| Entry::from_bytes(e).place() <= place)
            .checked_sub(1)?;
        (usize::from(self.get(block).0.ply) == ply).then_some(block)
    }
}
