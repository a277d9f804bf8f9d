//! Renumbers the stones of a row, as a symmetry of the board does.
//!
//! The row is spread into a truth table with a variable for each stone, where renumbering is a few
//! swaps of variables, and packed again.

use super::bits::{self, BitWriter, each};
use crate::solve::cpu::Cpu;

/// For each of the six variables within a word, the bits where it is 0.
const WHERE_CLEAR: [u64; 6] = [
    0x5555_5555_5555_5555,
    0x3333_3333_3333_3333,
    0x0f0f_0f0f_0f0f_0f0f,
    0x00ff_00ff_00ff_00ff,
    0x0000_ffff_0000_ffff,
    0x0000_0000_ffff_ffff,
];

pub(super) struct TruthTable<const P: usize> {
    ply: usize,
    words: Vec<[u64; P]>,
    /// By the number of ones in a word's index, the bits of that word that are colourings.
    legal: [u64; 32],
}

impl<const P: usize> TruthTable<P> {
    pub fn new(ply: usize) -> Self {
        let legal = each(|above| {
            let is_legal = |bit: &u64| bit.count_ones() as usize + above == ply.div_ceil(2);
            (0..1 << ply.min(6)).filter(is_legal).map(|bit| 1 << bit).sum()
        });
        TruthTable { ply, words: vec![[0; P]; 1 << ply.saturating_sub(6)], legal }
    }

    /// Stone `source[j]` of the row becomes stone `j`. The row needs two words to spare.
    #[inline(always)]
    pub fn reorder(&mut self, cpu: Cpu, row: &mut [[u64; P]], mut source: [u8; 32]) {
        let legal = |index: usize| self.legal[index.count_ones() as usize % 32];
        let mut start = 0;
        for (index, word) in self.words.iter_mut().enumerate() {
            let (packed, mask) = (bits::read(row, start), legal(index));
            *word = each(
                #[inline(always)]
                |plane| cpu.deposit(packed[plane], mask),
            );
            start += mask.count_ones() as usize;
        }
        for stone in (1..self.ply).rev() {
            let from = source[stone];
            if let Some(displaced) = source[..stone].iter_mut().find(|s| usize::from(**s) == stone)
            {
                *displaced = from;
                swap_variables::<P>(self.words.as_flattened_mut(), from.into(), stone);
            }
        }
        let mut writer = BitWriter::new(row);
        for (index, word) in self.words.iter().enumerate() {
            let mask = legal(index);
            let packed = each(
                #[inline(always)]
                |plane| cpu.extract(word[plane], mask),
            );
            writer.put(packed, mask.count_ones());
        }
        writer.finish();
    }
}

/// The entries where the two variables differ change places:
///
/// ```text
/// high low    00  01  10  11
///              a   b   c   d   ->   a  c  b  d
/// ```
#[inline(always)]
fn swap_variables<const P: usize>(table: &mut [u64], low: usize, high: usize) {
    if high < 6 {
        let (mask, shift) = (!WHERE_CLEAR[low] & WHERE_CLEAR[high], (1 << high) - (1 << low));
        for word in table {
            let differ = (*word >> shift ^ *word) & mask;
            *word ^= differ | differ << shift;
        }
        return;
    }
    let far = P << (high - 6);
    for block in table.chunks_exact_mut(2 * far) {
        let (clear, set) = block.split_at_mut(far);
        if low < 6 {
            let (mask, shift) = (WHERE_CLEAR[low], 1 << low);
            for (clear, set) in clear.iter_mut().zip(set) {
                let differ = (*clear >> shift ^ *set) & mask;
                *clear ^= differ << shift;
                *set ^= differ;
            }
        } else {
            let near = P << (low - 6);
            for (clear, set) in clear.chunks_exact_mut(2 * near).zip(set.chunks_exact_mut(2 * near))
            {
                let (clear, set) = (clear[near..].as_chunks_mut::<P>().0, set.as_chunks_mut().0);
                clear.iter_mut().zip(set).for_each(|(a, b)| std::mem::swap(a, b));
            }
        }
    }
}
