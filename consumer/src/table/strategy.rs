//! The lookup in one side's strategy: the model ranks the moves, and stored corrections override it.

use super::container::Guarantee;
use super::error::TableError;
use super::model::ranking::Model;
use super::reader::Reader;
use super::retrieval::Exceptions;
use crate::board::cell::Cell;
use crate::rules::facts::Fact;
use crate::rules::game::Game;
use crate::rules::position::{Position, Side};
use crate::rules::value::Outcome;

/// The outcomes, in the order of the bytes that stand for them.
pub const OUTCOMES: [Outcome; 3] = [Outcome::Loss, Outcome::Draw, Outcome::Win];

/// The body of an `outcome` or `punish` table. It is parsed again for each lookup, which keeps a
/// [`crate::Table`] small.
#[derive(Clone, Debug)]
pub(super) struct Strategy<'a> {
    side: Side,
    punishes: bool,
    /// The starting position's outcome for X. `oxo verify` checks that the table achieves it.
    pub claim: Outcome,
    parts: &'a [u8],
    /// The lookup is called through this pointer, so that it is linked only into programs with a
    /// strategy.
    find_move: fn(&Strategy<'_>, &Game<'_>, &Position, bool) -> Option<Cell>,
}

impl<'a> Strategy<'a> {
    /// Reads the first byte. [`Strategy::check`] reads the rest.
    pub const fn new(body: &'a [u8], side: Side, punishes: bool) -> Result<Self, TableError> {
        let (claim, parts) = match body {
            [0, parts @ ..] => (OUTCOMES[0], parts),
            [1, parts @ ..] => (OUTCOMES[1], parts),
            [2, parts @ ..] => (OUTCOMES[2], parts),
            _ => return Err(TableError::Malformed("the outcome is unknown")),
        };
        Ok(Strategy { side, punishes, claim, parts, find_move })
    }

    pub const fn check(&self, game: &Game<'_>) -> Result<(), TableError> {
        attempt!(self.split(game)).0.traversal.check()
    }

    /// What the table's side can force from the start.
    const fn outcome(&self) -> Outcome {
        self.claim.for_side(self.side)
    }

    /// Any move achieves a loss, so for a side that loses, `outcome` is no guarantee.
    pub const fn guarantee(&self) -> Option<Guarantee> {
        match (self.punishes, self.outcome()) {
            (true, _) => Some(Guarantee::Punish),
            (false, Outcome::Loss) => None,
            (false, _) => Some(Guarantee::Outcome),
        }
    }

    /// With `corrected`, the table's move for a position in its scope. Without, the model's move
    /// for any position. A finished game gives `None`.
    #[inline(always)]
    pub fn choose(&self, game: &Game<'_>, position: &Position, corrected: bool) -> Option<Cell> {
        (self.find_move)(self, game, position, corrected)
    }

    /// Parses the model and its corrections. An opened table never fails with its own game.
    pub const fn split(&self, game: &Game<'_>) -> Result<(Model<'a>, Exceptions<'a>), TableError> {
        let mut reader = Reader { rest: self.parts };
        let mut model = attempt!(Model::read(&mut reader, game));
        model.forces_first = matches!(self.outcome(), Outcome::Win) && game.has(Fact::AnyOrder);
        Ok((model, attempt!(Exceptions::read(reader))))
    }
}

fn find_move(
    strategy: &Strategy<'_>,
    game: &Game<'_>,
    position: &Position,
    corrected: bool,
) -> Option<Cell> {
    let (model, corrections) = strategy.split(game).ok()?;
    model.choose(
        game,
        position,
        (corrected && strategy.guarantee().is_some()).then_some(&corrections),
    )
}
