//! Walks every position in a table's scope.

use oxo_player::table::dead_cells;
use oxo_player::{Cells, Position, Side, Status, Table, Value};
use rayon::prelude::*;

use super::guarantee::GuaranteeCheck;
use super::judge::{Fault, Judge};
use super::report::{Failure, Report};
use crate::open::table_file::TableFile;
use crate::rules::frontier::Frontier;
use crate::solve::verdict::Verdict;
use crate::support::error::Result;

const POSITIONS_PER_BATCH: usize = 1 << 14;

/// What the walk learned in one position.
#[derive(Default)]
struct Visit {
    /// The moves to follow.
    moves: Cells,
    /// How many of its images the table was asked about.
    asked: u16,
    is_dead_end: bool,
    /// The distance that a table of values gives it.
    plies: u16,
}

struct Walk<'a> {
    judge: &'a Judge<'a>,
    /// What the table must achieve for the side that it plays, if it plays one.
    promise: Option<GuaranteeCheck>,
}

/// With a side, the table plays it against every reply and must keep its promise. Without one,
/// every move is followed, and the table is asked everywhere.
pub(super) fn check(judge: &Judge<'_>, side: Option<Side>) -> Result<Report> {
    let claim = claim(judge.file)?;
    let walk = Walk { judge, promise: side.map(|side| GuaranteeCheck::new(side, claim)) };
    let mut frontier = Frontier::new(judge.file.rules(), judge.geometry, judge.options);
    if walk.promise.is_some_and(GuaranteeCheck::is_win) {
        frontier = frontier.with_repeats();
    }

    let (mut report, mut longest) = (Report::blank(true), 0);
    while !frontier.positions.is_empty() {
        let (mut moves, ply) = (Vec::with_capacity(frontier.positions.len()), frontier.ply);
        for batch in frontier.positions.chunks(POSITIONS_PER_BATCH) {
            let before = report.checked;
            for visit in batch.par_iter().map(|p| walk.visit(p, ply)).collect::<Vec<_>>() {
                let visit = match visit {
                    Ok(visit) => visit,
                    Err(fault) => {
                        let failure = judge.locate(fault, &frontier.moves_to(moves.len()))?;
                        return Ok(Report { failure: Some(failure), ..report });
                    }
                };
                moves.push(visit.moves);
                report.checked += u64::from(visit.asked);
                report.dead_ends += u64::from(visit.is_dead_end);
                longest = longest.max(visit.plies);
            }
            judge.options.advance((report.checked - before) as usize);
        }
        frontier.advance(&moves)?;
    }

    let start = judge.reference.map(|reference| reference.value(&Position::START)).transpose()?;
    let cause = match (start, judge.file.in_place().and_then(Table::longest)) {
        (Some(right), _) if !right.agrees_with(claim) => {
            Some(format!("the table claims {claim}; it is {right}"))
        }
        // Every score counts from it.
        (_, Some(claimed)) if side.is_none() && claimed != longest => Some(format!(
            "the table claims that the longest distance is {claimed}; it is {longest}"
        )),
        _ => None,
    };
    Ok(Report { failure: cause.map(|cause| Failure::after(judge.file, &[], cause)), ..report })
}

impl Walk<'_> {
    fn visit(&self, position: &Position, ply: usize) -> Result<Visit, Fault> {
        let (judge, game) = (self.judge, self.judge.file.rules().game());
        let (status, every_move) =
            (game.status(position), Visit { moves: Cells(!0), ..Visit::default() });
        // A lifted mark is half a position: it is asked about, and not counted.
        let whole = !game.is_mid_turn(position);
        let counted = |asked: u16| asked * u16::from(whole);
        let Some(promise) = self.promise else {
            let Status::Turn(_) = status else { return Ok(every_move) };
            let value = judge.file.in_place().and_then(|table| table.value(position).ok());
            let plies = value.filter(|_| whole).and_then(Value::plies).unwrap_or(0);
            return Ok(Visit { asked: counted(judge.examine(position)?.1), plies, ..every_move });
        };
        let keep = |status| match promise.breach(status, ply) {
            Some(cause) => Err(Fault::Wrong { symmetry: 0, cause }),
            None => Ok(()),
        };
        keep(status)?;
        match status {
            _ if promise.is_empty() => Ok(Visit::default()),
            // With marks of both sides on every line, the rules alone make every way to go on a draw.
            Status::Turn(_) if !judge.full && dead_cells(game, position) == game.cells().0 => {
                keep(Status::Drawn).map(|()| Visit { is_dead_end: true, ..Visit::default() })
            }
            Status::Turn(turn) if turn == promise.side => {
                let (moves, asked) = judge.examine(position)?;
                Ok(Visit { moves, asked: counted(asked), ..Visit::default() })
            }
            _ => Ok(Visit { moves: self.open_replies(position), ..Visit::default() }),
        }
    }

    /// The other side's moves, but for those that a table of the outcome answers by winning at once.
    /// Those are most of its walk, and it is quicker to ask than to keep them.
    fn open_replies(&self, position: &Position) -> Cells {
        let Some(table) = self.judge.file.in_place().filter(|table| table.strategy().is_some())
        else {
            return Cells(!0);
        };
        let is_won = |next: &Position| {
            let wins = table.game().wins(next);
            !wins.is_empty() && table.unguarded_move(next).is_some_and(|cell| wins.contains(cell))
        };
        table
            .game()
            .successors(position)
            .filter(|(_, next)| !is_won(next))
            .map(|(cell, _)| cell)
            .collect()
    }
}

/// The value that a table gives to the start.
fn claim(file: &TableFile) -> Result<Verdict> {
    match file.in_place().map(Table::claim) {
        Some((outcome, plies)) => Ok(Verdict::new(outcome, plies)),
        None => file.value(&Position::START),
    }
}
