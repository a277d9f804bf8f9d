//! Bit sets: single words, and the 512 bits that a row has in each plane.

use oxo_player::Cells;

/// A row's width in words. Each word is called a lane.
pub(crate) const LANES: usize = 8;
pub(crate) const ROW_POSITIONS: usize = 64 * LANES;

/// A bit for each position of a row.
pub(crate) type RowBits = [u64; LANES];

/// The indices of a word's set bits, lowest first.
#[inline(always)]
pub(crate) fn ones(word: u64) -> impl Iterator<Item = usize> {
    Cells(word).map(|cell| cell.0.into())
}

/// Like `std::array::from_fn`, but always inlined, so that the caller can be vectorised.
#[inline(always)]
pub(crate) fn each<const N: usize>(mut word: impl FnMut(usize) -> u64) -> [u64; N] {
    let mut words = [0; N];
    for (index, place) in words.iter_mut().enumerate() {
        *place = word(index);
    }
    words
}

#[inline(always)]
pub(crate) fn or(a: RowBits, b: &RowBits) -> RowBits {
    each(|lane| a[lane] | b[lane])
}

/// Every set of `k` of the low `n` bits, in ascending order.
pub(crate) fn subsets(n: usize, k: usize) -> impl Iterator<Item = u64> {
    // Gosper's hack carries the lowest run of ones up, and drops the rest of the run to the bottom:
    // 0011 1000 -> 0100 0011
    let next = |&set: &u64| {
        let carried = set + (set & set.wrapping_neg());
        (set != 0).then(|| carried | (set ^ carried) >> 2 >> set.trailing_zeros())
    };
    std::iter::successors(Some((1 << k) - 1), next).take_while(move |&set| set >> n == 0)
}

/// Deposits the low bits at the mask's set bits, like the PDEP instruction.
///
/// ```text
/// bits  0 0 0 0 a b c d
/// mask  0 1 1 0 0 1 0 1   ->   0 a b 0 0 c 0 d
/// ```
pub(crate) fn spread(bits: u64, mask: u64) -> u64 {
    ones(mask).enumerate().fold(0, |spread, (low, place)| spread | (bits >> low & 1) << place)
}
