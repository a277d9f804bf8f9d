//! Writes positions as text.

use oxo_player::{Cell, Game, Position, Side};

/// The names of some cells, with spaces between.
pub fn spell_cells(game: &Game<'_>, cells: impl IntoIterator<Item = Cell>) -> String {
    let names: Vec<String> =
        cells.into_iter().map(|cell| game.cell_name(cell).to_string()).collect();
    names.join(" ")
}

pub(crate) fn spell_moves(game: &Game<'_>, moves: &[Cell]) -> String {
    if moves.is_empty() { "start".into() } else { spell_cells(game, moves.iter().copied()) }
}

/// The board, row by row.
pub fn spell_board(game: &Game<'_>, position: &Position) -> String {
    let square = |column, row| match game.cell_at(column, row).map(|cell| position.owner(cell)) {
        None => '#',
        Some(None) => '.',
        Some(Some(Side::X)) => 'X',
        Some(Some(Side::O)) => 'O',
    };
    let row = |row| (0..game.columns()).map(|column| square(column, row)).collect::<String>();
    (0..game.rows()).map(row).collect::<Vec<_>>().join("/")
}

/// Some order of moves that leads to an unfinished position whose marks stay.
pub(crate) fn moves_for(position: &Position) -> Vec<Cell> {
    let mut replies = position.cells(Side::O);
    position.cells(Side::X).flat_map(|cell| [Some(cell), replies.next()]).flatten().collect()
}
