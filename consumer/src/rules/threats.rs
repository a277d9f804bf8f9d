//! What one scan of the lines shows: moves that end the game, and threats.

use super::facts::Fact;
use super::game::{Game, Target};
use super::position::{Position, Side};
use super::value::Value;
use crate::board::cell::Cells;

impl Game<'_> {
    /// The moves that make a line, whether that wins or loses.
    #[inline(always)]
    pub fn completing_moves(&self, position: &Position) -> Cells {
        self.moves_toward(position, position.turn, Target::Line)
    }

    /// The moves that win at once.
    #[inline(always)]
    pub fn wins(&self, position: &Position) -> Cells {
        if self.has(Fact::LineWins) { self.completing_moves(position) } else { Cells(0) }
    }

    /// The moves that take a cell on which the other side would win, where only that can stop it.
    #[inline(always)]
    pub fn blocks(&self, position: &Position) -> Cells {
        if !self.has(Fact::ThreatsForce) {
            return Cells(0);
        }
        self.moves_toward(position, position.turn.other(), Target::Line)
    }

    /// The moves that win at once, or else those that block. No move is better than these.
    #[inline(always)]
    pub fn urgent_moves(&self, position: &Position) -> Cells {
        let wins = self.wins(position);
        if wins.is_empty() { self.blocks(position) } else { wins }
    }

    /// Those of the legal moves that do not lose at once.
    #[inline(always)]
    pub fn safe_among(&self, position: &Position, legal: Cells) -> Cells {
        if self.has(Fact::LineWins) {
            legal
        } else {
            self.moves_toward(position, position.turn, Target::NoLine)
        }
    }

    /// The value of a position that is over, or that a scan shows to end within two plies. No table
    /// stores these.
    pub fn evident_value(&self, position: &Position) -> Option<Value> {
        self.finished_value(position).or_else(|| {
            if !self.wins(position).is_empty() {
                Some(Value::Win(1))
            } else if self.has(Fact::LineWins) {
                self.blocks(position).has_several().then_some(Value::Loss(2))
            } else {
                let safe = self.safe_among(position, self.legal_moves(position));
                safe.is_empty().then_some(Value::Loss(1))
            }
        })
    }

    /// The legal moves that lead to a cell that is, or is not, the end of a line for `side`.
    pub(crate) fn moves_toward(&self, position: &Position, side: Side, target: Target) -> Cells {
        match self.hooks {
            Some(hooks) => (hooks.moves_toward)(self, position, side, target),
            None => self.placings_toward(position, side, target),
        }
    }

    /// As [`Game::moves_toward`], for a game in which a move is one step.
    #[inline(always)]
    pub(crate) fn placings_toward(&self, position: &Position, side: Side, target: Target) -> Cells {
        let counted = self.vanishing.counted_marks(position, side);
        let completing = self.board.lines.cover(counted, true) & !counted;
        Cells(target.cells(completing) & self.legal_moves(position).0)
    }
}
