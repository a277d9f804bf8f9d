//! The lookup in a table that guarantees only the outcome: the model ranks the moves, and stored
//! corrections override it.

use super::error::TableError;
use super::model::candidates::CandidateMoves;
use super::model::inputs::InputEncoder;
use super::model::network::Network;
use super::model::ranking::Model;
use super::model::traversal::SymmetryTraversal;
use super::reader::Reader;
use super::retrieval::Exceptions;
use crate::board::cell::Cell;
use crate::rules::facts::Fact;
use crate::rules::game::Game;
use crate::rules::position::{Position, Side};
use crate::rules::value::Outcome;

/// The outcomes, in the order of the bytes that stand for them.
pub const OUTCOMES: [Outcome; 3] = [Outcome::Loss, Outcome::Draw, Outcome::Win];

/// The body of an outcome table. It is parsed again for each lookup, which keeps a [`crate::Table`]
/// small.
#[derive(Clone, Debug)]
pub struct Strategy<'a> {
    side: Side,
    /// The starting position's outcome for X. `oxo verify` checks that the table achieves it.
    pub claim: Outcome,
    parts: &'a [u8],
    /// The lookup is called through this pointer, so that it is linked only into programs with an
    /// outcome table.
    find_move: fn(&Strategy<'_>, &Game<'_>, &Position, bool) -> Option<Cell>,
}

impl<'a> Strategy<'a> {
    /// Whether the model understands a game: its marks stay where they are, and a line wins.
    pub const fn suits(game: &Game<'_>) -> bool {
        game.has(Fact::NoCycles) && game.has(Fact::LineWins)
    }

    /// Whether the table's side wins.
    pub const fn is_win(&self) -> bool {
        matches!((self.side, self.claim), (Side::X, Outcome::Win) | (Side::O, Outcome::Loss))
    }

    pub(super) const fn read(
        body: &'a [u8],
        game: &Game<'_>,
        side: Side,
    ) -> Result<Self, TableError> {
        let (claim, parts) = match body {
            [0, parts @ ..] => (OUTCOMES[0], parts),
            [1, parts @ ..] => (OUTCOMES[1], parts),
            [2, parts @ ..] => (OUTCOMES[2], parts),
            _ => return Err(TableError::Malformed("the outcome is unknown")),
        };
        let strategy = Strategy { side, claim, parts, find_move };
        if !attempt!(strategy.split(game)).0.traversal.is_valid() {
            return Err(TableError::Malformed(
                "its symmetry traversal leaves the board, or is too long",
            ));
        }
        Ok(strategy)
    }

    /// With `corrected`, the table's move for a position in its scope. Without, the model's move
    /// for any position. A finished game gives `None`.
    #[inline(always)]
    pub fn choose(&self, game: &Game<'_>, position: &Position, corrected: bool) -> Option<Cell> {
        (self.find_move)(self, game, position, corrected)
    }

    /// Parses the model and its corrections.
    ///
    /// # Errors
    /// If the body is truncated or does not fit `game`. An opened table never fails with its own
    /// game.
    #[cfg_attr(target_os = "none", inline(never))]
    pub const fn split(&self, game: &Game<'_>) -> Result<(Model<'a>, Exceptions<'a>), TableError> {
        let (mut reader, squares) =
            (Reader { rest: self.parts }, game.columns().wrapping_mul(game.rows()));
        let traversal = SymmetryTraversal {
            permutations: attempt!(reader.counted()),
            squares,
            steps: attempt!(reader.counted()),
        };
        let (rows, odd_bytes) = attempt!(reader.counted()).as_chunks();
        if !Strategy::suits(game) || !odd_bytes.is_empty() {
            return Err(TableError::Malformed("the model does not fit the game"));
        }
        let mut encoder = InputEncoder { odd: 0, classes: &[] };
        if !rows.is_empty() {
            encoder.odd = u64::from_le_bytes(attempt!(reader.array()));
            encoder.classes = attempt!(reader.take(squares as usize));
        }
        let forces_first = self.is_win() && game.has(Fact::AnyOrder);
        Ok((
            Model { network: Network { encoder, rows }, traversal, forces_first },
            attempt!(Exceptions::read(reader)),
        ))
    }
}

fn find_move(
    strategy: &Strategy<'_>,
    game: &Game<'_>,
    position: &Position,
    corrected: bool,
) -> Option<Cell> {
    let mut list = CandidateMoves::of(game, position);
    if !list.moves.has_several() {
        return list.moves.next();
    }
    let (model, corrections) = strategy.split(game).ok()?;
    let mut ranked = model.rank(game, position, list);
    let rank = if corrected { corrections.rank(&ranked.key, list.moves.count() as u8) } else { 0 };
    ranked.nth(rank.into())
}
