//! What one scan of the lines shows: wins at once, and threats.

use super::game::Game;
use super::position::{Position, Side};
use super::value::Value;
use crate::board::cell::Cells;

#[doc(hidden)]
impl Game<'_> {
    /// The moves that win at once.
    #[inline(always)]
    pub fn wins(&self, position: &Position) -> Cells {
        self.completing_moves(position, position.turn)
    }

    /// The moves that take a cell on which the other side would win.
    #[inline(always)]
    pub fn blocks(&self, position: &Position) -> Cells {
        self.completing_moves(position, position.turn.other())
    }

    /// The moves that win at once, or else those that block. No move is better than these.
    #[inline(always)]
    pub fn urgent_moves(&self, position: &Position) -> Cells {
        let wins = self.wins(position);
        if wins.is_empty() { self.blocks(position) } else { wins }
    }

    /// The value of a position that is over, or that a scan shows to end within two plies. No table
    /// stores these.
    pub fn evident_value(&self, position: &Position) -> Option<Value> {
        self.finished_value(position).or_else(|| {
            if self.wins(position).is_empty() {
                self.blocks(position).has_several().then_some(Value::Loss(2))
            } else {
                Some(Value::Win(1))
            }
        })
    }

    /// The legal moves on which `side` would make a line.
    fn completing_moves(&self, position: &Position, side: Side) -> Cells {
        let counted = self.vanishing.counted_marks(position, side);
        Cells(self.board.lines.cover(counted, true) & !counted & self.legal_moves(position).0)
    }
}
