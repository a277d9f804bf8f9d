//! Bit-sliced encodings of a position's value: each plane holds one bit of 64 positions' codes.
//!
//! A code is the value for the side that has just moved, and greater is better. The best move is
//! therefore the maximum over the children, and 0 is the worst code.
//!
//! The codes for tablebases also track whether `solve::forcing` predicts the value. A tablebase
//! stores only the mispredicted values.

use bytemuck::Pod;
use oxo_player::Value;

use super::bits::{LANES, each};
use crate::solve::verdict::Verdict;

/// The codes of 512 positions.
pub(crate) type CodeRow<C> = [C; LANES];

/// One word from each of several planes.
pub(crate) trait Planes: Pod + Send + Sync {
    fn zip(self, other: Self, word: impl Fn(u64, u64) -> u64) -> Self;
}

impl<const N: usize> Planes for [u64; N]
where
    Self: Pod,
{
    #[inline(always)]
    fn zip(self, other: Self, word: impl Fn(u64, u64) -> u64) -> Self {
        each(|plane| word(self[plane], other[plane]))
    }
}

pub(crate) trait Code: Planes {
    const DRAW: Self;
    const FINDS_MISPREDICTIONS: bool = true;

    #[inline(always)]
    fn better(self, other: Self) -> Self {
        self.zip(other, |a, b| a | b)
    }

    /// Turns the maximum over the children into the positions' own codes, and also returns the
    /// positions that the threat search mispredicts. `won` marks those where the last move made a
    /// line, and `threatened` those where the same side is one mark short of a line.
    fn back_up(self, ply: usize, won: u64, threatened: u64) -> (Self, u64);

    /// The value of the position at `bit`, for the side to move.
    fn verdict(self, bit: usize, ply: usize) -> Verdict;
}

/// Plane 0 means at least a draw, and plane 1 means a win.
pub(crate) type Outcomes = [u64; 2];

impl Code for Outcomes {
    const DRAW: Self = [!0, 0];
    const FINDS_MISPREDICTIONS: bool = false;

    #[inline(always)]
    fn back_up(self, _: usize, won: u64, _: u64) -> (Self, u64) {
        let [holds, wins] = self;
        ([!wins | won, !holds | won], 0)
    }

    fn verdict(self, bit: usize, _: usize) -> Verdict {
        match self.map(|plane| plane >> bit & 1) {
            [0, _] => Verdict::Win,
            [_, 0] => Verdict::Exact(Value::Draw),
            _ => Verdict::Loss,
        }
    }
}

/// Outcomes that distinguish forced results, in which the winner makes a threat on every move.
///
/// ```text
/// plane   forced loss   loss   draw   win   forced win
///   0          0         1      1      1        1
///   1          0         0      1      1        1
///   2          0         0      0      1        1
///   3          0         0      0      0        1
/// ```
pub(crate) type ForcedOutcomes = [u64; 4];

impl Code for ForcedOutcomes {
    const DRAW: Self = [!0, !0, 0, 0];

    #[inline(always)]
    fn back_up(self, _: usize, won: u64, threatened: u64) -> (Self, u64) {
        let [lasts, holds, wins, forces] = self;
        let code = [!forces | won, !wins | won, !holds | won, !lasts & threatened | won];
        (code, lasts & !holds | wins & !forces)
    }

    fn verdict(self, bit: usize, ply: usize) -> Verdict {
        [self[1], self[2]].verdict(bit, ply)
    }
}

/// Planes 1 to 5 hold a number that gives the game's last ply, which is at most 22. The last ply is
/// the same for a position and its best child, so backing a code up only inverts it.
///
/// ```text
/// 1..=11   lost, on the winner's move of this number      15, 16   drawn
/// 20..=30  won, on the winner's move of 31 minus this number
/// ```
///
/// Plane 0 is 1 for a win if it is forced, and for a loss if it is not.
pub(crate) type Distances = [u64; 6];

impl Code for Distances {
    const DRAW: Self = [0, 0, 0, 0, 0, !0];

    #[inline(always)]
    fn better(self, other: Self) -> Self {
        // The highest plane in which two codes differ decides.
        let differs = self.zip(other, |a, b| a ^ b);
        let take = (0..6).fold(0, |take, p| take & !differs[p] | other[p] & differs[p]);
        let mut best = self.zip(differs, |a, differs| a ^ differs & take);
        // A loss is predicted only if every move, not only the best one, allows a forced win.
        best[0] |= (self[0] | other[0]) & !best[5];
        best
    }

    #[inline(always)]
    fn back_up(self, ply: usize, won: u64, threatened: u64) -> (Self, u64) {
        let (high, won_now) = (self[5], (31 - ply.div_ceil(2) as u64) << 1 | 1);
        let mut code: Self = each(|plane| !self[plane]);
        code[0] &= threatened | high;
        let code = each(|p| code[p] & !won | (won_now >> p & 1).wrapping_neg() & won);
        let drawn = (self[4] ^ high) & (self[3] ^ high);
        (code, (self[0] ^ high) & !drawn)
    }

    fn verdict(self, bit: usize, ply: usize) -> Verdict {
        let number = self[1..].iter().rfold(0, |number, plane| number << 1 | plane >> bit & 1);
        let (number, ply) = (number as u16, ply as u16);
        // X's move of number n leads to ply 2n - 1, and O's to ply 2n.
        Verdict::Exact(match number {
            15 | 16 => Value::Draw,
            ..15 => Value::Win((2 * number + ply % 2).saturating_sub(ply + 1)),
            _ => Value::Loss((2 * (31 - number)).saturating_sub(ply + ply % 2)),
        })
    }
}
