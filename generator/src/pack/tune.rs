//! Fits the predictor's weights to a game, so that fewer moves need correcting.
//!
//! The search uses integers and a fixed seed only, so every machine finds the same weights.

use oxo_player::table::{FEATURES, Features, Plan};
use rayon::prelude::*;
use rustc_hash::FxHashMap;

use super::strategy::{Decision, Strategist};
use crate::support::random::Random;

/// Signed bytes, as a table stores them.
pub(super) type Weights = [u8; FEATURES];

/// Favours the lines that are nearest to completion, and one's own a little more.
pub(super) const FIRST_GUESS: Weights = [0, 0, 0, 0, 96, 64, 24, 16, 6, 4, 2, 1];

/// About how many of the positions that are predicted well stand in for them all.
const SAMPLE_SIZE: usize = 200_000;

const STEPS: usize = 600;

/// What is to choose from in a position, or in several that look alike.
#[derive(PartialEq, Eq, Hash)]
struct Example {
    /// Each candidate's features and whether it is best, in the order that breaks ties.
    candidates: Vec<([u8; FEATURES], bool)>,
}

impl Example {
    fn new(strategist: &Strategist<'_>, decision: &Decision) -> Option<Example> {
        let (game, position) = (strategist.rules.game(), &decision.position);
        let Plan::Choose(cells) = Plan::new(game, position, &[]) else { return None };
        let candidates: Vec<_> = cells
            .map(|cell| {
                let best = strategist.oracle.keeps(position, decision.value, cell);
                (Features::of(game, position, cell).counts, best)
            })
            .collect();
        candidates.iter().any(|&(_, best)| !best).then_some(Example { candidates })
    }

    fn is_mispredicted(&self, weights: &Weights) -> bool {
        let (mut highest, mut right) = (i32::MIN, false);
        for &(counts, best) in &self.candidates {
            let score = Features { counts, forks: false }.score(weights);
            (highest, right) = if score > highest { (score, best) } else { (highest, right) };
        }
        !right
    }
}

pub(super) struct Tuner {
    /// With how many positions each stands for.
    examples: Vec<(Example, usize)>,
    random: Random,
}

impl Tuner {
    /// Learns from the decisions that some weights led to.
    pub fn new(strategist: &Strategist<'_>, decisions: &[Decision], seed: u64) -> Tuner {
        let stride = decisions.len().div_ceil(SAMPLE_SIZE).max(1);
        let sample = decisions.par_iter().enumerate().filter_map(|(index, decision)| {
            let stands_for = match decision.entry.exceptional {
                true => 1,
                false if index % stride == seed as usize % stride => stride,
                false => return None,
            };
            Some((Example::new(strategist, decision)?, stands_for))
        });
        let mut examples = FxHashMap::<Example, usize>::default();
        for (example, stands_for) in sample.collect::<Vec<_>>() {
            *examples.entry(example).or_default() += stands_for;
        }
        Tuner { examples: examples.into_iter().collect(), random: Random::new(seed) }
    }

    /// Weights near these that make no more mistakes on the examples.
    pub fn propose(&mut self, start: Weights) -> Weights {
        let (mut best, mut fewest) = (start, self.mistakes(&start));
        for _ in 0..STEPS >> (self.random.next() % 6) {
            let mut trial = best;
            for _ in 0..=self.random.next() % 3 {
                let weight = &mut trial[self.random.next() as usize % FEATURES];
                let reach = 1 << (self.random.next() % 6);
                let change = (self.random.next() % (2 * reach + 1)) as i8 - reach as i8;
                *weight = (*weight as i8).saturating_add(change) as u8;
            }
            let count = self.mistakes(&trial);
            // Taking ties lets the search drift across level ground.
            if count <= fewest {
                (best, fewest) = (trial, count);
            }
        }
        best
    }

    fn mistakes(&self, weights: &Weights) -> usize {
        let examples = self.examples.par_iter().with_min_len(256);
        examples.filter(|(example, _)| example.is_mispredicted(weights)).map(|e| e.1).sum()
    }
}
