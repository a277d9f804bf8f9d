//! The lookup in a table that promises only the outcome: the model ranks the moves, and the table
//! corrects it.

use super::error::TableError;
use super::model::inputs::Chart;
use super::model::network::Model;
use super::model::outlook::shortlist;
use super::reader::Reader;
use super::retrieval::Exceptions;
use crate::board::cell::Cell;
use crate::rules::facts::Fact;
use crate::rules::game::Game;
use crate::rules::position::{Position, Side};
use crate::rules::value::Outcome;

/// The outcomes, in the order of the bytes that stand for them.
pub const OUTCOMES: [Outcome; 3] = [Outcome::Loss, Outcome::Draw, Outcome::Win];

/// The body of such a table.
#[derive(Clone, Debug)]
pub struct Strategy<'a> {
    pub(super) side: Side,
    /// The outcome of the start, for X, which `oxo verify` holds the table to.
    pub claim: Outcome,
    /// What ranks the moves.
    pub model: Model<'a>,
    pub(super) corrections: Exceptions<'a>,
    /// Called through this pointer, the lookup is linked only into programs that have such a table.
    find_move: fn(&Strategy<'_>, &Game<'_>, &Position, bool) -> Option<Cell>,
}

impl<'a> Strategy<'a> {
    /// Whether the model understands a game: its marks stay where they are, and a line wins.
    pub const fn suits(game: &Game<'_>) -> bool {
        game.has(Fact::NoCycles) && game.has(Fact::LineWins)
    }

    pub(super) const fn read(
        mut reader: Reader<'a>,
        game: &Game<'_>,
        side: Side,
    ) -> Result<Self, TableError> {
        let claim = match attempt!(reader.array()) {
            [0] => OUTCOMES[0],
            [1] => OUTCOMES[1],
            [2] => OUTCOMES[2],
            _ => return Err(TableError::Malformed("the outcome is unknown")),
        };
        let (rows, odd_bytes) = attempt!(reader.counted()).as_chunks();
        if !Strategy::suits(game) || !odd_bytes.is_empty() {
            return Err(TableError::Malformed("the model does not fit the game"));
        }
        let mut chart = Chart { odd: 0, places: &[] };
        if !rows.is_empty() {
            chart.odd = u64::from_le_bytes(attempt!(reader.array()));
            chart.places = attempt!(reader.take(game.columns() as usize * game.rows() as usize));
        }
        let corrections = attempt!(Exceptions::read(reader));
        Ok(Strategy { side, claim, model: Model { chart, rows }, corrections, find_move })
    }

    /// The table's move, for a position in its scope.
    pub(super) fn best_move(&self, game: &Game<'_>, position: &Position) -> Option<Cell> {
        (self.find_move)(self, game, position, true)
    }

    /// The model's own move, for any position.
    pub(super) fn guess(&self, game: &Game<'_>, position: &Position) -> Option<Cell> {
        (self.find_move)(self, game, position, false)
    }
}

fn find_move(
    strategy: &Strategy<'_>,
    game: &Game<'_>,
    position: &Position,
    corrected: bool,
) -> Option<Cell> {
    let mut moves = shortlist(game, position);
    if !moves.has_several() {
        return moves.next();
    }
    let ranking = strategy.model.rank(game, position, moves);
    let mut order = ranking.moves();
    let rank =
        if corrected { strategy.corrections.rank(&ranking.key, order.len() as u8) } else { 0 };
    order.nth(rank.into())
}
