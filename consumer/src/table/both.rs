//! The lookup in a table for both sides. It holds the body of a one-sided table for each side that
//! has a guarantee, and may hold a fallback model for the positions in which none applies.

use super::container::{Guarantee, Layout};
use super::error::TableError;
use super::model::ranking::Model;
use super::moves::Moves;
use super::reader::Reader;
use super::strategy::Strategy;
use crate::board::cell::Cell;
use crate::rules::game::Game;
use crate::rules::position::{Position, Side};

const MISMATCH: TableError = TableError::Malformed("its parts do not belong together");

/// The parts are parsed again for each lookup, which keeps a [`crate::Table`] small.
#[derive(Clone, Debug)]
pub(super) struct Both<'a> {
    /// X's part, and O's. Each is empty, or a layout byte and a body.
    x: &'a [u8],
    o: &'a [u8],
    fallback: &'a [u8],
    /// Through this pointer, a program links only the lookup that its table's parts need.
    find_move: fn(&Both<'_>, &Game<'_>, &Position, bool) -> Option<Cell>,
}

impl<'a> Both<'a> {
    /// Either both sides have perfect moves, or every part that is present has a model.
    pub const fn read(mut reader: Reader<'a>, game: &Game<'_>) -> Result<Self, TableError> {
        let (x, o) = (attempt!(reader.counted()), attempt!(reader.counted()));
        let both = Both { x, o, fallback: reader.rest, find_move: find_modelled_move };
        if let (Some((Layout::Moves(Some(Side::X)), x)), Some((Layout::Moves(Some(Side::O)), o))) =
            (both.part(Side::X), both.part(Side::O))
        {
            let (x, o) = (attempt!(Moves::read(x)), attempt!(Moves::read(o)));
            return match (x.1 == o.1, both.fallback) {
                (true, []) => Ok(Both { find_move: find_perfect_move, ..both }),
                _ => Err(MISMATCH),
            };
        }
        attempt!(both.check_strategy(Side::X, game));
        attempt!(both.check_strategy(Side::O, game));
        if !both.fallback.is_empty() || x.is_empty() && o.is_empty() {
            attempt!(attempt!(Model::read(&mut reader, game)).traversal.check());
        }
        if reader.rest.is_empty() { Ok(both) } else { Err(MISMATCH) }
    }

    const fn check_strategy(&self, side: Side, game: &Game<'_>) -> Result<(), TableError> {
        match (self.bytes(side), self.strategy(side)) {
            ([], _) => Ok(()),
            (_, Some(strategy)) if strategy.guarantee().is_some() => strategy.check(game),
            _ => Err(MISMATCH),
        }
    }

    const fn bytes(&self, side: Side) -> &'a [u8] {
        match side {
            Side::X => self.x,
            Side::O => self.o,
        }
    }

    /// The layout and body of a side's part, if it has one.
    pub const fn part(&self, side: Side) -> Option<(Layout, &'a [u8])> {
        let [code, body @ ..] = self.bytes(side) else { return None };
        let Ok(layout) = Layout::from_code(*code) else { return None };
        Some((layout, body))
    }

    const fn strategy(&self, side: Side) -> Option<Strategy<'a>> {
        let [code, body @ ..] = self.bytes(side) else { return None };
        let punishes = *code == Layout::Punishing(side).code();
        match Strategy::new(body, side, punishes) {
            Ok(strategy) if punishes || *code == Layout::Strategy(side).code() => Some(strategy),
            _ => None,
        }
    }

    pub const fn guarantee(&self, side: Side) -> Option<Guarantee> {
        let Some((layout, _)) = self.part(side) else { return None };
        layout.guarantee()
    }

    pub fn fallback(&self, game: &Game<'_>) -> Option<Model<'a>> {
        Model::read(&mut Reader { rest: self.fallback }, game).ok()
    }

    /// With `corrected`, the move for a position that the side to move reached by following the
    /// table. Without, a guess for any position.
    #[inline(always)]
    pub fn choose(&self, game: &Game<'_>, position: &Position, corrected: bool) -> Option<Cell> {
        (self.find_move)(self, game, position, corrected)
    }
}

fn find_perfect_move(
    both: &Both<'_>,
    game: &Game<'_>,
    position: &Position,
    corrected: bool,
) -> Option<Cell> {
    let (moves, _) = Moves::read(both.part(position.turn)?.1).ok()?;
    moves.choose(game, position, corrected)
}

/// A guess comes from the fallback model, or else from the side's own model, or else from the other
/// side's.
fn find_modelled_move(
    both: &Both<'_>,
    game: &Game<'_>,
    position: &Position,
    corrected: bool,
) -> Option<Cell> {
    match (both.strategy(position.turn), both.fallback(game)) {
        (Some(own), fallback) if corrected || fallback.is_none() => {
            own.choose(game, position, corrected)
        }
        (_, Some(fallback)) => fallback.choose(game, position, None),
        (_, None) => both.strategy(position.turn.other())?.choose(game, position, false),
    }
}
