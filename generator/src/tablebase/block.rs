//! A block: consecutive mispredicted values of one strip. `docs/format.md` gives the layout.

use oxo_player::table::{checksum, take_number};
use oxo_player::{Guarantee, Outcome, Value};

use super::index::{IndexEntry, total_bytes};
use crate::solve::planes::code::Code;
use crate::solve::planes::strip::Strip;
use crate::solve::verdict::Verdict;
use crate::support::bytes::put_number;
use crate::support::error::{Error, Result};
use crate::support::system::compress;

const ZSTD_LEVEL: i32 = 1;

/// A block ends at this size, before compression. A probe decodes one block for each move.
const TARGET_BYTES: usize = 8 << 10;

/// A larger gap between offsets would not fit in a varint, so it starts a new block.
const MAX_GAP: u32 = 1 << 22;

/// A stored value.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Misprediction {
    /// The position's offset in its strip.
    pub offset: u32,
    /// The distance, or only its parity. A draw is never mispredicted.
    code: u8,
}

impl Misprediction {
    pub fn all_of<C: Code>(strip: &Strip<'_, C>) -> impl Iterator<Item = Misprediction> {
        strip.mispredictions.iter().map(|&offset| {
            let verdict = strip.verdict(offset as usize);
            let code = verdict.plies().unwrap_or((verdict.outcome() == Outcome::Win).into());
            Misprediction { offset, code: code as u8 }
        })
    }

    pub fn verdict(self, guarantee: Guarantee) -> Verdict {
        match (guarantee, self.code % 2) {
            (Guarantee::Perfect, 0) => Verdict::Exact(Value::Loss(self.code.into())),
            (Guarantee::Perfect, _) => Verdict::Exact(Value::Win(self.code.into())),
            (_, 0) => Verdict::Loss,
            _ => Verdict::Win,
        }
    }
}

fn code_bits(guarantee: Guarantee) -> u32 {
    if guarantee == Guarantee::Perfect { 5 } else { 1 }
}

pub(crate) struct CompressedBlock {
    ply: u8,
    strip: u32,
    /// The offset of the block's first value.
    first: u32,
    pub bytes: Vec<u8>,
}

impl CompressedBlock {
    /// Encodes a strip's mispredicted values.
    ///
    /// # Errors
    /// If zstd fails.
    pub fn all_of<C: Code>(
        strip: &Strip<'_, C>,
        guarantee: Guarantee,
    ) -> Result<Vec<CompressedBlock>> {
        let (mut mispredictions, mut blocks) =
            (Misprediction::all_of(strip).peekable(), Vec::new());
        while let Some(&Misprediction { offset: first, .. }) = mispredictions.peek() {
            let (mut raw, mut last) = (Vec::new(), first);
            while raw.len() < TARGET_BYTES
                && let Some(next) = mispredictions.next_if(|next| next.offset - last <= MAX_GAP)
            {
                let number = (next.offset - last) << code_bits(guarantee) | u32::from(next.code);
                put_number(&mut raw, number as usize);
                last = next.offset;
            }
            let mut bytes =
                compress(&raw, ZSTD_LEVEL).map_err(|e| Error::Internal(e.to_string()))?;
            bytes.shrink_to_fit();
            blocks.push(CompressedBlock {
                ply: strip.ply as u8,
                strip: strip.number as u32,
                first,
                bytes,
            });
        }
        Ok(blocks)
    }

    /// Appends the block's entry to an index.
    pub(super) fn add_to(&self, index: &mut Vec<IndexEntry>) {
        let CompressedBlock { ply, strip, first, ref bytes } = *self;
        let end = total_bytes(index) + bytes.len() as u64;
        index.push(IndexEntry { ply, strip, first, end, checksum: checksum(bytes) });
    }
}

/// Decodes a decompressed block. `None` if it is malformed.
pub(crate) fn decode(
    mut raw: &[u8],
    first: u32,
    guarantee: Guarantee,
) -> Option<Vec<Misprediction>> {
    let (bits, mut offset) = (code_bits(guarantee), first);
    let mut mispredictions = Vec::with_capacity(raw.len());
    while !raw.is_empty() {
        let number = take_number(&mut raw)? as u32;
        if (number >> bits == 0) != mispredictions.is_empty() {
            return None;
        }
        offset = offset.checked_add(number >> bits)?;
        mispredictions.push(Misprediction { offset, code: (number % (1 << bits)) as u8 });
    }
    Some(mispredictions)
}
