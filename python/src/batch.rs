//! Answers for many positions, as arrays.

use numpy::{Element, IntoPyArray};
use oxo_generator::command::{Effort, Finding, Parsed, Source, Study, set_up};
use oxo_generator::player::rules::Move;
use oxo_generator::player::{Cell, Cells, Game, Position, Side};
use oxo_generator::{Error, Result};
use pyo3::prelude::*;
use pyo3::types::PyDict;
use rayon::prelude::*;

const ROWS_A_TASK: usize = 1024;
/// Stands for no move, and for no distance.
const NONE: i16 = -1;
/// The outcome of an illegal move. It is less than a loss, so that the greatest is a legal one's.
const ILLEGAL: i8 = -2;

fn squares(game: &Game<'_>) -> u8 {
    game.columns() * game.rows()
}

/// Every move in the order of its number: the squares, and then for each the moves of a mark from it.
pub fn numbered_moves(game: &Game<'_>) -> impl Iterator<Item = Move> + Clone + use<> {
    let all = (0..squares(game)).map(Cell);
    let lifted = all.clone().take(if game.movement().is_some() { usize::MAX } else { 0 }).map(Some);
    [None]
        .into_iter()
        .chain(lifted)
        .flat_map(move |from| all.clone().map(move |to| Move { from, to }))
}

fn number(game: &Game<'_>, Move { from, to }: Move) -> usize {
    usize::from(squares(game)) * from.map_or(0, |from| 1 + usize::from(from.0)) + usize::from(to.0)
}

/// A game's moves by number, and then any padding.
pub fn read_moves(game: &Game<'_>, row: &[i16]) -> Result<Parsed> {
    let played = &row[..row.iter().rposition(|&number| number != NONE).map_or(0, |last| last + 1)];
    let (mut position, mut steps) = (Position::START, Vec::with_capacity(played.len()));
    for (ply, &number) in (1..).zip(played) {
        let (block, to) =
            (number / i16::from(squares(game)), Cell((number % i16::from(squares(game))) as u8));
        let blocks = if game.movement().is_some() { squares(game).into() } else { 0 };
        if number < 0 || block > blocks {
            return Err(Error::Position(format!("move {ply}: {number} is no move's number")));
        }
        let each = Move { from: (block > 0).then(|| Cell(block as u8 - 1)), to };
        let refused = |why| Error::Position(format!("move {ply}, {}: {why}", game.move_name(each)));
        position = game.play_move(&position, each).map_err(refused)?;
        steps.extend(each.steps());
    }
    Ok(Parsed { position, moves: Some(steps) })
}

/// X's marks are above 0 and O's below, and where marks vanish their size is their age. `turn` has the
/// same sign, or is 0 to leave it to the board.
pub fn read_board(game: &Game<'_>, row: &[i16], turn: i16) -> Result<Parsed> {
    let side = |sign: i16| (sign != 0).then_some(if sign > 0 { Side::X } else { Side::O });
    let (mut marks, mut ages) = ([Cells(0); 2], Vec::new());
    for (cell, &mark) in (0..).map(Cell).zip(row) {
        let Some(side) = side(mark) else { continue };
        if !game.cells().contains(cell) {
            return Err(Error::Position(format!("{} is a hole", game.cell_name(cell))));
        } else if game.mark_limit().is_none() && mark.unsigned_abs() > 1 {
            return Err(Error::Position(format!(
                "{mark} is not X (1), O (-1) or an empty cell (0)"
            )));
        }
        marks[side as usize].0 |= 1 << cell.0;
        ages.push(mark.unsigned_abs().try_into().unwrap_or(u8::MAX));
    }
    let position = set_up(game, marks, &ages, side(turn)).map_err(|cause| {
        // Its advice is for a board that is text.
        let reworded =
            cause.split_once("end the board with").map(|(start, _)| format!("{start}give `turn`"));
        Error::Position(reworded.unwrap_or(cause))
    })?;
    Ok(Parsed { position, moves: (position == Position::START).then(Vec::new) })
}

/// The fields of `oxo.Batch`, flat. Those of values are empty for a table of moves.
#[derive(Default)]
pub struct Batch {
    chosen: Vec<i16>,
    legal: Vec<bool>,
    outcome: Vec<i8>,
    plies: Vec<i16>,
    best: Vec<bool>,
    move_outcome: Vec<i8>,
    move_plies: Vec<i16>,
}

impl Batch {
    /// The first row that is refused fails the whole.
    pub fn of(
        source: &Source,
        rows: usize,
        read: impl Fn(usize) -> Result<Parsed> + Sync,
    ) -> Result<Batch> {
        let (game, size) =
            (source.rules().game(), if source.may_be_slow() { 1 } else { ROWS_A_TASK });
        let width = numbered_moves(game).count();
        let task = |first: usize| {
            let mut part = Batch::default();
            for row in first..rows.min(first + size) {
                let in_row = |error| Error::Position(format!("position {row}: {error}"));
                let Parsed { position, moves } = read(row).map_err(in_row)?;
                let study =
                    source.study(position, moves.as_deref(), Effort::default()).map_err(in_row)?;
                part.push(game, width, &position, &study, source.has_values());
            }
            Ok(part)
        };
        let parts: Vec<Result<Batch>> = (0..rows).into_par_iter().step_by(size).map(task).collect();
        parts.into_iter().try_fold(Batch::default(), |all, part| Ok(all.joined(part?)))
    }

    fn push(
        &mut self,
        game: &Game<'_>,
        width: usize,
        position: &Position,
        study: &Study,
        has_values: bool,
    ) {
        let start = self.legal.len();
        self.chosen.push(study.chosen.map_or(NONE, |each| number(game, each) as i16));
        self.legal.resize(start + width, false);
        game.moves(position).for_each(|(each, _)| self.legal[start + number(game, each)] = true);
        let Some(value) = study.finding.filter(|_| has_values) else { return };

        self.outcome.push(outcome(value));
        self.plies.push(plies(value));
        self.best.resize(start + width, false);
        study.best.iter().for_each(|&each| self.best[start + number(game, each)] = true);
        self.move_outcome.resize(start + width, ILLEGAL);
        self.move_plies.resize(start + width, NONE);
        for &(each, value) in &study.values {
            let at = start + number(game, each);
            (self.move_outcome[at], self.move_plies[at]) = (outcome(value), plies(value));
        }
    }

    fn joined(mut self, more: Batch) -> Batch {
        self.chosen.extend(more.chosen);
        self.legal.extend(more.legal);
        self.outcome.extend(more.outcome);
        self.plies.extend(more.plies);
        self.best.extend(more.best);
        self.move_outcome.extend(more.move_outcome);
        self.move_plies.extend(more.move_plies);
        self
    }

    pub fn into_dict(self, py: Python<'_>) -> PyResult<Bound<'_, PyDict>> {
        fn add<T: Element>(arrays: &Bound<'_, PyDict>, name: &str, items: Vec<T>) -> PyResult<()> {
            arrays.set_item(name, items.into_pyarray(arrays.py()))
        }
        let arrays = PyDict::new(py);
        add(&arrays, "move", self.chosen)?;
        add(&arrays, "legal", self.legal)?;
        add(&arrays, "outcome", self.outcome)?;
        add(&arrays, "plies", self.plies)?;
        add(&arrays, "best", self.best)?;
        add(&arrays, "move_outcome", self.move_outcome)?;
        add(&arrays, "move_plies", self.move_plies)?;
        Ok(arrays)
    }
}

/// 1, 0 or -1.
fn outcome(value: Finding) -> i8 {
    value.bounds().0 as i8 - 1
}

fn plies(value: Finding) -> i16 {
    value.verdict().and_then(|verdict| verdict.plies()).map_or(NONE, |plies| plies as i16)
}
