//! The lookup in a move table: the predictor guesses, and the table corrects it.

use super::error::TableError;
use super::predictor::{Candidates, FEATURES};
use super::reader::Reader;
use super::retrieval::Exceptions;
use crate::board::cell::Cell;
use crate::rules::game::Game;
use crate::rules::position::Position;

/// How far the rules alone decide a move.
#[derive(Clone, Debug)]
pub enum Plan<'c> {
    /// Win at once, or block the only threat.
    Forced(Cell),
    /// Choose among these candidates. There are none if the game is over.
    Choose(Candidates<'c>),
}

impl<'c> Plan<'c> {
    /// Scans the lines.
    #[inline(always)]
    pub fn new(game: &'c Game<'c>, position: &'c Position, weights: &'c [u8]) -> Self {
        let mut urgent = game.wins(position);
        if urgent.is_empty() {
            urgent = game.blocks(position);
            if urgent.is_empty() || urgent.has_several() {
                return Plan::Choose(Candidates::new(game, position, weights, urgent));
            }
        }
        Plan::Forced(urgent.lowest())
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Moves<'a> {
    pub weights: &'a [u8],
    pub corrections: Exceptions<'a>,
}

impl<'a> Moves<'a> {
    /// Also returns the stored value of the starting position.
    pub const fn read(body: &'a [u8]) -> Result<(Self, u16), TableError> {
        let mut reader = Reader { rest: body };
        let (claim, weights) = (attempt!(reader.plies()), attempt!(reader.counted()));
        if weights.len() > FEATURES {
            return Err(TableError::Malformed("there are too many weights"));
        }
        Ok((Moves { weights, corrections: attempt!(Exceptions::read(reader)) }, claim))
    }

    /// With `corrected`, the best move for a position in the table's scope. Without, the
    /// predictor's move for any position, if the predictor has weights.
    pub fn choose(&self, game: &Game<'_>, position: &Position, corrected: bool) -> Option<Cell> {
        if !corrected && self.weights.is_empty() {
            return None;
        }
        let candidates = match Plan::new(game, position, self.weights) {
            Plan::Forced(cell) => return Some(cell),
            Plan::Choose(candidates) => candidates,
        };
        if candidates.remaining.is_empty() {
            return None;
        }
        let mut rank = 0;
        if corrected && !candidates.certain {
            rank = self.corrections.rank(&candidates.view.key, candidates.remaining.count() as u8);
        }
        Some(candidates.at_rank(rank.into()).0)
    }
}
