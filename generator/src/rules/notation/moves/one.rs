//! Plays one move that is given by name.

use oxo_player::{Cell, Game, IllegalMove, Position};

pub(crate) fn play_named(
    game: &Game<'_>,
    position: &Position,
    name: &str,
) -> Result<(Cell, Position), IllegalMove> {
    let cell = game.parse_cell(name.as_bytes())?;
    Ok((cell, game.play(position, cell)?))
}

/// Says why the cell of this name can't be played.
pub(crate) fn refusal(
    game: &Game<'_>,
    position: &Position,
    name: &str,
    why: IllegalMove,
) -> String {
    let (columns, rows) = (game.columns(), game.rows());
    let is_hole =
        || (0..columns * rows).any(|square| game.cell_name(Cell(square)).to_string() == name);
    match why {
        IllegalMove::OffBoard if is_hole() => format!("{name} is a hole"),
        IllegalMove::OffBoard => format!("{name} is off this {columns}x{rows} board"),
        IllegalMove::Occupied => format!("{name} {}", occupied(game, position, name)),
        IllegalMove::NotACell => format!("{name:?} is not a cell: {why}"),
        _ => why.to_string(),
    }
}

pub(super) fn occupied(game: &Game<'_>, position: &Position, name: &str) -> &'static str {
    let cell = game.parse_cell(name.as_bytes()).ok();
    if game.next_to_vanish(position, position.turn()) == cell {
        "is still occupied"
    } else {
        "is occupied"
    }
}
