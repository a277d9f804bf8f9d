//! Lays rows of squares on a game's board.

use oxo_player::{Cells, Game};

use super::rows::Rows;
use super::tokens::Square;
use crate::rules::notation::misreading::counted;

/// X's cells and O's.
pub type Marks = [Cells; 2];

/// The marks on which the forms that fit the board agree. If none fits, the cause is that of the
/// form that comes nearest.
pub(super) fn agreed(game: &Game<'_>, forms: &[Rows]) -> Result<Marks, String> {
    let sizes = [game.cells().len(), all_squares(game).len()];
    let miss = |rows: &&Rows| sizes.map(|size| size.abs_diff(rows.squares.len())).into_iter().min();
    let candidates = forms.iter().filter(|rows| miss(rows) == Some(0));
    let mut fitting = candidates.filter_map(|rows| place(game, rows).ok());
    match (fitting.next(), forms.iter().min_by_key(miss)) {
        (Some(first), _) if fitting.all(|other| other == first) => Ok(first),
        (None, Some(nearest)) => place(game, nearest),
        _ => Err("this board can be read in two ways; write it as X.O/.X./...".into()),
    }
}

/// The holes are either all written, or all left out.
fn place(game: &Game<'_>, rows: &Rows) -> Result<Marks, String> {
    let count = rows.squares.len();
    let targets = [all_squares(game), game.cells()].into_iter().find(|cells| cells.len() == count);
    let Some(targets) = targets else {
        let cells = game.cells().len();
        return Err(format!("{}, and the board has {cells}", counted(count, "cell")));
    };
    check_widths(game, targets, &rows.widths)?;

    let mut marks = Marks::default();
    for (cell, &square) in targets.zip(&rows.squares) {
        match (square, game.cells().contains(cell)) {
            (Square::Mark(side), true) => marks[side as usize].0 |= 1 << cell.0,
            (Square::Mark(_), false) => return Err(format!("{} is a hole", game.cell_name(cell))),
            (Square::Hole, true) => return Err(format!("{} is not a hole", game.cell_name(cell))),
            _ => {}
        }
    }
    Ok(marks)
}

fn check_widths(game: &Game<'_>, targets: Cells, typed: &[usize]) -> Result<(), String> {
    // One long row, or a square a line, says nothing of the shape.
    if typed.len() == 1 || typed.len() == targets.len() {
        return Ok(());
    }
    let top_row = u64::MAX >> (u64::BITS - u32::from(game.columns()));
    let width = |row| Cells(targets.0 >> (row * game.columns()) & top_row).len();
    let widths = (0..game.rows()).map(width).filter(|&width| width > 0);
    match (1..).zip(typed).zip(widths).find(|((_, typed), width)| *typed != width) {
        Some(((row, &typed), width)) => Err(format!(
            "row {row} has {}, and that row of the board has {width}",
            counted(typed, "cell")
        )),
        None => Ok(()),
    }
}

fn all_squares(game: &Game<'_>) -> Cells {
    Cells(u64::MAX >> (u64::BITS - u32::from(game.columns() * game.rows())))
}
