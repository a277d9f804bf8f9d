//! A table, checked once and then read in place.

use super::container::{Guarantee, Header, Kind, Layout, Scope};
use super::error::{LookupError, TableError};
use super::model::ranking::Model;
use super::moves::Moves;
use super::reader::{Reader, stored_value};
use super::retrieval::Exceptions;
use super::strategy::Strategy;
use super::values::Values;
use crate::board::cell::{Cell, Cells};
use crate::rules::game::Game;
use crate::rules::position::{Position, Side};
use crate::rules::value::{Outcome, Value};

/// A game's rules, and how to play it perfectly.
///
/// Most programs play through a [`crate::Round`]. The lookups here take a [`Position`], which must
/// come from this table's [`Game`].
#[derive(Clone, Debug)]
pub struct Table<'a> {
    game: Game<'a>,
    body: Body<'a>,
    scope: Scope,
    /// For perfect moves, the stored value of the start, which `oxo verify` holds them to. Here it
    /// fills padding.
    claim: u16,
    bytes: &'a [u8],
}

#[derive(Clone, Debug)]
enum Body<'a> {
    Moves(Moves<'a>),
    Values(Values<'a>),
    Strategy(Strategy<'a>),
}

impl<'a> Table<'a> {
    /// Checks a table's checksum and structure. The bytes may have any alignment.
    ///
    /// ```
    /// use oxo_player::{Kind, Table, TableError};
    ///
    /// # let bytes = oxo_player::tables::TIC_TAC_TOE_MOVES.as_bytes();
    /// assert_eq!(Table::from_bytes(bytes)?.kind(), Kind::Moves);
    /// assert_eq!(Table::from_bytes(&bytes[..12]).unwrap_err(), TableError::Cut);
    /// # Ok::<(), TableError>(())
    /// ```
    ///
    /// # Errors
    /// If the bytes are not a table, are damaged, are a tablebase, or need a later release.
    pub const fn from_bytes(bytes: &'a [u8]) -> Result<Self, TableError> {
        let Header { layout, game, body, tail, .. } = attempt!(Header::read(bytes));
        let (mut reader, mut claim) = (Reader { rest: body }, 0);
        let body = match layout {
            Layout::Blocks(_) => return Err(TableError::Compressed),
            _ if !tail.is_empty() => return Err(TableError::Trailing),
            Layout::Moves(_) => {
                claim = attempt!(reader.plies());
                Body::Moves(attempt!(Moves::read(reader)))
            }
            Layout::Values => Body::Values(attempt!(Values::read(reader))),
            Layout::Strategy(side) => Body::Strategy(attempt!(Strategy::read(body, &game, side))),
        };
        Ok(Table { game, body, scope: layout.scope(), claim, bytes })
    }

    /// The bytes that the table was opened from.
    pub const fn as_bytes(&self) -> &'a [u8] {
        self.bytes
    }

    /// The rules.
    pub const fn game(&self) -> &Game<'a> {
        &self.game
    }

    /// What the table holds.
    pub const fn kind(&self) -> Kind {
        match self.body {
            Body::Moves(_) | Body::Strategy(_) => Kind::Moves,
            Body::Values(_) => Kind::Values,
        }
    }

    /// Which positions the table covers.
    pub const fn scope(&self) -> Scope {
        self.scope
    }

    /// How good the table's moves are.
    pub const fn guarantee(&self) -> Guarantee {
        if self.strategy().is_some() { Guarantee::Outcome } else { Guarantee::Perfect }
    }

    /// One best move, from a table of [`Scope::Any`].
    ///
    /// # Errors
    /// If the game is over, or the table is one-sided.
    pub fn best_move(&self, position: &Position) -> Result<Cell, LookupError> {
        if self.scope() != Scope::Any {
            return Err(LookupError::NeedsRound);
        }
        self.unguarded_move(position).ok_or(LookupError::GameOver)
    }

    /// Every best move, from a value table. A finished game has none.
    ///
    /// # Errors
    /// [`LookupError::NoValues`] for a move table.
    pub fn best_moves(&self, position: &Position) -> Result<Cells, LookupError> {
        Ok(self.values()?.best_moves(&self.game, position))
    }

    /// The value for the side to move, from a value table.
    ///
    /// # Errors
    /// [`LookupError::NoValues`] for a move table.
    pub fn value(&self, position: &Position) -> Result<Value, LookupError> {
        Ok(self.values()?.value(&self.game, position))
    }

    /// The value as one number to show to players: positive when X wins, 0 for a draw, and larger
    /// the nearer the end is. The game's longest win scores 1.
    ///
    /// # Errors
    /// [`LookupError::NoValues`] for a move table.
    pub fn score(&self, position: &Position) -> Result<i32, LookupError> {
        let ceiling = i32::from(self.values()?.longest) + 1;
        let for_mover = match self.value(position)? {
            Value::Win(plies) => (ceiling - i32::from(plies)).max(1),
            Value::Draw => 0,
            Value::Loss(plies) => (i32::from(plies) - ceiling).min(-1),
        };
        Ok(if position.turn() == Side::X { for_mover } else { -for_mover })
    }

    /// The table's move, for a position that the caller knows to be in its scope.
    pub fn unguarded_move(&self, position: &Position) -> Option<Cell> {
        match &self.body {
            Body::Moves(moves) => moves.best_move(&self.game, position),
            Body::Values(values) => values.best_moves(&self.game, position).next(),
            Body::Strategy(strategy) => strategy.choose(&self.game, position, true),
        }
    }

    /// The body of a table of [`Guarantee::Outcome`].
    #[inline(always)]
    pub const fn strategy(&self) -> Option<&Strategy<'a>> {
        if let Body::Strategy(strategy) = &self.body { Some(strategy) } else { None }
    }

    /// The outcome that the table gives to the start of its game, and the distance, if it has one.
    pub fn claim(&self) -> (Outcome, Option<u16>) {
        let value = match &self.body {
            Body::Moves(_) => stored_value(&self.game, self.claim),
            Body::Values(values) => values.value(&self.game, &Position::START),
            Body::Strategy(strategy) => return (strategy.claim, None),
        };
        (value.outcome(), value.plies())
    }

    /// The longest distance that a value table claims for its game.
    pub fn longest(&self) -> Option<u16> {
        self.values().ok().map(|values| values.longest)
    }

    /// The predictor's weights, the model, and what the table stores. The first two may be empty.
    ///
    /// # Errors
    /// If the model is malformed.
    pub fn parts(&self) -> Result<(&'a [u8], Model<'a>, Exceptions<'a>), TableError> {
        Ok(match &self.body {
            Body::Moves(moves) => (moves.weights, Model::default(), moves.corrections.clone()),
            Body::Values(values) => (&[], Model::default(), values.decided.clone()),
            Body::Strategy(strategy) => {
                strategy.split(&self.game).map(|(model, stored)| (&[][..], model, stored))?
            }
        })
    }

    fn values(&self) -> Result<&Values<'a>, LookupError> {
        match &self.body {
            Body::Values(values) => Ok(values),
            Body::Moves(_) | Body::Strategy(_) => Err(LookupError::NoValues),
        }
    }
}

/// Embeds a table file as a [`Table`], checked at compile time: a damaged file fails the build,
/// and the program holds no code to open it.
///
/// ```
/// use oxo_player::{Round, Table, include_table};
///
/// static TABLE: Table = include_table!(concat!(
///     env!("CARGO_MANIFEST_DIR"),
///     "/tables/tic-tac-toe-moves.bin"
/// ));
/// assert!(Round::new(&TABLE).best_move().is_ok());
/// ```
#[macro_export]
macro_rules! include_table {
    ($path:expr) => {{
        #[allow(long_running_const_eval)]
        const TABLE: $crate::Table<'static> =
            match $crate::Table::from_bytes(::core::include_bytes!($path)) {
                Ok(table) => table,
                Err(_) => ::core::panic!("not a table for the player: ask `oxo inspect` why"),
            };
        TABLE
    }};
}
