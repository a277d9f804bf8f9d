//! Samples training positions while the model is too poor for a full traversal, by following a
//! pseudo-random subset of the opponent's replies.

use oxo_player::table::Hash;
use oxo_player::{Cell, Position};
use rayon::prelude::*;

use super::context::{Context, TableQuery};

/// How many positions are kept at the first move, where the solver is slowest, and at most.
const MIN_WIDTH: usize = 16;
const MAX_WIDTH: usize = 1 << 15;

/// The sampled positions, each with a move that achieves the goal, and a high estimate of how many
/// positions a full traversal would visit.
pub(super) fn sample_games(context: &Context<'_>) -> (Vec<(Position, Cell)>, usize) {
    let (mut step, mut width) = (context.first_queries(), MIN_WIDTH);
    let growth = context.oracle.sample_growth();
    let (mut visited, mut estimate, mut weight) = (Vec::new(), 0.0, 1.0);
    while !step.is_empty() {
        step.sort_by_cached_key(|query| Hash::WIDE.digest(&query.0));
        step.dedup_by_key(|query| query.0);
        let found = step.len();
        step.truncate(width);
        estimate += found as f64 * weight;
        weight *= found as f64 / step.len() as f64;

        let play = |&(_, position): &TableQuery| {
            (position, context.oracle.sample_move(context, &position))
        };
        let played: Vec<_> = step.par_iter().with_max_len(1).map(play).collect();
        context.options.advance(played.len());
        let next = played.par_iter().flat_map_iter(|(at, cell)| context.queries_after(at, *cell));
        (step, width) = (next.collect(), MAX_WIDTH.min(growth * width));
        visited.extend(played);
    }
    (visited, estimate as usize)
}
