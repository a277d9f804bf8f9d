//! A game and its table, flattened into the plain data that the exported players read.

use std::collections::HashMap;

use oxo_player::rules::{Fact, movement};
use oxo_player::table::{Exceptions, FEATURES, Hash, Model, plies_width};
use oxo_player::{Cell, Goal, Kind, Movement, Scope, Side, Table, TableError, Vanish};

use super::about::paragraphs;
use super::template::Filling;
use crate::open::table_file::TableFile;
use crate::rules::geometry::Geometry;
use crate::rules::owned::Rules;
use crate::support::error::{Error, Result};

pub(super) struct PlayerData<'t> {
    pub rules: &'t Rules,
    pub table: &'t Table<'t>,
    pub squares: u8,
    pub lines: Vec<u64>,
    pub neighbours: Vec<u64>,
    /// For each symmetry, where it sends each square.
    pub images: Vec<u8>,
    pub weights: Vec<i8>,
    pub model: Model<'t>,
    pub stored: Exceptions<'t>,
    /// A side that the table can play.
    pub computer: Side,
}

impl<'t> PlayerData<'t> {
    /// Fails if the file is a compressed tablebase, or is malformed.
    pub fn of(file: &'t TableFile) -> Result<Self> {
        let (rules, game) = (file.rules(), file.rules().game());
        let refuse = |cause| Error::Table { path: file.path().to_owned(), cause };
        let table = file.in_place().ok_or_else(|| Error::CompressedPlayer(file.path().into()))?;
        let geometry = Geometry::new(game);
        if !geometry.is_sound(game) || geometry.lines.is_empty() {
            return Err(refuse(TableError::Malformed(
                "its lines or symmetries are not those of a game",
            )));
        }
        let (squares, (weights, model, stored)) =
            (game.columns() * game.rows(), table.parts().map_err(refuse)?);
        let image =
            |&symmetry| (0..squares).map(move |square| game.image(symmetry, Cell(square)).0);
        let mut weights: Vec<i8> = weights.iter().map(|&weight| weight as i8).collect();
        weights.resize(if weights.is_empty() { 0 } else { FEATURES }, 0);
        Ok(PlayerData {
            rules,
            table,
            squares,
            neighbours: (0..squares)
                .map(|square| movement::reach(game, Cell(square)) & geometry.cells)
                .collect(),
            images: geometry.symmetries.iter().flat_map(image).collect(),
            lines: geometry.lines,
            weights,
            model,
            stored,
            computer: if table.scope().covers(Side::O) { Side::O } else { Side::X },
        })
    }

    /// The switches and constants that are the same in every language.
    pub fn filling(&self) -> Filling {
        let (game, stored) = (self.rules.game(), &self.stored);
        let (vanishing, moving) = (game.mark_limit(), game.movement());
        let vanishes = |wanted| vanishing.is_some_and(|(_, when)| when == wanted);
        let switches = vec![
            ("AVOID", game.goal() == Goal::Avoid),
            ("GRAVITY", game.has_gravity()),
            ("MOVING", moving.is_some()),
            ("SLIDING", moving.is_some_and(|(_, way)| way == Movement::Slide)),
            ("VANISHING", vanishing.is_some()),
            ("BEFORE_MOVE", vanishes(Vanish::BeforeMove)),
            ("AFTER_CHECK", vanishes(Vanish::AfterCheck)),
            ("PLAIN", game.has(Fact::ExtraMarkNeverHurts) && self.table.strategy().is_none()),
            ("THREATS", game.has(Fact::ThreatsForce)),
            ("VALUES", self.table.kind() == Kind::Values),
            ("WEIGHTED", !self.weights.is_empty()),
            ("STRATEGY", self.table.strategy().is_some()),
            ("MODELLED", !self.model.network.rows.is_empty()),
            ("FORCES_FIRST", self.model.forces_first),
            ("ONE_SIDED", self.table.scope() != Scope::Any),
            ("WIDE_HASH", stored.hash.bits == Hash::WIDE.bits),
            ("SETS_OF_16", self.squares <= 16),
            ("SETS_OF_64", self.squares > 32),
        ];
        let numbers = [
            ("COLUMNS", game.columns()),
            ("ROWS", game.rows()),
            ("MARKS", vanishing.map(|limit| limit.0).or(moving.map(|limit| limit.0)).unwrap_or(0)),
            ("GATE_QUERIES", stored.gate_bits),
            ("GATE_SEED", stored.gate().seed),
            ("ANSWER_SEED", stored.answers().seed),
            ("DISTANCE_BITS", plies_width(self.table.longest().unwrap_or(0))),
        ];
        let constants =
            HashMap::from(numbers.map(|(name, number)| (name.into(), number.to_string())));
        Filling { about: paragraphs(self.rules, self.table).into(), switches, constants }
    }
}
