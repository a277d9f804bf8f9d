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

/// The moves that lead to a position if they are known, and else its state.
pub(crate) fn spell_position(
    game: &Game<'_>,
    position: &Position,
    steps: Option<&[Cell]>,
) -> String {
    steps.map_or_else(|| spell_state(game, position), |steps| spell_steps(game, steps))
}

/// The board, row by row.
pub fn spell_board(game: &Game<'_>, position: &Position) -> String {
    spell_squares(game, position, false)
}

/// The board with any ages, and the side to move: all that tells one position from another.
pub fn spell_state(game: &Game<'_>, position: &Position) -> String {
    let side = if position.turn() == Side::X { " x" } else { " o" };
    spell_squares(game, position, game.mark_limit().is_some()) + side
}

fn spell_squares(game: &Game<'_>, position: &Position, with_ages: bool) -> String {
    let mut text = String::new();
    for row in 0..game.rows() {
        text.extend((row > 0).then_some('/'));
        for column in 0..game.columns() {
            text.extend((with_ages && column > 0).then_some(' '));
            let cell = game.cell_at(column, row);
            text.push(match cell.map(|cell| position.owner(cell)) {
                None => '#',
                Some(None) => '.',
                Some(Some(Side::X)) => 'X',
                Some(Some(Side::O)) => 'O',
            });
            let age = cell.filter(|_| with_ages).and_then(|cell| age(game, position, cell));
            text.extend(age.map(|age| char::from(b'0' + age)));
        }
    }
    text
}

/// Where marks vanish, the age of the one on this cell. A side's newest is 1.
pub fn age(game: &Game<'_>, position: &Position, cell: Cell) -> Option<u8> {
    let side = game.mark_limit().and(position.owner(cell))?;
    Some(position.marks(side).skip_while(|&mark| mark != cell).count() as u8)
}

/// Some order of moves that leads to an unfinished position whose marks stay.
pub(crate) fn moves_for(position: &Position) -> Vec<Cell> {
    let mut replies = position.cells(Side::O);
    position.cells(Side::X).flat_map(|cell| [Some(cell), replies.next()]).flatten().collect()
}
