//! Finds the cell that a name stands for, and says why it can't be played.

use oxo_player::{Cell, Game, IllegalMove, Position};

use super::columns::landing;

/// Columns count from `first`, or else from 1.
pub(super) fn cell_named(
    game: &Game<'_>,
    position: &Position,
    name: &str,
    first: Option<usize>,
) -> Result<Cell, String> {
    if game.has_gravity()
        && let Some(cell) = landing(game, position, name, first.unwrap_or(1))
    {
        return cell;
    }
    let (columns, rows) = (game.columns(), game.rows());
    let is_hole =
        || (0..columns * rows).any(|square| game.cell_name(Cell(square)).to_string() == name);
    game.parse_cell(name.as_bytes()).map_err(|why| match why {
        IllegalMove::OffBoard if is_hole() => format!("{name} is a hole"),
        IllegalMove::OffBoard if game.layers() > 1 => {
            let layers = game.layers();
            format!("{name} is off this board of {layers} layers, whose rows run from 1 to {rows}")
        }
        IllegalMove::OffBoard => format!("{name} is off this {columns}x{rows} board"),
        _ => format!("{name:?} is not a cell: {why}"),
    })
}

pub(super) fn refusal(
    game: &Game<'_>,
    position: &Position,
    cell: Cell,
    why: IllegalMove,
) -> String {
    match why {
        IllegalMove::GameOver => why.to_string(),
        _ => format!("{} {}", game.cell_name(cell), fault(game, position, cell, why)),
    }
}

/// What is wrong with a cell, to follow its name.
pub(super) fn fault(game: &Game<'_>, position: &Position, cell: Cell, why: IllegalMove) -> String {
    let (turn, column) = (position.turn(), game.coordinates(cell).0);
    let lowest = game.legal_moves(position).find(|&legal| game.coordinates(legal).0 == column);
    match (why, lowest, position.lifted()) {
        (IllegalMove::Occupied, ..) if game.next_to_vanish(position, turn) == Some(cell) => {
            "is still occupied".into()
        }
        (IllegalMove::Occupied, ..) => "is occupied".into(),
        (IllegalMove::WouldFall, Some(lowest), _) => {
            format!("is above an empty cell; the mark falls to {}", game.cell_name(lowest))
        }
        (IllegalMove::MustLift, ..) => {
            format!("holds no mark of {turn}, who must now move one, as in a1-b2")
        }
        (IllegalMove::Stuck, ..) => "has nowhere to go".into(),
        (IllegalMove::OutOfReach, _, Some(from)) => {
            format!("is not next to {} in a line", game.cell_name(from))
        }
        _ => format!("can't be played: {why}"),
    }
}
