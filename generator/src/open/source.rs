//! Answers for positions, from a table or from the live solver alike.

use std::path::Path;

use oxo_player::{Cell, Cells, Kind, LookupError, Position, Round, Scope};

use super::table_file::{TableFile, quickest};
use crate::rules::owned::Rules;
use crate::solve::search::solver::Solver;
use crate::solve::verdict::Verdict;
use crate::support::error::{Error, Result};
use crate::support::options::Options;
use crate::support::refusal::Refusal;
use crate::support::text::TomlFile;

/// Something that knows how to play one game.
pub enum Source {
    /// A table.
    Table(TableFile),
    /// The live solver.
    Solver(Solver),
}

/// What a [`Source`] says of a position.
pub struct Answer {
    /// The position.
    pub position: Position,
    /// One best move, unless the game is over.
    pub best_move: Option<Cell>,
    /// The value and every best move. A table of moves knows these only of a finished game.
    pub analysis: Option<(Verdict, Cells)>,
}

/// Reads a game, and tells the user how, if it may have been meant otherwise.
pub fn load_game(name: &str, options: &Options) -> Result<Rules> {
    let rules = Rules::find(Path::new(""), name)?;
    rules.remarks().iter().for_each(|remark| options.note(remark));
    Ok(rules)
}

/// Opens a table where a game would not do.
pub fn open_table(path: &Path, options: &Options) -> Result<TableFile> {
    TableFile::open_with(path, options).map_err(|error| {
        let name = path.to_string_lossy();
        let is_game = Rules::is_built_in(&name) && !path.exists() || is_game_file(path);
        if is_game { Refusal::GameForTable(name.into()).into() } else { error }
    })
}

/// Whether a name that could be a table's or a game's is a game's.
pub(crate) fn names_game(path: &Path) -> bool {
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
    /// Opens a table file, or makes a solver for what [`Rules::load`] reads.
    pub fn open(name: &str, options: &Options) -> Result<Source> {
        if names_game(Path::new(name)) {
            return Ok(Source::Solver(Solver::make(&load_game(name, options)?, options)?));
        }
        TableFile::open_with(name, options).map(Source::Table)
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

    /// Answers for a position. `moves` lead to it, where they are known.
    pub fn answer(&self, position: Position, moves: Option<&[Cell]>) -> Result<Answer> {
        let (best_move, analysis) = match (self.rules().game().finished_value(&position), self) {
            (Some(value), _) => (None, Some((Verdict::Exact(value), Cells(0)))),
            (_, Source::Table(file)) if file.kind() == Kind::Moves => {
                (Some(stored_move(file, &position, moves)?), None)
            }
            _ => {
                let best = match self {
                    Source::Table(file) => file.best_moves(&position)?,
                    Source::Solver(solver) => solver.best_moves(&position),
                };
                (
                    quickest(self.rules(), &position, best).next(),
                    Some((self.value(&position)?, best)),
                )
            }
        };
        Ok(Answer { position, best_move, analysis })
    }

    /// The value for the side to move. A table of moves has none.
    pub fn value(&self, position: &Position) -> Result<Verdict> {
        match self {
            Source::Table(file) => file.value(position),
            Source::Solver(solver) => Ok(Verdict::Exact(solver.value(position))),
        }
    }

    /// What each legal move is worth to the side that plays it.
    pub fn move_values(&self, position: &Position) -> Result<Vec<(Cell, Verdict)>> {
        let moves = self.rules().game().successors(position);
        moves.map(|(cell, child)| Ok((cell, self.value(&child)?.before_move()))).collect()
    }
}

fn stored_move(file: &TableFile, position: &Position, moves: Option<&[Cell]>) -> Result<Cell> {
    let (Some(table), Scope::Only(side), Some(moves)) = (file.in_place(), file.scope(), moves)
    else {
        return file.best_move(position);
    };
    let replay = |moves: &[Cell]| {
        let mut round = Round::new(table);
        let played = moves.iter().try_for_each(|&cell| round.play(cell));
        played.map(|()| round).map_err(|illegal| Error::Position(illegal.to_string()))
    };
    match replay(moves)?.best_move() {
        Err(left @ LookupError::LeftTable { at_move }) => {
            let (before, after) = moves.split_at(at_move as usize - 1);
            let name = |cell| table.game().cell_name(cell);
            let (played, advised) = (name(after[0]), name(replay(before)?.best_move()?));
            Err(Error::Position(format!(
                "{left}: {side} played {played}, and the table plays {advised}"
            )))
        }
        Err(LookupError::OtherSide) => Err(Error::Position(format!(
            "{} is to move, and this table plays only {side}",
            side.other()
        ))),
        answer => Ok(answer?),
    }
}
