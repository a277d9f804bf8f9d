//! A position as the search holds it.

use super::board::ColumnBoard;

/// For the side to move: 0 for a draw, else how many cells are empty before the move that wins,
/// negative if that is the other side's. So a move changes only its sign.
pub(super) type Score = i8;

/// A position without a line.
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
