//! Training examples: for each move of a position, the model's inputs and the oracle's reward.

use oxo_player::table::CandidateMoves;
use oxo_player::{Cell, Position};
use rayon::prelude::*;

use super::context::Context;

pub(super) struct TrainingExample {
    /// Every move's inputs, one after another.
    inputs: Vec<u16>,
    /// Where each move's inputs end, and its reward: 0 if it fails, and 1 for the best.
    moves: Vec<(usize, f32)>,
}

impl TrainingExample {
    pub fn moves(&self) -> impl Iterator<Item = (&[u16], f32)> {
        self.moves.iter().scan(0, |start, &(end, reward)| {
            Some((&self.inputs[std::mem::replace(start, end)..end], reward))
        })
    }
}

/// Turns positions into examples for a model of `rows` rows. With `favour_played`, the move that
/// was played gets the highest reward. Positions whose moves are all equally good are dropped.
pub(super) fn label(
    context: &Context<'_>,
    walk: &[(Position, Cell)],
    rows: usize,
    favour_played: bool,
) -> Vec<TrainingExample> {
    let example = |&(position, played): &(Position, Cell)| {
        context.options.advance(1);
        let candidates = CandidateMoves::of(context.game(), &position);
        let cells = context.oracle.competing_moves(candidates, played);
        let rewards =
            Vec::from_iter(cells.map(|cell| context.oracle.reward(context, &position, cell)));
        let best = rewards.iter().copied().fold(f32::MIN_POSITIVE, f32::max);
        let mut example = TrainingExample { inputs: Vec::new(), moves: Vec::new() };
        for (cell, reward) in cells.zip(rewards) {
            let mut emit = |input| example.inputs.push((input % rows) as u16);
            context.model.network.encoder.encode(context.game(), &position, cell, &mut emit);
            let reward = if cell == played && (favour_played || reward == 0.0) {
                1.0
            } else {
                reward / best
            };
            example.moves.push((example.inputs.len(), reward));
        }
        example.inputs.shrink_to_fit();
        example.moves.iter().any(|&(_, reward)| reward < 1.0).then_some(example)
    };
    let opening = context.oracle.unlabelled(walk.len());
    walk[opening..].par_iter().with_max_len(8).filter_map(example).collect()
}
