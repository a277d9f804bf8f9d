//! A table or the live solver, behind one interface. `analysis.rs` asks it about positions.

use std::path::Path;

use oxo_player::rules::Move;
use oxo_player::{Cells, Game, Kind, Position, Scope, Side};

use super::table_file::TableFile;
use crate::rules::owned::Rules;
use crate::solve::budget::Limit;
use crate::solve::pruning::Pruning;
use crate::solve::search::solver::Solver;
use crate::support::error::{Error, Result};
use crate::support::options::Options;
use crate::support::text::TomlFile;

/// Something that knows how to play one game.
pub enum Source {
    /// A table.
    Table(TableFile),
    /// The live solver.
    Solver(Solver),
}

/// Reads a game, and notes how it was read if its author may have meant another game.
///
/// # Errors
/// As [`Rules::load`].
pub fn load_game(name: &str, options: &Options) -> Result<Rules> {
    let rules = Rules::load(name)?;
    rules.remarks().iter().for_each(|remark| options.note(remark));
    Ok(rules)
}

/// The rules of a game, or those that a table carries.
///
/// # Errors
/// As [`Rules::load`] or [`TableFile::open`].
pub fn rules_of(name: &str, options: &Options) -> Result<Rules> {
    if names_game(Path::new(name)) {
        return load_game(name, options);
    }
    Ok(TableFile::open(name)?.rules().clone())
}

/// Opens a table for a job that can't take a game.
///
/// # Errors
/// As [`TableFile::open`], or [`Error::GameForTable`] if the path names a game.
pub fn open_table(path: &Path) -> Result<TableFile> {
    TableFile::open(path).map_err(|error| {
        let name = path.to_string_lossy();
        let is_game = Rules::is_built_in(&name) && !path.exists() || is_game_file(path);
        if is_game { Error::GameForTable(name.into()) } else { error }
    })
}

/// Whether this argument names a game rather than a table file.
pub fn names_game(path: &Path) -> bool {
    let ends_in = |ending| path.extension().is_some_and(|e| e.eq_ignore_ascii_case(ending));
    Rules::is_built_in(&path.to_string_lossy())
        || ends_in("toml")
        || !path.is_file() && !ends_in("bin")
        || is_game_file(path)
}

fn is_game_file(path: &Path) -> bool {
    path.is_file() && TomlFile::read(path).is_ok_and(|file| file.has_key("board"))
}

impl Source {
    /// Opens a table file, or makes a live solver for what [`Rules::load`] reads. `limit` is that of
    /// the queries to come: see [`Source::solver`].
    ///
    /// # Errors
    /// If the name is no table and no game, or the game is too large for the solver.
    pub fn open(name: &str, limit: Option<Limit>, options: &Options) -> Result<Source> {
        if names_game(Path::new(name)) {
            return Source::solver(&load_game(name, options)?, limit, options);
        }
        TableFile::open(name).map(Source::Table)
    }

    /// Makes a live solver. With no `limit`, a game with cycles is solved now. With one, that is left
    /// to the first query, so that the limit bounds it, and only one thread may ask until then.
    ///
    /// # Errors
    /// If a game with cycles has too many states.
    pub fn solver(rules: &Rules, limit: Option<Limit>, options: &Options) -> Result<Source> {
        Ok(Source::Solver(match limit {
            None => Solver::new(rules, options)?,
            Some(_) => Solver::with_pruning(rules, options, Pruning::ALL)?,
        }))
    }

    /// Puts the live solver in place of a table that lacks the values, or the distances, that a job needs.
    ///
    /// # Errors
    /// As [`Source::solver`].
    pub fn with_values(self, needs_distances: bool, options: &Options) -> Result<Source> {
        if self.has_values() && (self.is_exact() || !needs_distances) {
            return Ok(self);
        }
        let lack = if self.has_values() { "distances" } else { "values" };
        options.note(&format!("this table has no {lack}, so the live solver answers"));
        Source::solver(self.rules(), None, options)
    }

    /// The game.
    pub fn rules(&self) -> &Rules {
        match self {
            Source::Table(table) => table.rules(),
            Source::Solver(solver) => solver.rules(),
        }
    }

    /// Whether an answer can keep a person waiting: a search on a board of over 20 cells can.
    pub fn may_be_slow(&self) -> bool {
        matches!(self, Source::Solver(_)) && self.rules().cell_count() > 20
    }

    /// Whether its best moves are the quickest, rather than only keeping the outcome.
    pub fn is_exact(&self) -> bool {
        !matches!(self, Source::Table(file) if !file.is_perfect())
    }

    /// Which positions it answers for.
    pub fn scope(&self) -> Scope {
        if let Source::Table(file) = self { file.scope() } else { Scope::Any }
    }

    /// Fails unless it knows this side's moves.
    pub(crate) fn check_plays(&self, side: Side) -> Result<()> {
        match self {
            _ if !self.scope().covers(side) => Err(Error::OnlyPlays(side.other())),
            Source::Table(file) if file.guarantee(side).is_none() => Err(Error::OnlyGuesses(side)),
            _ => Ok(()),
        }
    }

    /// Whether it knows values, and not only moves.
    pub fn has_values(&self) -> bool {
        !matches!(self, Source::Table(file) if file.kind() == Kind::Moves)
    }
}

/// Turns the steps that `choose` picks into whole moves. Moving a mark takes two steps.
pub(crate) fn whole_moves(
    game: &Game<'_>,
    position: &Position,
    choose: impl Fn(&Position) -> Result<Cells>,
) -> Result<Vec<Move>> {
    let mut moves = Vec::new();
    for (cell, next) in game.successors_among(position, choose(position)?) {
        if game.is_mid_turn(&next) {
            moves.extend(choose(&next)?.map(|to| Move { from: Some(cell), to }));
        } else {
            moves.push(Move { from: position.lifted(), to: cell });
        }
    }
    Ok(moves)
}

/// The position after a legal move, whose mark may be lifted already.
pub(crate) fn after(game: &Game<'_>, position: &Position, each: Move) -> Position {
    let mut steps = each.steps().skip(usize::from(game.is_mid_turn(position)));
    steps.try_fold(*position, |here, cell| game.play(&here, cell)).expect("the move is legal")
}
