//! Traverses every position in a table's scope.

use oxo_player::table::dead_cells;
use oxo_player::{Cells, Position, Side, Status, Table, Value};
use rayon::prelude::*;

use super::checker::{Checker, Fault};
use super::guarantee::GuaranteeCheck;
use super::report::{Failure, Report};
use crate::open::table_file::TableFile;
use crate::rules::frontier::Frontier;
use crate::solve::verdict::Verdict;
use crate::support::error::Result;

const POSITIONS_PER_BATCH: usize = 1 << 14;

/// What the traversal found in one position.
#[derive(Default)]
struct Visit {
    /// The moves to follow.
    moves: Cells,
    /// How many of the position's symmetric images were looked up.
    asked: u16,
    is_dead_end: bool,
    /// The distance that a value table gives the position.
    plies: u16,
}

struct Traversal<'a> {
    checker: &'a Checker<'a>,
    /// What the table must achieve for the side that it plays, if it plays one.
    guarantee: Option<GuaranteeCheck>,
}

/// With a side, the table plays that side against every reply and must meet its guarantee. Without
/// one, every move is followed and every position is looked up. Fails if memory runs out, or a block
/// is damaged.
pub(super) fn check(checker: &Checker<'_>, side: Option<Side>) -> Result<Report> {
    let claim = claim(checker.file)?;
    let traversal =
        Traversal { checker, guarantee: side.map(|side| GuaranteeCheck::new(side, claim)) };
    let mut frontier = Frontier::new(checker.file.rules(), checker.geometry, checker.options);
    if traversal.guarantee.is_some_and(GuaranteeCheck::is_win) {
        frontier = frontier.with_repeats();
    }

    let (mut report, mut longest) = (Report::blank(true), 0);
    while !frontier.positions.is_empty() {
        let (mut moves, ply) = (Vec::with_capacity(frontier.positions.len()), frontier.ply);
        for batch in frontier.positions.chunks(POSITIONS_PER_BATCH) {
            let before = report.checked;
            for visit in batch.par_iter().map(|p| traversal.visit(p, ply)).collect::<Vec<_>>() {
                let visit = match visit {
                    Ok(visit) => visit,
                    Err(fault) => {
                        let failure = checker.locate(fault, &frontier.moves_to(moves.len()))?;
                        return Ok(Report { failure: Some(failure), ..report });
                    }
                };
                moves.push(visit.moves);
                report.checked += u64::from(visit.asked);
                report.dead_ends += u64::from(visit.is_dead_end);
                longest = longest.max(visit.plies);
            }
            checker.options.advance((report.checked - before) as usize);
        }
        frontier.advance(&moves)?;
    }

    let start = checker.reference.map(|reference| reference.value(&Position::START)).transpose()?;
    let cause = match (start, checker.file.in_place().and_then(Table::longest)) {
        (Some(right), _) if !right.agrees_with(claim) => {
            Some(format!("the table claims {claim}; it is {right}"))
        }
        // Scores are computed from the longest distance.
        (_, Some(claimed)) if side.is_none() && claimed != longest => Some(format!(
            "the table claims that the longest distance is {claimed}; it is {longest}"
        )),
        _ => None,
    };
    Ok(Report { failure: cause.map(|cause| Failure::after(checker.file, &[], cause)), ..report })
}

impl Traversal<'_> {
    fn visit(&self, position: &Position, ply: usize) -> Result<Visit, Fault> {
        let (checker, game) = (self.checker, self.checker.file.rules().game());
        let (status, every_move) =
            (game.status(position), Visit { moves: Cells(!0), ..Visit::default() });
        // A position with a lifted mark is checked, but not counted.
        let whole = !game.is_mid_turn(position);
        let counted = |asked: u16| asked * u16::from(whole);
        let Some(guarantee) = self.guarantee else {
            let Status::Turn(_) = status else { return Ok(every_move) };
            let value = checker.file.in_place().and_then(|table| table.value(position).ok());
            let plies = value.filter(|_| whole).and_then(Value::plies).unwrap_or(0);
            return Ok(Visit { asked: counted(checker.examine(position)?.1), plies, ..every_move });
        };
        let keep = |status| match guarantee.violation(status, ply) {
            Some(cause) => Err(Fault::Wrong { symmetry: 0, cause }),
            None => Ok(()),
        };
        keep(status)?;
        match status {
            _ if guarantee.is_vacuous() => Ok(Visit::default()),
            // With marks of both sides on every line, every continuation is a draw.
            Status::Turn(_) if !checker.full && dead_cells(game, position) == game.cells().0 => {
                keep(Status::Drawn).map(|()| Visit { is_dead_end: true, ..Visit::default() })
            }
            Status::Turn(turn) if turn == guarantee.side => {
                let (moves, asked) = checker.examine(position)?;
                Ok(Visit { moves, asked: counted(asked), ..Visit::default() })
            }
            _ => Ok(Visit { moves: self.open_replies(position), ..Visit::default() }),
        }
    }

    /// The opponent's moves, except those that an `outcome` table answers with an immediate win. Most
    /// replies are of that kind, and checking them here is quicker than storing them.
    fn open_replies(&self, position: &Position) -> Cells {
        let Some(table) = self.checker.file.in_place().filter(|table| table.strategy().is_some())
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

/// The value that a table claims for the starting position.
fn claim(file: &TableFile) -> Result<Verdict> {
    match file.in_place().map(Table::claim) {
        Some((outcome, plies)) => Ok(Verdict::new(outcome, plies)),
        None => file.value(&Position::START),
    }
}
