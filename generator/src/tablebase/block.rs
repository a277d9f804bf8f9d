//! One block: a run of one strip's surprises. `docs/format.md` gives the layout.

use oxo_player::table::{checksum, take_number};
use oxo_player::{Guarantee, Outcome, Value};

use super::index::Entry;
use crate::solve::planes::code::Code;
use crate::solve::planes::strip::Strip;
use crate::solve::verdict::Verdict;
use crate::support::bytes::put_number;
use crate::support::error::{Error, Result};
use crate::support::system::compress;

const ZSTD_LEVEL: i32 = 1;

/// A block ends when it has this size, before compression. A probe decodes one for each move.
const TARGET_BYTES: usize = 8 << 10;

/// A wider gap starts a new block, as it would not fit in a number.
const MAX_GAP: u32 = 1 << 22;

/// A position that is stored.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Surprise {
    /// In its strip.
    pub place: u32,
    /// Its distance, or only whether that is odd. A draw is never a surprise.
    code: u8,
}

impl Surprise {
    pub fn all_of<C: Code>(strip: &Strip<'_, C>) -> impl Iterator<Item = Surprise> {
        strip.surprises.iter().map(|&place| {
            let verdict = strip.verdict(place as usize);
            let code = verdict.plies().unwrap_or((verdict.outcome() == Outcome::Win).into());
            Surprise { place, code: code as u8 }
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

pub(crate) struct Block {
    pub strip: u32,
    /// The place of its first surprise.
    pub first: u32,
    /// Compressed.
    pub bytes: Vec<u8>,
}

impl Block {
    pub fn all_of<C: Code>(strip: &Strip<'_, C>, guarantee: Guarantee) -> Result<Vec<Block>> {
        let (mut surprises, mut blocks) = (Surprise::all_of(strip).peekable(), Vec::new());
        while let Some(&Surprise { place: first, .. }) = surprises.peek() {
            let (mut raw, mut last) = (Vec::new(), first);
            while raw.len() < TARGET_BYTES
                && let Some(next) = surprises.next_if(|next| next.place - last <= MAX_GAP)
            {
                let number = (next.place - last) << code_bits(guarantee) | u32::from(next.code);
                put_number(&mut raw, number as usize);
                last = next.place;
            }
            let mut bytes =
                compress(&raw, ZSTD_LEVEL).map_err(|e| Error::Internal(e.to_string()))?;
            bytes.shrink_to_fit();
            blocks.push(Block { strip: strip.number as u32, first, bytes });
        }
        Ok(blocks)
    }

    /// Adds it to the end of an index.
    pub(super) fn enter(&self, ply: usize, index: &mut Vec<Entry>) {
        let Block { strip, first, ref bytes } = *self;
        let end = index.last().map_or(0, |last| last.end) + bytes.len() as u64;
        index.push(Entry { ply: ply as u8, strip, first, end, checksum: checksum(bytes) });
    }
}

/// Reads a block that has been decompressed.
pub(crate) fn decode(mut raw: &[u8], first: u32, guarantee: Guarantee) -> Option<Vec<Surprise>> {
    let (bits, mut place) = (code_bits(guarantee), first);
    let mut surprises = Vec::with_capacity(raw.len());
    while !raw.is_empty() {
        let number = take_number(&mut raw)? as u32;
        if (number >> bits == 0) != surprises.is_empty() {
            return None;
        }
        place = place.checked_add(number >> bits)?;
        surprises.push(Surprise { place, code: (number % (1 << bits)) as u8 });
    }
    Some(surprises)
}
