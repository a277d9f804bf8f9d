//! Finds every game in which the opponent has made no mistake yet, and each first mistake.
//!
//! A mistake is a move that worsens the mover's outcome. The live solver judges every reply.

use oxo_player::rules::{masks, unfinished};
use oxo_player::table::CandidateMoves;
use oxo_player::{Cell, Outcome, Position, Value};
use rayon::prelude::*;
use rustc_hash::FxHashSet;

use super::context::Context;
use crate::rules::geometry::Geometry;
use crate::support::error::{Error, Result};
use crate::support::limits::MAX_OUTCOME_POSITIONS;

/// A position as its two sets of marks, which a checkpoint can hold.
type Marks = (u64, u64);

#[derive(Default, bincode::Encode, bincode::Decode)]
pub(super) struct CorrectPlay {
    /// The queries before any mistake, each with the table's move.
    moves: Vec<(Marks, u8)>,
    /// The positions after a first mistake that hands over a win, the earliest first.
    won: Vec<Marks>,
    /// The same, for a draw.
    drawn: Vec<Marks>,
}

impl CorrectPlay {
    /// The context's goal is the loss or draw that its side can force from the start. Fails if the
    /// positions exceed the limit.
    pub fn find(context: &Context<'_>) -> Result<CorrectPlay> {
        let (game, mut play) = (context.game(), CorrectPlay::default());
        // A key assumes that nobody has an immediate win, or passes one up as a winning opponent may.
        let geometry = Geometry::new(game);
        let identity = |position: &Position| {
            let has_key = context.goal == Outcome::Draw && game.blocks(position).is_empty();
            (has_key, if has_key { context.key(position) } else { geometry.class(position) })
        };
        let mut ply = vec![Position::START];
        while !ply.is_empty() {
            let mut next = Vec::new();
            if ply[0].turn() == context.side {
                let chosen: Vec<_> = ply.par_iter().map(|each| choose(context, each)).collect();
                for (position, (cell, is_query)) in ply.iter().zip(chosen) {
                    play.moves.extend(is_query.then(|| (masks(position), cell.0)));
                    next.extend(game.play(position, cell));
                }
            } else {
                let (replies, mut seen) =
                    (ply.iter().flat_map(|each| replies(context, each)), FxHashSet::default());
                let replies = Vec::from_iter(replies.filter(|each| seen.insert(identity(each))));
                let judge = |reply: &Position| outcome(context, reply);
                let outcomes: Vec<_> = replies.par_iter().with_max_len(1).map(judge).collect();
                for (reply, outcome) in replies.into_iter().zip(outcomes) {
                    match outcome {
                        _ if outcome == context.goal => next.push(reply),
                        Outcome::Win => play.won.push(masks(&reply)),
                        _ => play.drawn.push(masks(&reply)),
                    }
                }
            }
            context.options.advance(ply.len());
            ply = next.into_iter().filter(|each| game.finished_value(each).is_none()).collect();
            if play.moves.len() + play.won.len() > MAX_OUTCOME_POSITIONS {
                let (game, limit) = (context.solver.rules().to_string(), MAX_OUTCOME_POSITIONS);
                return Err(Error::StrategyTooLarge { game, limit, outcome_may_do: true });
            }
        }
        Ok(play)
    }

    pub fn moves(&self) -> impl Iterator<Item = (Position, Cell)> {
        self.moves.iter().map(|&((mover, other), cell)| (unfinished(mover, other), Cell(cell)))
    }

    /// The positions after the first mistakes that hand over this win or draw, the earliest first.
    pub fn mistakes(&self, outcome: Outcome) -> Vec<Position> {
        let marks = if outcome == Outcome::Win { &self.won } else { &self.drawn };
        marks.iter().map(|&(mover, other)| unfinished(mover, other)).collect()
    }
}

/// The table's move, and whether the player queries the table for it.
fn choose(context: &Context<'_>, position: &Position) -> (Cell, bool) {
    let mut list = CandidateMoves::of(context.game(), position);
    match context.goal {
        _ if list.moves.len() == 1 => (list.moves.next().expect("there is one"), false),
        Outcome::Loss => (hardest_to_answer(context, position, list), true),
        _ => (context.first_achieving(position).0, true),
    }
}

/// The move that leaves the opponent the fewest winning replies. A tie goes to the move on the most
/// lines, but a threat comes last, because anybody finds the block. Other ties go by the canonical
/// orientation, so that positions with one key get one move.
fn hardest_to_answer(context: &Context<'_>, position: &Position, list: CandidateMoves) -> Cell {
    let (game, mut cells) = (context.game(), Vec::from_iter(context.ranked_moves(position)));
    let lines_through = |cell| game.lines().filter(|line| line.contains(cell)).count();
    cells.sort_by_key(|&cell| (list.forcing.contains(cell), !lines_through(cell)));
    let (mut fewest, mut hardest) = (usize::MAX, cells[0]);
    for (cell, next) in
        cells.into_iter().flat_map(|cell| Some(cell).zip(game.play(position, cell).ok()))
    {
        let wins = |&cell: &Cell| context.solver.keeps(&next, context.solver.slowest_win(), cell);
        let count = game.legal_moves(&next).filter(wins).take(fewest).count();
        if count < fewest {
            (fewest, hardest) = (count, cell);
        }
        // Every move loses, so none leaves fewer.
        if fewest == 1 {
            break;
        }
    }
    hardest
}

/// The unfinished positions after the opponent's replies, except those that are won at once.
fn replies(context: &Context<'_>, position: &Position) -> impl Iterator<Item = Position> {
    let game = context.game();
    let is_open =
        |next: &Position| game.finished_value(next).is_none() && game.wins(next).is_empty();
    game.successors(position).map(|(_, next)| next).filter(is_open)
}

/// The outcome for the table's side, which is to move. It is no worse than the goal.
fn outcome(context: &Context<'_>, position: &Position) -> Outcome {
    let opponent_has = |value| {
        let found = context.solver.concedes_no_more(position, value, &Default::default());
        found.expect("no budget can run out")
    };
    if !opponent_has(Value::Draw) {
        Outcome::Win
    } else if context.goal == Outcome::Draw || !opponent_has(context.solver.slowest_win()) {
        Outcome::Draw
    } else {
        Outcome::Loss
    }
}
