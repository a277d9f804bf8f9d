//! Answers as rows. No field holds a comma, a quote or any text of the user's, so none needs quoting.

use std::io::Write;

use oxo_player::{Cells, Kind, Position, Scope};
use rayon::prelude::*;

use crate::open::analysis::Analysis;
use crate::open::source::whole_moves;
use crate::open::table_file::TableFile;
use crate::rules::frontier::Frontier;
use crate::rules::geometry::Geometry;
use crate::rules::notation::{
    Coordinates, Parsed, format_board, format_moves, format_position, format_state,
};
use crate::rules::size::check_table;
use crate::solve::finding::Finding;
use crate::support::error::{Error, Result};
use crate::support::limits::MAX_SMALL_BOARD_CELLS;
use crate::support::options::Options;

const ROWS_PER_BATCH: usize = 1 << 12;

/// The names of the columns, for a source with values or one of moves.
pub fn csv_heading(has_values: bool) -> &'static str {
    if has_values {
        "position,board,to_move,outcome,plies,best,state,values"
    } else {
        "position,board,to_move,move,state"
    }
}

/// One row, with no line end. What is not proved is left blank.
pub fn csv_row(
    cells: Coordinates<'_>,
    parsed: &Parsed,
    analysis: &Analysis,
    has_values: bool,
) -> String {
    let (game, Parsed { position, moves }) = (cells.game, parsed);
    let (name, board) =
        (format_position(cells, position, moves.as_deref()), format_board(game, position));
    let (turn, state) = (position.turn(), format_state(game, position));
    if !has_values {
        return format!(
            "{name},{board},{turn},{},{state}",
            format_moves(cells, analysis.chosen.as_slice())
        );
    }
    let verdict = analysis.finding.and_then(Finding::verdict);
    let outcome = verdict.map(|verdict| verdict.outcome().to_string()).unwrap_or_default();
    let plies = verdict.and_then(|verdict| verdict.plies()).map(|plies| plies.to_string());
    let (plies, best) = (plies.unwrap_or_default(), format_moves(cells, &analysis.best));
    let entry =
        |&(each, value): &(_, Finding)| format!("{}:{}", cells.move_name(each), value.label());
    let values = Vec::from_iter(analysis.values.iter().map(entry)).join(" ");
    format!("{name},{board},{turn},{outcome},{plies},{best},{state},{values}")
}

/// Writes a row for each position that a table covers, ply by ply.
///
/// # Errors
/// If the table has too many positions to list, or `out` fails.
pub fn export_csv(file: &TableFile, mut out: impl Write, options: &Options) -> Result<()> {
    let (rules, game) = (file.rules(), file.rules().game());
    let mut geometry = Geometry::new(game);
    if rules.cell_count() <= MAX_SMALL_BOARD_CELLS {
        geometry = geometry.without_symmetry();
    } else if file.in_place().is_none() {
        let (game, cells, limit) = (rules.to_string(), rules.cell_count(), MAX_SMALL_BOARD_CELLS);
        return Err(Error::TooLargeToList { game, cells, limit });
    } else if file.scope() == Scope::Any {
        check_table(rules)?;
    }
    writeln!(out, "{}", csv_heading(file.kind() == Kind::Values)).map_err(Error::Output)?;

    // A table for both sides gets X's rows, and then O's.
    let scopes = match file.scope() {
        Scope::Any => vec![Scope::Any],
        _ => file.guaranteed_sides().map(Scope::Only).collect(),
    };
    for scope in scopes {
        write_rows(file, scope, Frontier::new(rules, &geometry, options), &mut out)?;
    }
    out.flush().map_err(Error::Output)
}

fn write_rows(
    file: &TableFile,
    scope: Scope,
    mut frontier: Frontier<'_>,
    out: &mut impl Write,
) -> Result<()> {
    while !frontier.positions.is_empty() {
        let mut moves = Vec::new();
        for batch in frontier.positions.chunks(ROWS_PER_BATCH) {
            let places = (moves.len()..moves.len() + batch.len()).into_par_iter();
            let rows = places
                .map(|place| row(file, scope, &frontier, place))
                .collect::<Result<Vec<_>>>()?;
            for (text, followed) in rows {
                out.write_all(text.as_bytes()).map_err(Error::Output)?;
                moves.push(followed);
            }
        }
        frontier.advance(&moves)?;
    }
    Ok(())
}

/// A position's row, which is empty if the table does not cover it, and the moves to follow.
fn row(
    file: &TableFile,
    scope: Scope,
    frontier: &Frontier<'_>,
    place: usize,
) -> Result<(String, Cells)> {
    let (game, position): (_, &Position) = (file.rules().game(), &frontier.positions[place]);
    let turn = position.turn();
    let best = |position: &Position| match (file.in_place(), file.kind()) {
        (Some(table), Kind::Moves) => Ok(Cells::from_iter(table.unguarded_move(position))),
        _ => file.best_moves(position),
    };
    let followed = if scope == Scope::Only(turn) { best(position)? } else { game.cells() };
    let has_move = scope.covers(turn) && game.finished_value(position).is_none();
    if game.is_mid_turn(position) || file.kind() == Kind::Moves && !has_move {
        return Ok((String::new(), followed));
    }
    let (best, has_values) = (whole_moves(game, position, best)?, file.kind() == Kind::Values);
    let mut analysis = Analysis { chosen: best.first().copied(), best, ..Analysis::default() };
    if has_values {
        analysis.finding = Some(Finding::Proved(file.value(position)?));
        for (each, next) in game.moves(position) {
            analysis.values.push((each, Finding::Proved(file.value(&next)?.before_move())));
        }
    }
    let parsed = Parsed { position: *position, moves: Some(frontier.moves_to(place)) };
    Ok((csv_row(game.into(), &parsed, &analysis, has_values) + "\n", followed))
}
