//! The two hashes that turn a question about a key into an equation. A small table uses the narrow
//! one, as 64-bit products are most of the cost on a small chip.

use super::key::Key;

/// How many bytes one answer reads.
pub const WINDOW: usize = 16;

/// The hash of a key, which all the questions about it share.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Digest(u64);

/// A way to hash.
#[derive(Debug)]
pub struct Hash {
    /// How many bits its arithmetic has.
    pub bits: u8,
    /// The most bytes that its windows can reach.
    pub max_bytes: usize,
    wide: Option<Wide>,
}

/// Behind these pointers, the wide hash is linked only into programs that have such a table.
#[derive(Debug)]
struct Wide {
    digest: fn(u64, u64) -> u64,
    /// Takes a digest, the seed and the question, and the number of places where a window can start.
    equation: fn(u64, [u8; 2], u32) -> Equation,
}

impl Hash {
    /// For up to some ten thousand answers.
    pub const NARROW: Hash = Hash { bits: 32, max_bytes: u16::MAX as usize, wide: None };

    /// For any number.
    pub const WIDE: Hash = Hash {
        bits: 64,
        max_bytes: usize::MAX,
        wide: Some(Wide {
            // One round carries a change in the top bit to just two bits, which the second word
            // could undo.
            digest: |first, second| mix64(mix64(mix64(first)) ^ second),
            equation: |digest, seed_and_question, starts| {
                let hash = mix64(mix64(digest ^ u64::from(u16::from_be_bytes(seed_and_question))));
                Equation {
                    start: ((hash >> 32).wrapping_mul(starts.into()) >> 32) as usize,
                    bits: hash as u32,
                }
            },
        }),
    };

    /// Hashes a key.
    #[inline(always)]
    pub fn digest(&self, &[first, second]: &Key) -> Digest {
        if let Some(wide) = &self.wide {
            return Digest((wide.digest)(first, second));
        }
        let absorb = |hash, word: u64| mix32(mix32(hash ^ (word >> 32) as u32) ^ word as u32);
        Digest(absorb(absorb(0, second), first).into())
    }

    /// Hashes a question about it, which this many bytes answer.
    #[inline(always)]
    pub fn equation(&self, key: Digest, seed: u8, question: u8, bytes: usize) -> Equation {
        let starts = bytes.saturating_sub(WINDOW) as u32 + 1;
        if let Some(wide) = &self.wide {
            return (wide.equation)(key.0, [seed, question], starts);
        }
        let hash = mix32(mix32(key.0 as u32 ^ u32::from(seed)) ^ u32::from(question));
        Equation { start: ((hash >> 16).wrapping_mul(starts) >> 16) as usize, bits: hash }
    }
}

#[inline]
fn mix32(word: u32) -> u32 {
    let product = word.wrapping_mul(0x9e37_79b1);
    product ^ product >> 16
}

#[cfg_attr(target_os = "none", inline(never))]
#[cfg_attr(not(target_os = "none"), inline)]
fn mix64(word: u64) -> u64 {
    let product = word.wrapping_mul(0x9e37_79b9_7f4a_7c15);
    product ^ product >> 32
}

/// A window of the stored bytes, and a mask over it.
#[derive(Clone, Copy, Debug)]
pub struct Equation {
    /// Where the window starts.
    pub start: usize,
    bits: u32,
}

impl Equation {
    /// The mask, a byte at a time.
    #[inline]
    pub fn mask(self) -> impl Iterator<Item = u8> {
        let mut state = self.bits | 1;
        (0..WINDOW).map(move |_| {
            state = state.wrapping_mul(0x93d7_65dd);
            (state >> 24) as u8
        })
    }

    /// Whether the parity is inverted, so that all-zero bytes answer at random too.
    #[inline]
    pub fn inverted(self) -> bool {
        self.bits & 1 != 0
    }
}
