//! Prepares a position for search: plays the forced moves, bounds the score by scanning the lines,
//! and leaves out of the key whatever can no longer matter.

use oxo_player::table::Key;

use super::board::ColumnBoard;
use super::claimeven;
use super::position::{GravityPosition, Score};

/// Keys are mirrored only below this many marks. Later, mirror images seldom occur in one search.
const MIRRORED_MARKS: u32 = 14;

/// Inclusive bounds on a score.
#[derive(Clone, Copy)]
pub(super) struct ScoreBounds {
    pub low: Score,
    pub high: Score,
}

impl ScoreBounds {
    /// The bound that shows whether the score is at least `threshold`, if either does.
    #[inline(always)]
    pub fn decide(self, threshold: Score) -> Option<Score> {
        if self.low >= threshold {
            Some(self.low)
        } else {
            Some(self.high).filter(|&high| high < threshold)
        }
    }
}

/// A position whose mover has a choice, or whose bounds meet.
#[derive(Clone, Copy)]
pub(super) struct GravityNode {
    pub marks: GravityPosition,
    /// The moves that do not lose at once.
    pub moves: u64,
    pub key: Key,
    pub bounds: ScoreBounds,
    /// An odd number of forced moves led here, so the other side is to move.
    pub side_swapped: bool,
}

impl GravityNode {
    /// The mover must not be able to win at once.
    #[inline(always)]
    pub fn new(board: &ColumnBoard, mut marks: GravityPosition) -> GravityNode {
        let mut side_swapped = false;
        let (playable, moves) = loop {
            let playable = board.playable(marks.all());
            match marks.safe_moves(board, playable) {
                only if only.is_power_of_two() => {
                    (marks, side_swapped) = (marks.after(board, only), !side_swapped)
                }
                moves => break (playable, moves),
            }
        };
        let empty = board.cells & !marks.all();
        let left = empty.count_ones() as Score;
        if moves == 0 {
            let score = -(left - 1).max(0);
            return GravityNode {
                marks,
                moves,
                key: [0; 2],
                bounds: ScoreBounds { low: score, high: score },
                side_swapped,
            };
        }

        // No game gets past a cell that both sides threaten, or past two threats on top of each other.
        let GravityPosition { mover, other, mover_threats, other_threats } = marks;
        let ends = mover_threats & (other_threats | board.above(mover_threats))
            | other_threats & board.above(other_threats);
        let open = board.up_to(ends, empty, playable);
        // The marks and threats that can still be part of a side's line. A line through a threat is
        // no better than that threat.
        let live =
            |marks: u64, threats: u64| board.lines.within(marks | open & !threats) | threats & open;
        let (mover_live, other_live) = (live(mover, mover_threats), live(other, other_threats));

        // Neither side wins with its next move.
        let low = if other_live == 0 { 0 } else { -(left - 3).max(0) };
        let high = if mover_live == 0 { 0 } else { left - 2 };
        let high =
            claimeven::bound(board, &marks, empty, playable).map_or(high, |bound| bound.min(high));

        // Each word has every mark but its side's live ones, and then its side's threats. No threat is
        // playable, so the lowest square that is in neither word shows a column's height.
        let word = |own: u64, live: u64, threats: u64| marks.all() & !(own & live) | threats & open;
        let mut key =
            [word(mover, mover_live, mover_threats), word(other, other_live, other_threats)];
        if marks.all().count_ones() < MIRRORED_MARKS
            && let Some(mirror) = &board.mirror
        {
            key = key.min([mirror.apply(key[0]), mirror.apply(key[1])]);
        }
        GravityNode { marks, moves, key, bounds: ScoreBounds { low, high }, side_swapped }
    }
}
