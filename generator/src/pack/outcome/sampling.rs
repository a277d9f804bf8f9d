//! Finds positions to learn from while the model is too poor for a whole walk: it follows a random
//! part of the other side's replies.

use oxo_player::table::Hash;
use oxo_player::{Cell, Position};
use rayon::prelude::*;

use super::context::{Context, TableQuery};

/// How many positions go on at the first step, where the solver is slowest, and at most.
const LEAST_WIDTH: usize = 16;
const WIDTH: usize = 1 << 15;

/// The positions met, each with a move that achieves the goal, and an upper estimate of how many a
/// whole walk would meet.
pub(super) fn survey(guide: &Context<'_>) -> (Vec<(Position, Cell)>, usize) {
    let (mut step, mut width) = (guide.first_questions(), LEAST_WIDTH);
    // An attack's games are short and wide.
    let growth = if guide.attack.is_some() { 4 } else { 2 };
    let (mut met, mut estimate, mut thinning) = (Vec::new(), 0.0, 1.0);
    while !step.is_empty() {
        step.sort_by_cached_key(|question| Hash::WIDE.digest(&question.0));
        step.dedup_by_key(|question| question.0);
        let found = step.len();
        step.truncate(width);
        estimate += found as f64 * thinning;
        thinning *= found as f64 / step.len() as f64;

        let play = |&(_, position): &TableQuery| (position, choose(guide, &position));
        let played: Vec<_> = step.par_iter().with_max_len(1).map(play).collect();
        guide.options.advance(played.len());
        let next = played.par_iter().flat_map_iter(|(at, cell)| guide.questions_after(at, *cell));
        (step, width) = (next.collect(), WIDTH.min(growth * width));
        met.extend(played);
    }
    (met, estimate as usize)
}

fn choose(guide: &Context<'_>, position: &Position) -> Cell {
    if guide.attack.is_some() || !guide.model.network.rows.is_empty() {
        return guide.first_achieving(position).0;
    }
    let mut moves = guide.solver.promising_moves(position).into_iter();
    moves.find(|&cell| guide.achieves(position, cell, 0)).expect("the goal can be forced")
}
