//! Stores answers about keys without storing the keys.
//!
//! One question about one key hashes to a window of the stored bytes and a random mask over it.
//! The answer is the parity of the bits under the mask:
//!
//! ```text
//! bytes   ... 0110 1001 1101 0010 1110 ...
//! mask             1100 0101 1010
//!                  1     1 1   1             an even count: 0
//! ```
//!
//! Each answer is a linear equation over GF(2), and the generator solves for the bytes, so an
//! answer costs about one bit. A question that the generator never asked gets a random answer.

use super::error::TableError;
use super::key::Key;
use super::reader::Reader;

/// How many bytes one answer reads.
pub const WINDOW: usize = 16;

/// The most questions that a gate asks.
pub const MAX_GATE_BITS: u8 = 32;

/// The hash of a key, which all the questions about it share.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Digest(u64);

impl Digest {
    #[inline]
    pub fn of(key: &Key) -> Digest {
        // One round carries a change in the top bit to just two bits, which the second word could undo.
        Digest(mix(mix(mix(key[0])) ^ key[1]))
    }

    #[inline]
    fn ask(self, seed: u8, question: u8) -> Equation {
        Equation(mix(mix(self.0 ^ u64::from(u16::from_be_bytes([seed, question])))))
    }
}

#[cfg_attr(target_os = "none", inline(never))]
#[cfg_attr(not(target_os = "none"), inline)]
fn mix(word: u64) -> u64 {
    let product = word.wrapping_mul(0x9e37_79b9_7f4a_7c15);
    product ^ product >> 32
}

/// The hash of one question about one key.
#[derive(Clone, Copy, Debug)]
pub struct Equation(u64);

impl Equation {
    /// Hashes the question.
    #[inline]
    pub fn new(key: &Key, seed: u8, question: u8) -> Equation {
        Digest::of(key).ask(seed, question)
    }

    /// Where the window starts, among this many bytes.
    #[inline]
    pub fn start(self, bytes: usize) -> usize {
        let starts = bytes.saturating_sub(WINDOW) as u64 + 1;
        ((self.0 >> 32).wrapping_mul(starts) >> 32) as usize
    }

    /// The mask, a byte at a time.
    #[inline]
    pub fn mask(self) -> impl Iterator<Item = u8> {
        let mut state = self.0 as u32 | 1;
        (0..WINDOW).map(move |_| {
            state = state.wrapping_mul(0x93d7_65dd);
            (state >> 24) as u8
        })
    }

    /// Whether the parity is inverted, so that all-zero bytes answer at random too.
    #[inline]
    pub fn inverted(self) -> bool {
        self.0 & 1 != 0
    }
}

/// Bytes that answer yes-or-no questions about the keys that they were solved for.
#[derive(Clone, Copy, Debug)]
pub struct Retrieval<'a> {
    /// Chooses the hash.
    pub seed: u8,
    /// The solution.
    pub bytes: &'a [u8],
}

impl Retrieval<'_> {
    /// The answer to one question.
    pub fn answer(&self, key: &Key, question: u8) -> bool {
        self.ask(Digest::of(key), question)
    }

    #[cfg_attr(target_os = "none", inline(never))]
    pub(crate) fn ask(&self, key: Digest, question: u8) -> bool {
        let equation = key.ask(self.seed, question);
        let window = self.bytes.get(equation.start(self.bytes.len())..).unwrap_or(&[]);
        let mut sum = u8::from(equation.inverted());
        for (byte, mask) in window.iter().zip(equation.mask()) {
            sum ^= byte & mask;
        }
        sum ^= sum >> 4;
        sum ^= sum >> 2;
        (sum ^ sum >> 1) & 1 != 0
    }

    /// Whether the first `bits` questions are all answered yes.
    pub fn admits(&self, key: &Key, bits: u8) -> bool {
        self.agrees(Digest::of(key), bits)
    }

    #[inline(always)]
    fn agrees(&self, key: Digest, bits: u8) -> bool {
        let mut question = 0;
        while question < bits && self.ask(key, question) {
            question += 1;
        }
        question == bits
    }
}

/// Answers for the few keys that differ from a default.
///
/// The gate admits every such key and, by chance, one in `2^gate_bits` of the others. Only the
/// keys that it admits have answers.
#[derive(Clone, Debug)]
pub(crate) struct Exceptions<'a> {
    gate_bits: u8,
    gate: Retrieval<'a>,
    pub answers: Retrieval<'a>,
}

impl<'a> Exceptions<'a> {
    pub const fn read(mut reader: Reader<'a>) -> Result<Self, TableError> {
        let [gate_bits, gate_seed, seed] = attempt!(reader.array());
        if gate_bits > MAX_GATE_BITS {
            return Err(TableError::Malformed("the gate is too wide"));
        }
        let gate = Retrieval { seed: gate_seed, bytes: attempt!(reader.counted()) };
        Ok(Exceptions { gate_bits, gate, answers: Retrieval { seed, bytes: reader.rest } })
    }

    #[inline(always)]
    pub fn admits(&self, key: Digest) -> bool {
        self.gate.agrees(key, self.gate_bits)
    }
}
