//! A position as the search holds it.

use super::board::ColumnBoard;

/// A value for the side to move: 0 for a draw, and otherwise the number of empty cells before the
/// winning move, negated for a loss. So a parent's score is just its child's, negated.
pub(super) type Score = i8;

/// A position in which nobody has won, as bitboards.
#[derive(Clone, Copy)]
pub(super) struct GravityPosition {
    pub mover: u64,
    pub other: u64,
    /// The empty cells that would complete a line, for each side.
    pub mover_threats: u64,
    pub other_threats: u64,
}

impl GravityPosition {
    pub fn new(board: &ColumnBoard, mover: u64, other: u64) -> GravityPosition {
        let threats = |marks| board.lines.gaps(marks) & !(mover | other);
        GravityPosition {
            mover,
            other,
            mover_threats: threats(mover),
            other_threats: threats(other),
        }
    }

    #[inline(always)]
    pub fn all(&self) -> u64 {
        self.mover | self.other
    }

    #[inline(always)]
    pub fn after(&self, board: &ColumnBoard, cell: u64) -> GravityPosition {
        let other = self.mover | cell;
        GravityPosition {
            mover: self.other,
            other,
            mover_threats: self.other_threats & !cell,
            other_threats: board.lines.gaps(other) & !self.other,
        }
    }

    #[inline(always)]
    pub fn safe_moves(&self, board: &ColumnBoard, playable: u64) -> u64 {
        let moves = match playable & self.other_threats {
            0 => playable,
            blocks if blocks.is_power_of_two() => blocks,
            _ => 0,
        };
        moves & !board.below(self.other_threats)
    }
}
