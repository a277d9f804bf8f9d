//! Transposes a tile, so that its columns become rows.

use super::code::{CodeRow, Planes};
use super::group::SymmetryGroup;

/// `rows` has one row for each column of a full strip. `transposed` receives one row for each
/// column that this strip has.
///
/// The position (row, s(column)) has the same value as (inverse of s(row), column). Each block of
/// 64 by 64 bits is therefore transposed into the lanes of the inverse symmetry.
#[inline(always)]
pub(super) fn transpose_tile<C: Planes>(
    group: &SymmetryGroup,
    rows: &[CodeRow<C>],
    transposed: &mut [CodeRow<C>],
) {
    let share = group.share();
    for (band, rows) in rows.as_chunks::<64>().0.iter().enumerate() {
        for (part, transposed) in transposed.chunks_mut(64).enumerate() {
            for (symmetry, inverse) in group.inverses.iter().enumerate() {
                transpose(rows, symmetry * share + part, transposed, inverse * share + band);
            }
        }
    }
}

/// Transposes 64 by 64 bits, by swapping the off-diagonal quarters of ever smaller blocks. Each
/// pass handles three block sizes, so that the words stay in registers.
///
/// ```text
/// A B        A C
/// C D   ->   B D     and then the same within each
/// ```
#[inline(always)]
fn transpose<C: Planes>(
    rows: &[CodeRow<C>; 64],
    from: usize,
    transposed: &mut [CodeRow<C>],
    to: usize,
) {
    let mut coarse = [[C::zeroed(); 8]; 8];
    for first in 0..8 {
        let mut eight = [C::zeroed(); 8];
        for (step, word) in eight.iter_mut().enumerate() {
            *word = rows[first + 8 * step][from % 8];
        }
        swap_corners::<C, 8>(&mut eight);
        for (step, word) in eight.into_iter().enumerate() {
            coarse[step][first] = word;
        }
    }
    for (eight, transposed) in coarse.iter().zip(transposed.chunks_mut(8)) {
        let mut eight = *eight;
        swap_corners::<C, 1>(&mut eight);
        match <&mut [CodeRow<C>; 8]>::try_from(&mut *transposed) {
            // The same as below, but unrolled.
            Ok(transposed) => (0..8).for_each(|step| transposed[step][to % 8] = eight[step]),
            Err(_) => transposed.iter_mut().zip(eight).for_each(|(row, word)| row[to % 8] = word),
        }
    }
}

/// One pass, over eight words that are `STEP` rows apart.
#[inline(always)]
fn swap_corners<C: Planes, const STEP: usize>(words: &mut [C; 8]) {
    swap::<C, STEP, 4>(words);
    swap::<C, STEP, 2>(words);
    swap::<C, STEP, 1>(words);
}

#[inline(always)]
fn swap<C: Planes, const STEP: usize, const APART: usize>(words: &mut [C; 8]) {
    // The low `size` of every `2 * size` bits, such as 0x0f0f...
    let size = STEP * APART;
    let left = u64::MAX / ((1 << size) + 1);
    for pair in 0..4 {
        let upper = pair / APART * 2 * APART + pair % APART;
        let change = words[upper].zip(words[upper + APART], |b, c| (b >> size ^ c) & left);
        words[upper] = words[upper].zip(change, |word, change| word ^ change << size);
        words[upper + APART] = words[upper + APART].zip(change, |word, change| word ^ change);
    }
}
