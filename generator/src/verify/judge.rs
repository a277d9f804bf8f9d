//! Asks a table about one position and all its images, through the code that users run.

use oxo_player::rules::masks;
use oxo_player::{Cell, Cells, Guarantee, Kind, Position, Table, Value};

use super::report::Failure;
use crate::open::table_file::TableFile;
use crate::rules::geometry::Geometry;
use crate::rules::notation::format_cells;
use crate::solve::budget::Budget;
use crate::solve::search::solver::Solver;
use crate::solve::verdict::Verdict;
use crate::support::error::{Error, Result};
use crate::support::options::Options;

/// What knows the right answers.
#[derive(Clone, Copy)]
pub(super) enum Reference<'a> {
    Solver(&'a Solver),
    Table(&'a TableFile),
    /// The table's outcomes, and the solver's distances.
    Both(&'a TableFile, &'a Solver),
}

impl Reference<'_> {
    pub fn value(self, position: &Position) -> Result<Verdict> {
        match self {
            Reference::Solver(solver) => Ok(Verdict::Exact(solver.value(position))),
            Reference::Table(table) => table.value(position),
            Reference::Both(table, solver) => {
                let known = table.value(position)?;
                Ok(known
                    .value()
                    .or_else(|| deepen(solver, position, known))
                    .map_or(known, Verdict::Exact))
            }
        }
    }
}

/// The distance of a win or a loss, by looking a ply further until it is seen.
fn deepen(solver: &Solver, position: &Position, known: Verdict) -> Option<Value> {
    let concedes = |value| solver.concedes_no_more(position, value, &Budget::default());
    (1..=64).find_map(|plies| match known {
        Verdict::Win => {
            (concedes(Value::Loss(plies + 2)) == Some(false)).then_some(Value::Win(plies))
        }
        _ => (concedes(Value::Win(plies + 1)) == Some(true)).then_some(Value::Loss(plies)),
    })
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
    pub fn examine(&self, position: &Position) -> Result<(Cells, u16), Fault> {
        let game = self.file.rules().game();
        // Such a table may let a mistake pass, so its promise alone tells whether a move is right.
        let reference =
            self.reference.filter(|_| self.file.in_place().and_then(Table::strategy).is_none());
        let right = reference.map(|reference| reference.value(position)).transpose()?;
        let (mut images, mut count, mut played) = ([*position; 12], 0, Cells(0));
        for symmetry in self.symmetries_to_ask(position) {
            let image = self.geometry.transform(game, position, symmetry);
            if images.iter().take(count).any(|&asked| asked == image) {
                continue;
            }
            images[count % images.len()] = image;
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
        Ok((played, count as u16))
    }

    /// All of them. Of a wide group, short of a full check, the identity and one that the position picks.
    fn symmetries_to_ask(&self, position: &Position) -> impl Iterator<Item = usize> {
        let count = self.geometry.permutations.len();
        let is_sampled = count > self.geometry.symmetries.len() && !self.full;
        let (mover, other) = masks(position);
        let step = if is_sampled { 1 + (mover ^ other >> 1) % (count as u64 - 1) } else { 1 };
        (0..count).step_by(step as usize).take(if is_sampled { 2 } else { count })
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
        let (played, best) = (game.cell_name(played), format_cells(game, best));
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
