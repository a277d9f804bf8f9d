//! A table's contents as rows.

use std::io::Write;

use oxo_player::{Cells, Kind, Position, Scope, Status};
use rayon::prelude::*;

use crate::open::table_file::TableFile;
use crate::rules::frontier::Frontier;
use crate::rules::geometry::Geometry;
use crate::rules::notation::{spell_board, spell_cells, spell_moves};
use crate::rules::size::too_large_in_place;
use crate::support::error::{Error, Result};
use crate::support::limits::MAX_IN_PLACE_CELLS;
use crate::support::options::Options;
use crate::support::refusal::Refusal;

const ROWS_A_BATCH: usize = 1 << 12;

/// Writes a row for each position that a table covers, ply by ply.
pub fn export_csv(file: &TableFile, mut out: impl Write, options: &Options) -> Result<()> {
    let (rules, game) = (file.rules(), file.rules().game());
    let mut geometry = Geometry::new(game);
    if rules.cell_count() <= MAX_IN_PLACE_CELLS {
        geometry = geometry.without_symmetry();
    } else if too_large_in_place(rules) && file.scope() == Scope::Any {
        let (game, cells, limit) = (rules.to_string(), rules.cell_count(), MAX_IN_PLACE_CELLS);
        return Err(Refusal::TooLargeToList { game, cells, limit }.into());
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
    let (turn, mut followed) = (position.turn(), game.cells());
    let answer = match (file.in_place(), file.kind(), game.status(position)) {
        (Some(table), Kind::Moves, Status::Turn(_)) if file.scope().covers(turn) => {
            let played = Cells::from_iter(table.unguarded_move(position));
            followed = if file.scope().covers(turn.other()) { followed } else { played };
            spell_cells(game, played)
        }
        (_, Kind::Moves, _) => return Ok((String::new(), followed)),
        _ => {
            let (value, best) = (file.value(position)?, file.best_moves(position)?);
            let plies = value.plies().map(|plies| plies.to_string()).unwrap_or_default();
            format!("{},{plies},{}", value.outcome(), spell_cells(game, best))
        }
    };
    let (moves, board) =
        (spell_moves(game, &frontier.moves_to(place)), spell_board(game, position));
    Ok((format!("{moves},{board},{turn},{answer}\n"), followed))
}
