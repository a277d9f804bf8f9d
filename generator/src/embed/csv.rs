//! A table's contents as rows.

use std::io::Write;

use oxo_player::{Cells, Kind, Position, Scope};
use rayon::prelude::*;

use crate::open::source::whole_moves;
use crate::open::table_file::TableFile;
use crate::rules::frontier::Frontier;
use crate::rules::geometry::Geometry;
use crate::rules::notation::{spell_board, spell_moves, spell_steps};
use crate::rules::size::check_table;
use crate::support::error::{Error, Result};
use crate::support::limits::MAX_SMALL_BOARD_CELLS;
use crate::support::options::Options;
use crate::support::refusal::Refusal;

const ROWS_A_BATCH: usize = 1 << 12;

/// Writes a row for each position that a table covers, ply by ply.
pub fn export_csv(file: &TableFile, mut out: impl Write, options: &Options) -> Result<()> {
    let (rules, game) = (file.rules(), file.rules().game());
    let mut geometry = Geometry::new(game);
    if rules.cell_count() <= MAX_SMALL_BOARD_CELLS {
        geometry = geometry.without_symmetry();
    } else if file.in_place().is_none() {
        let (game, cells, limit) = (rules.to_string(), rules.cell_count(), MAX_SMALL_BOARD_CELLS);
        return Err(Refusal::TooLargeToList { game, cells, limit }.into());
    } else if file.scope() == Scope::Any {
        check_table(rules)?;
    }
    let columns = if file.kind() == Kind::Values { "outcome,plies,best" } else { "move" };
    writeln!(out, "position,board,to_move,{columns}").map_err(Error::Output)?;

    let mut frontier = Frontier::new(rules, &geometry, options);
    while !frontier.positions.is_empty() {
        let mut moves = Vec::new();
        for batch in frontier.positions.chunks(ROWS_A_BATCH) {
            let places = (moves.len()..moves.len() + batch.len()).into_par_iter();
            let rows =
                places.map(|place| row(file, &frontier, place)).collect::<Result<Vec<_>>>()?;
            for (text, followed) in rows {
                out.write_all(text.as_bytes()).map_err(Error::Output)?;
                moves.push(followed);
            }
        }
        frontier.advance(&moves)?;
    }
    out.flush().map_err(Error::Output)
}

/// A position's row, which is empty if the table does not cover it, and the moves to follow. No
/// field can hold a comma or a quote, so none needs quoting.
fn row(file: &TableFile, frontier: &Frontier<'_>, place: usize) -> Result<(String, Cells)> {
    let (game, position): (_, &Position) = (file.rules().game(), &frontier.positions[place]);
    let (turn, scope) = (position.turn(), file.scope());
    let best = |position: &Position, _| match (file.in_place(), file.kind()) {
        (Some(table), Kind::Moves) => Ok(Cells::from_iter(table.unguarded_move(position))),
        _ => file.best_moves(position),
    };
    let followed = if scope == Scope::Only(turn) { best(position, None)? } else { game.cells() };
    let has_move = scope.covers(turn) && game.finished_value(position).is_none();
    if game.is_mid_turn(position) || file.kind() == Kind::Moves && !has_move {
        return Ok((String::new(), followed));
    }
    let mut answer = spell_moves(game, &whole_moves(game, position, best)?);
    if file.kind() == Kind::Values {
        let value = file.value(position)?;
        let plies = value.plies().map(|plies| plies.to_string()).unwrap_or_default();
        answer = format!("{},{plies},{answer}", value.outcome());
    }
    let (moves, board) =
        (spell_steps(game, &frontier.moves_to(place)), spell_board(game, position));
    Ok((format!("{moves},{board},{turn},{answer}\n"), followed))
}
