//! Moves that are given as columns, where marks fall.

use oxo_player::{Cell, Game, Position};

/// The moves in one word: several if it is a run such as `4453` or `ddec`, on a board that allows it.
pub(super) fn split<'w>(game: &Game<'_>, word: &'w str) -> Vec<&'w str> {
    let is_run = word.bytes().all(|byte| byte.is_ascii_digit()) && game.columns() <= 9
        || word.bytes().all(|byte| byte.is_ascii_lowercase()) && game.columns() <= 26;
    if is_run { word.split_inclusive(|_| true).collect() } else { vec![word] }
}

/// The cell that a mark falls to, if this names a column alone. Numbers count from `first`.
pub(super) fn landing(
    game: &Game<'_>,
    position: &Position,
    name: &str,
    first: usize,
) -> Option<Result<Cell, String>> {
    let letters =
        |column| game.cell_name(Cell(column)).to_string().trim_end_matches('1').to_owned();
    let (last, mut columns) = (game.columns() - 1, 0..game.columns());
    let (column, range) = if name.bytes().all(|byte| byte.is_ascii_digit()) {
        let found = columns.find(|&column| name.parse() == Ok(first + usize::from(column)));
        (found, format!("{first} to {}", first + usize::from(last)))
    } else if name.bytes().all(|byte| byte.is_ascii_lowercase()) {
        (columns.find(|&column| letters(column) == name), format!("a to {}", letters(last)))
    } else {
        return None;
    };
    let Some(column) = column else {
        return Some(Err(format!("{name} is no column; they are {range}")));
    };
    let cell = game.legal_moves(position).find(|&cell| game.coordinates(cell).0 == column);
    Some(cell.ok_or_else(|| format!("column {name} is full")))
}
