//! The code that a position's planes spell. It is greater the better the position is for X, and
//! names the ply that ends the game, not a distance, so it is handed from ply to ply unchanged.
//!
//! ```text
//! outcomes    0 O wins                    1 draw    3 X wins
//! distances   3..=15 O wins, 3 soonest    16 draw   17..=29 X wins, 29 soonest
//! ```

use oxo_player::Value;

use crate::solve::verdict::Verdict;

/// The planes for outcomes only.
pub(crate) const OUTCOMES: usize = 2;
/// The planes for outcomes with distances.
pub(crate) const DISTANCES: usize = 5;

pub(crate) const fn draw(planes: usize) -> u8 {
    if planes == OUTCOMES { 1 } else { 16 }
}

/// The code of a game that the move to this ply has won.
pub(crate) const fn won_at(planes: usize, ply: usize) -> u8 {
    let ply = ply as u8;
    match (planes, ply % 2) {
        (OUTCOMES, 0) => 0,
        (OUTCOMES, _) => 3,
        (_, 0) => 3 + ply / 2,
        _ => 29 - ply / 2,
    }
}

/// What a code means to the side to move at this ply.
pub(crate) fn verdict(planes: usize, code: u8, ply: usize) -> Verdict {
    if code == draw(planes) {
        return Verdict::Exact(Value::Draw);
    }
    let x_wins = code > draw(planes);
    let mover_wins = x_wins == ply.is_multiple_of(2);
    if planes == OUTCOMES {
        return if mover_wins { Verdict::Win } else { Verdict::Loss };
    }
    let end = if x_wins { 59 - 2 * i32::from(code) } else { 2 * i32::from(code) - 6 };
    let plies = (end - ply as i32).max(0) as u16;
    Verdict::Exact(if mover_wins { Value::Win(plies) } else { Value::Loss(plies) })
}

/// 64 positions with this code.
#[inline(always)]
pub(crate) fn splat<const P: usize>(code: u8) -> [u64; P] {
    super::bits::each(|plane| u64::from(code >> plane & 1).wrapping_neg())
}

/// The code of one position in a row.
#[inline(always)]
pub(crate) fn at<const P: usize>(row: &[[u64; P]], index: usize) -> u8 {
    (0..P).map(|plane| ((row[index / 64][plane] >> (index % 64) & 1) as u8) << plane).sum()
}

/// Keeps in `best`, for each position, the code that the side to move prefers.
#[inline(always)]
pub(crate) fn keep_better<const P: usize>(
    best: &mut [[u64; P]],
    other: &[[u64; P]],
    x_moves: bool,
) {
    if P == OUTCOMES {
        // On 00, 01 and 11, the greater is the OR and the lesser the AND.
        let pairs = best.as_flattened_mut().iter_mut().zip(other.as_flattened());
        if x_moves {
            pairs.for_each(|(best, other)| *best |= other);
        } else {
            pairs.for_each(|(best, other)| *best &= other);
        }
        return;
    }
    let flip = u64::from(!x_moves).wrapping_neg();
    for (best, other) in best.iter_mut().zip(other) {
        // The highest plane in which two codes differ decides.
        let mut take = 0;
        for plane in 0..P {
            let differs = best[plane] ^ other[plane];
            take = take & !differs | (other[plane] ^ flip) & differs;
        }
        for plane in 0..P {
            best[plane] ^= (best[plane] ^ other[plane]) & take;
        }
    }
}
