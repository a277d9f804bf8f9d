//! A turn: which moves are legal, what they do, and when a game ends.

use core::mem;

use super::error::IllegalMove;
use super::game::Game;
use super::position::{NO_CELL, Position, Side, Status};
use super::value::Value;
use crate::board::cell::{Cell, Cells};

impl Game<'_> {
    /// Whose turn it is, or how the game ended. A side that has no move draws the game.
    #[inline]
    pub fn status(&self, position: &Position) -> Status {
        if position.line_made {
            Status::Won(self.winner(position))
        } else if self.legal_moves(position).is_empty() {
            Status::Drawn
        } else {
            Status::Turn(position.turn)
        }
    }

    /// The cells that the side to move may play: none once the game is over. Where it must move a
    /// mark, they are the marks that can move, and then the cells that the lifted one can go to.
    #[cfg_attr(target_os = "none", inline(never))]
    #[cfg_attr(not(target_os = "none"), inline)]
    pub fn legal_moves(&self, position: &Position) -> Cells {
        match self.hooks {
            _ if position.line_made => Cells(0),
            Some(hooks) => (hooks.legal_moves)(self, position),
            None => Cells(self.empty_cells(position) | self.vanishing.freed(position)),
        }
    }

    #[inline(always)]
    pub(crate) fn empty_cells(&self, position: &Position) -> u64 {
        self.board.cells & !(position.mover | position.other)
    }

    /// The position after the side to move plays this cell.
    ///
    /// # Errors
    /// If the move is illegal, with the reason.
    #[inline(always)]
    pub fn play(&self, position: &Position, cell: Cell) -> Result<Position, IllegalMove> {
        let mut next = *position;
        self.advance(&mut next, cell)?;
        Ok(next)
    }

    /// [`Game::play`] in place, which spares a small chip the copies.
    ///
    /// # Errors
    /// If the move is illegal. The position is then unchanged.
    #[inline]
    pub fn advance(&self, position: &mut Position, cell: Cell) -> Result<(), IllegalMove> {
        if let Some(hooks) = self.hooks {
            return (hooks.advance)(self, position, cell);
        }
        self.check(position, cell, IllegalMove::Occupied)?;
        self.place(position, cell);
        Ok(())
    }

    /// Refuses a cell that is not a legal move. The given reason is used unless the game is over or
    /// the cell is off the board.
    #[inline(always)]
    pub(crate) fn check(
        &self,
        position: &Position,
        cell: Cell,
        reason: IllegalMove,
    ) -> Result<(), IllegalMove> {
        match (self.legal_moves(position).0, cell.bit()) {
            (legal, bit) if legal & bit != 0 => Ok(()),
            (0, _) => Err(IllegalMove::GameOver),
            (_, bit) if self.board.cells & bit != 0 => Err(reason),
            _ => Err(IllegalMove::OffBoard),
        }
    }

    /// Puts a mark on this cell, judges the lines, and passes the turn.
    #[inline(always)]
    pub(crate) fn place(&self, position: &mut Position, cell: Cell) {
        let bit = cell.bit();
        let counted = self.vanishing.counted_marks(position, position.turn);
        let makes_line = self.board.lines.cover(counted | bit, false) != 0;
        let vanished = self.vanishing.age(position, cell, makes_line).bit();
        let marks = position.mover & !vanished | bit;
        position.mover = mem::replace(&mut position.other, marks);
        (position.turn, position.line_made) = (position.turn.other(), makes_line);
    }

    /// The mark that this side loses with its next move, if any.
    pub fn next_to_vanish(&self, position: &Position, side: Side) -> Option<Cell> {
        let oldest = self.vanishing.oldest(position, side);
        (oldest != NO_CELL && !self.legal_moves(position).is_empty()).then_some(oldest)
    }

    /// The cells of every line that ended the game: none unless it is won.
    pub fn winning_cells(&self, position: &Position) -> Cells {
        Cells(self.board.lines.cover(position.other & !position.mover, false))
    }

    /// Every cell that may be played, with the position that it leads to. See also [`Game::moves`].
    #[inline]
    pub fn successors(&self, position: &Position) -> impl Iterator<Item = (Cell, Position)> {
        self.successors_among(position, Cells(!0))
    }

    /// As [`Game::successors`], for these cells only.
    #[inline]
    pub fn successors_among(
        &self,
        position: &Position,
        cells: Cells,
    ) -> impl Iterator<Item = (Cell, Position)> {
        let legal = Cells(self.legal_moves(position).0 & cells.0);
        legal.filter_map(|cell| Some((cell, self.play(position, cell).ok()?)))
    }

    /// The value for the side to move, if the game is over.
    #[inline]
    pub fn finished_value(&self, position: &Position) -> Option<Value> {
        match self.status(position) {
            Status::Turn(_) => None,
            Status::Drawn => Some(Value::Draw),
            Status::Won(side) if side == position.turn => Some(Value::Win(0)),
            Status::Won(_) => Some(Value::Loss(0)),
        }
    }
}
