//! Strings of bits, `P` planes side by side, with the first bit lowest in the first word.

use oxo_player::Cells;

/// The numbers of a word's 1 bits, lowest first.
#[inline(always)]
pub(crate) fn ones(word: u64) -> impl Iterator<Item = usize> {
    Cells(word).map(|cell| cell.0.into())
}

/// Appends runs of up to 64 bits without a branch. The slice needs a word to spare.
pub(crate) struct BitWriter<'a, const P: usize> {
    words: &'a mut [[u64; P]],
    pending: [u64; P],
    length: usize,
}

impl<'a, const P: usize> BitWriter<'a, P> {
    #[inline(always)]
    pub fn new(words: &'a mut [[u64; P]]) -> Self {
        BitWriter { words, pending: [0; P], length: 0 }
    }

    /// Appends `count` bits to each plane. The bits above them must be 0.
    #[inline(always)]
    pub fn put(&mut self, bits: [u64; P], count: u32) {
        let fill = self.length as u32 % 64;
        let spills = fill + count >= 64;
        let word = &mut self.words[self.length / 64];
        for plane in 0..P {
            let filled = self.pending[plane] | bits[plane] << fill;
            word[plane] = filled;
            let spilled = bits[plane] >> 1 >> (63 - fill);
            self.pending[plane] = std::hint::select_unpredictable(spills, spilled, filled);
        }
        self.length += count as usize;
    }

    /// Returns how many bits each plane has.
    #[inline(always)]
    pub fn finish(self) -> usize {
        self.words[self.length / 64] = self.pending;
        self.length
    }
}

/// The 64 bits from `start` on, in each plane. The slice needs a word to spare.
#[inline(always)]
pub(crate) fn read<const P: usize>(words: &[[u64; P]], start: usize) -> [u64; P] {
    let (pair, shift) = (&words[start / 64..][..2], start % 64);
    each(|plane| pair[0][plane] >> shift | pair[1][plane] << 1 << (63 - shift))
}

/// `std::array::from_fn`, but sure to be inlined into a kernel.
#[inline(always)]
pub(crate) fn each<const P: usize>(mut word: impl FnMut(usize) -> u64) -> [u64; P] {
    let mut words = [0; P];
    for (index, slot) in words.iter_mut().enumerate() {
        *slot = word(index);
    }
    words
}
