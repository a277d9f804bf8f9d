//! Writes positions as text.

use oxo_player::rules::Move;
use oxo_player::{Cell, Game, Position, Side};

/// The names of some cells, with spaces between.
pub fn spell_cells(game: &Game<'_>, cells: impl IntoIterator<Item = Cell>) -> String {
    let names: Vec<String> =
        cells.into_iter().map(|cell| game.cell_name(cell).to_string()).collect();
    names.join(" ")
}

/// The names of some moves, with spaces between.
pub fn spell_moves(game: &Game<'_>, moves: &[Move]) -> String {
    moves.iter().map(|&each| game.move_name(each).to_string()).collect::<Vec<_>>().join(" ")
}

/// The position that these steps from the start lead to. It ends in `a1-` if that mark is lifted.
pub(crate) fn spell_steps(game: &Game<'_>, steps: &[Cell]) -> String {
    let (mut text, mut position) = (String::new(), Position::START);
    for &cell in steps {
        position = game.play(&position, cell).unwrap_or(position);
        let end = if game.is_mid_turn(&position) { '-' } else { ' ' };
        text += &format!("{}{end}", game.cell_name(cell));
    }
    if steps.is_empty() { "start".into() } else { text.trim_end().into() }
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
