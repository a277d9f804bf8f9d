//! Training examples: for each move of a position, the model's inputs and a reward.

use oxo_player::table::CandidateMoves;
use oxo_player::{Cell, Position};
use rayon::prelude::*;

use super::context::Context;
use crate::rules::size::keep_walk_to_limit;
use crate::support::error::Result;

/// The approximate memory for one training position, including its share of the graph.
const EXAMPLE_BYTES: usize = 1_200;

pub(super) struct TrainingExample {
    /// Every move's inputs, one after another.
    inputs: Vec<u16>,
    /// Where each move's inputs end, and its reward: 0 if it fails, and 1 for the best.
    moves: Vec<(usize, f32)>,
}

impl TrainingExample {
    /// An example for a model of `rows` rows, unless all the moves have the full reward.
    pub fn new(
        context: &Context<'_>,
        position: &Position,
        rows: usize,
        rewards: impl Iterator<Item = (Cell, f32)>,
    ) -> Option<TrainingExample> {
        let mut example = TrainingExample { inputs: Vec::new(), moves: Vec::new() };
        for (cell, reward) in rewards {
            let mut emit = |input| example.inputs.push((input % rows) as u16);
            context.model.network.encoder.encode(context.game(), position, cell, &mut emit);
            example.moves.push((example.inputs.len(), reward));
        }
        example.inputs.shrink_to_fit();
        example.moves.iter().any(|&(_, reward)| reward < 1.0).then_some(example)
    }

    pub fn moves(&self) -> impl Iterator<Item = (&[u16], f32)> {
        self.moves.iter().scan(0, |start, &(end, reward)| {
            Some((&self.inputs[std::mem::replace(start, end)..end], reward))
        })
    }
}

/// Fails if this many examples would exceed the limit on memory.
pub(super) fn check_memory(context: &Context<'_>, examples: usize) -> Result<()> {
    keep_walk_to_limit(context.solver.rules(), examples * EXAMPLE_BYTES, context.options)
}

/// Turns a strategy's positions into examples with the oracle's rewards. With `favour_played`, the
/// move that was played gets the highest reward. Fails as [`check_memory`] does.
pub(super) fn label(
    context: &Context<'_>,
    walk: &[(Position, Cell)],
    rows: usize,
    favour_played: bool,
) -> Result<Vec<TrainingExample>> {
    check_memory(context, walk.len())?;
    let example = |&(position, played): &(Position, Cell)| {
        context.options.advance(1);
        let candidates = CandidateMoves::of(context.game(), &position);
        let cells = context.oracle.competing_moves(candidates, played);
        let rewards =
            Vec::from_iter(cells.map(|cell| context.oracle.reward(context, &position, cell)));
        let best = rewards.iter().copied().fold(f32::MIN_POSITIVE, f32::max);
        let scaled = cells.zip(rewards).map(|(cell, reward)| {
            let is_favoured = cell == played && (favour_played || reward == 0.0);
            (cell, if is_favoured { 1.0 } else { reward / best })
        });
        TrainingExample::new(context, &position, rows, scaled)
    };
    let skipped = if rows == 0 { walk.len() } else { context.oracle.unlabelled(walk.len()) };
    Ok(walk[skipped..].par_iter().with_max_len(8).filter_map(example).collect())
}
