//! Asks a table about one position and all its images, through the code that users run.

use oxo_player::{Cell, Cells, Guarantee, Kind, Position, Table};

use super::report::Failure;
use crate::open::table_file::TableFile;
use crate::rules::geometry::Geometry;
use crate::rules::notation::spell_cells;
use crate::solve::search::solver::Solver;
use crate::solve::verdict::Verdict;
use crate::support::error::{Error, Result};
use crate::support::options::Options;

/// What knows the right answers.
#[derive(Clone, Copy)]
pub(super) enum Reference<'a> {
    Solver(&'a Solver),
    Table(&'a TableFile),
}

impl Reference<'_> {
    pub fn value(self, position: &Position) -> Result<Verdict> {
        match self {
            Reference::Solver(solver) => Ok(Verdict::Exact(solver.value(position))),
            Reference::Table(table) => table.value(position),
        }
    }
}

/// Why the check of a position stopped.
pub(super) enum Fault {
    /// The table is wrong in the image of the position under this symmetry.
    Wrong {
        symmetry: usize,
        cause: String,
    },
    Error(Box<Error>),
}

impl From<Error> for Fault {
    fn from(error: Error) -> Fault {
        Fault::Error(Box::new(error))
    }
}

#[derive(Clone, Copy)]
pub(super) struct Judge<'a> {
    pub file: &'a TableFile,
    /// Without one, any legal move passes.
    pub reference: Option<Reference<'a>>,
    pub geometry: &'a Geometry,
    /// See [`crate::Check::Full`].
    pub full: bool,
    pub options: &'a Options,
}

impl Judge<'_> {
    /// Checks an unfinished position. Returns the table's moves, as moves of this position, and how
    /// many different images were asked.
    pub fn examine(&self, position: &Position) -> Result<(Cells, u8), Fault> {
        let game = self.file.rules().game();
        // Such a table may let a mistake pass, so its promise alone tells whether a move is right.
        let reference =
            self.reference.filter(|_| self.file.in_place().and_then(Table::strategy).is_none());
        let right = reference.map(|reference| reference.value(position)).transpose()?;
        let (mut images, mut count, mut played) = ([*position; 12], 0, Cells(0));
        for symmetry in 0..self.geometry.symmetries.len() {
            let image = self.geometry.transform(game, position, symmetry);
            if images[..count].contains(&image) {
                continue;
            }
            images[count] = image;
            count += 1;
            let wrong = |cause: String| Fault::Wrong { symmetry, cause };

            if let (Kind::Values, Some(right)) = (self.file.kind(), right) {
                let said = self.file.value(&image)?;
                if !said.agrees_with(right) {
                    return Err(wrong(format!("the table says {said}; it is {right}")));
                }
                // Its moves come from the values of the next ply, which are checked in their turn.
                if symmetry != 0 {
                    continue;
                }
            }
            let answer = self.table_move(&image)?;
            let mut legal = game.legal_moves(position);
            let Some(cell) =
                legal.find(|&cell| Some(self.geometry.image(symmetry, cell)) == answer)
            else {
                return Err(wrong("the table gives no legal move".into()));
            };
            if !played.contains(cell) && !self.keeps(position, right, cell)? {
                return Err(wrong(self.explain(
                    &image,
                    right,
                    self.geometry.image(symmetry, cell),
                )?));
            }
            played.0 |= 1 << cell.0;
        }
        Ok((played, count as u8))
    }

    fn table_move(&self, position: &Position) -> Result<Option<Cell>> {
        match self.file.in_place() {
            Some(table) => Ok(table.unguarded_move(position)),
            None => match self.file.best_move(position) {
                Err(Error::Lookup(_)) => Ok(None),
                answer => answer.map(Some),
            },
        }
    }

    /// Whether a legal move is as good as the table guarantees.
    fn keeps(&self, position: &Position, right: Option<Verdict>, cell: Cell) -> Result<bool> {
        let (Some(reference), Some(right)) = (self.reference, right) else { return Ok(true) };
        let exact = self.file.guarantee() == Guarantee::Perfect;
        if let (Reference::Solver(solver), Some(value), true) = (reference, right.value(), exact) {
            return Ok(solver.keeps(position, value, cell));
        }
        let Ok(child) = self.file.rules().game().play(position, cell) else { return Ok(false) };
        let next = reference.value(&child)?;
        let worth = if child.turn() == position.turn() { next } else { next.before_move() };
        Ok(if exact { worth.agrees_with(right) } else { worth.outcome() == right.outcome() })
    }

    fn explain(&self, position: &Position, right: Option<Verdict>, played: Cell) -> Result<String> {
        let game = self.file.rules().game();
        let mut best = Vec::new();
        for cell in game.legal_moves(position) {
            best.extend(self.keeps(position, right, cell)?.then_some(cell));
        }
        let worth = right.map(|right| format!(" ({right})")).unwrap_or_default();
        let (played, best) = (game.cell_name(played), spell_cells(game, best));
        Ok(format!("the table plays {played}; the right moves are {best}{worth}"))
    }

    /// The moves that lead to the image in which a fault was found, and its cause.
    pub fn locate(&self, fault: Fault, moves: &[Cell]) -> Result<Failure> {
        match fault {
            Fault::Error(error) => Err(*error),
            Fault::Wrong { symmetry, cause } => {
                let moves: Vec<Cell> =
                    moves.iter().map(|&cell| self.geometry.image(symmetry, cell)).collect();
                Ok(Failure::after(self.file, &moves, cause))
            }
        }
    }
}
