//! Positions that are set up from a board, and not played from the start.

use super::error::ImpossibleBoard;
use super::facts::Fact;
use super::game::Game;
use super::position::{Position, Side};
use crate::board::cell::Cells;

impl Game<'_> {
    /// The position with these marks and this side to move. Either side may have started.
    ///
    /// # Errors
    /// If no game reaches that board. It always fails if marks vanish or the game has gravity, as
    /// the board alone is then not enough.
    pub fn position(&self, x: Cells, o: Cells, turn: Side) -> Result<Position, ImpossibleBoard> {
        let position = self.arrangement(x, o, turn)?;
        if self.has(Fact::AnyOrder) { Ok(position) } else { Err(ImpossibleBoard::OrderUnknown) }
    }

    /// As [`Game::position`], but the caller must find an order of moves that leads there.
    ///
    /// # Errors
    /// As [`Game::position`], except that gravity is allowed.
    pub fn arrangement(&self, x: Cells, o: Cells, turn: Side) -> Result<Position, ImpossibleBoard> {
        if !self.has(Fact::NoAges) {
            return Err(ImpossibleBoard::AgesUnknown);
        }
        if (x.0 | o.0) & !self.board.cells != 0 || x.0 & o.0 != 0 {
            return Err(ImpossibleBoard::Misplaced);
        }
        let ahead = if x.len() > o.len() { Side::X } else { Side::O };
        if self.movement().is_some_and(|(marks, _)| x.len().max(o.len()) > marks.into()) {
            return Err(ImpossibleBoard::OverLimit(ahead));
        }
        match x.len().abs_diff(o.len()) as u8 {
            lead @ 2.. => return Err(ImpossibleBoard::TooMany { side: ahead, lead }),
            1 if ahead == turn => return Err(ImpossibleBoard::WrongTurn(turn)),
            _ => {}
        }
        let (mover, other) = if turn == Side::X { (x.0, o.0) } else { (o.0, x.0) };
        // One move ended the game, so all the winner's lines run through its cell.
        let last_move = self.lines_within(other).reduce(|shared, line| shared & line);
        match (self.lines_within(mover).next(), last_move) {
            (Some(_), Some(_)) => Err(ImpossibleBoard::BothWon),
            (Some(_), None) => Err(ImpossibleBoard::PlayedOn(turn)),
            (None, Some(0)) => Err(ImpossibleBoard::PlayedOn(turn.other())),
            (None, _) => Ok(Position {
                mover,
                other,
                turn,
                line_made: last_move.is_some(),
                ..Position::START
            }),
        }
    }

    fn lines_within(&self, marks: u64) -> impl Iterator<Item = u64> {
        self.board.lines.all().filter(move |line| line & !marks == 0)
    }
}
