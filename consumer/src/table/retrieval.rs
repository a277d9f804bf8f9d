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
use super::hash::{Digest, Hash};
use super::key::Key;
use super::reader::Reader;

/// The most questions that a gate asks.
pub const MAX_GATE_BITS: u8 = 32;

/// Added to the gate's width, it says that the table uses [`Hash::NARROW`].
pub const NARROW_FLAG: u8 = 1 << 7;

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
    pub fn ask(&self, hash: &Hash, key: Digest, question: u8) -> bool {
        let equation = hash.equation(key, self.seed, question, self.bytes.len());
        let window = self.bytes.get(equation.start..).unwrap_or(&[]);
        let mut sum = u8::from(equation.inverted());
        for (byte, mask) in window.iter().zip(equation.mask()) {
            sum ^= byte & mask;
        }
        sum ^= sum >> 4;
        sum ^= sum >> 2;
        (sum ^ sum >> 1) & 1 != 0
    }

    /// Whether the first `bits` questions are all answered yes.
    #[inline(always)]
    pub fn admits(&self, hash: &Hash, key: Digest, bits: u8) -> bool {
        let mut question = 0;
        while question < bits && self.ask(hash, key, question) {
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
pub struct Exceptions<'a> {
    /// The hash of both.
    pub hash: &'static Hash,
    /// How many questions the gate asks.
    pub gate_bits: u8,
    gate_seed: u8,
    answer_seed: u8,
    gate: &'a [u8],
    answers: &'a [u8],
}

impl<'a> Exceptions<'a> {
    pub(super) const fn read(mut reader: Reader<'a>) -> Result<Self, TableError> {
        let [width, gate_seed, answer_seed] = attempt!(reader.array());
        let gate_bits = width & !NARROW_FLAG;
        if gate_bits > MAX_GATE_BITS {
            return Err(TableError::Malformed("the gate is too wide"));
        }
        let hash = if width & NARROW_FLAG == 0 { &Hash::WIDE } else { &Hash::NARROW };
        let (gate, answers) = (attempt!(reader.counted()), reader.rest);
        if gate.len() > hash.max_bytes || answers.len() > hash.max_bytes {
            return Err(TableError::Malformed("it is too large for its hash"));
        }
        Ok(Exceptions { hash, gate_bits, gate_seed, answer_seed, gate, answers })
    }

    /// The bytes of the gate.
    #[inline(always)]
    pub const fn gate(&self) -> Retrieval<'a> {
        Retrieval { seed: self.gate_seed, bytes: self.gate }
    }

    /// The bytes of the answers.
    #[inline(always)]
    pub const fn answers(&self) -> Retrieval<'a> {
        Retrieval { seed: self.answer_seed, bytes: self.answers }
    }

    /// What to ask about a key, unless the gate says that it has the default.
    #[inline(always)]
    pub(super) fn admit(&self, key: &Key) -> Option<Digest> {
        let key = self.hash.digest(key);
        self.gate().admits(self.hash, key, self.gate_bits).then_some(key)
    }

    /// How many of `count` moves a table passes over. It knows them by rank alone, and is not asked
    /// about the last.
    pub(super) fn rank(&self, key: &Key, count: u8) -> u8 {
        let mut rank = 0;
        if let Some(key) = self.admit(key) {
            while rank + 1 < count && !self.answer(key, rank) {
                rank += 1;
            }
        }
        rank
    }

    #[inline(always)]
    pub(super) fn answer(&self, key: Digest, question: u8) -> bool {
        self.answers().ask(self.hash, key, question)
    }
}
