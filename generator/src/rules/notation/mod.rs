//! Positions as text. `docs/positions.md` lists the spellings.

mod board;
mod lines;
mod moves;

use oxo_player::{Cell, Game, Position, Side};

use crate::rules::owned::Rules;
use crate::support::error::{Error, Result};
pub use lines::{Line, Lines};
pub(crate) use moves::{play_named, refusal};

/// A position, and the moves that led there if they were given.
pub(crate) struct Parsed {
    pub position: Position,
    pub moves: Option<Vec<Cell>>,
}

/// Reads `start`, a list of moves such as `b2 a1 c3`, or a board such as `O../.X./..X`, in the ways
/// that people type them. An impossible or ambiguous position is refused with its cause.
pub fn parse_position(rules: &Rules, text: &str) -> Result<Position> {
    Ok(parse(rules.game(), text)?.position)
}

pub(crate) fn parse(game: &Game<'_>, text: &str) -> Result<Parsed> {
    let text = text.to_lowercase();
    let as_moves = moves::parse(game, &text);
    if as_moves.is_ok() || !board::resembles(&text) {
        return as_moves.map_err(Error::Position);
    }
    let position = board::parse(game, &text).map_err(Error::Position)?;
    Ok(Parsed { position, moves: (position == Position::START).then(Vec::new) })
}

fn side_named(letter: &str) -> Option<Side> {
    match letter {
        "x" => Some(Side::X),
        "o" => Some(Side::O),
        _ => None,
    }
}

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
