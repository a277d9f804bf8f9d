//! Answers for positions, from a table or from the live solver alike.

use std::path::Path;

use oxo_player::{
    Cell, Cells, Kind, LookupError, Position, Round, Scope, Status, TableError, Value,
};

use crate::error::{Error, Result};
use crate::files::TomlFile;
use crate::geometry::children;
use crate::notation::{self, Parsed};
use crate::table_file::quickest;
use crate::{Options, Rules, Solver, TableFile, Verdict};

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

impl Source {
    /// Opens a table file, or makes a solver for what [`Rules::load`] reads.
    pub fn open(name: &str, options: &Options) -> Result<Source> {
        match Source::open_table(name)? {
            Some(table) => Ok(Source::Table(table)),
            None => Ok(Source::Solver(Solver::new(&Rules::load(name)?, options)?)),
        }
    }

    /// Opens the table of this name, unless the name is a game's.
    pub fn open_table(name: &str) -> Result<Option<TableFile>> {
        let path = Path::new(name);
        let ends_in = |ending| path.extension().is_some_and(|e| e.eq_ignore_ascii_case(ending));
        if Rules::built_in(name).is_some() || ends_in("toml") || !path.is_file() && !ends_in("bin")
        {
            return Ok(None);
        }
        let has_board = || TomlFile::read(path).is_ok_and(|file| file.text.contains("board"));
        match TableFile::open(path) {
            Err(Error::Table { cause: TableError::Foreign, .. }) if has_board() => Ok(None),
            table => table.map(Some),
        }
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

    /// Answers for a position as [`crate::parse_position`] reads it.
    pub fn probe(&self, text: &str) -> Result<Answer> {
        let Parsed { position, moves } = notation::parse(self.rules().game(), text, None)?;
        self.answer(position, moves.as_deref())
    }

    /// `moves` lead to the position, where they are known.
    pub(crate) fn answer(&self, position: Position, moves: Option<&[Cell]>) -> Result<Answer> {
        let over = |value| Some((Verdict::Exact(value), Cells(0)));
        let (best_move, analysis) = match (self.rules().game().status(&position), self) {
            (Status::Won(_), _) => (None, over(Value::Loss(0))),
            (Status::Drawn, _) => (None, over(Value::Draw)),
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
        let moves = children(self.rules().game(), position);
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
