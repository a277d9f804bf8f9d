//! Fits the predictor's weights to a game, so that fewer moves need correcting.
//!
//! The search uses integers and a fixed seed only, so every machine finds the same weights.

use std::ops::Range;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use oxo_player::table::{FEATURES, Features};
use rayon::prelude::*;
use rustc_hash::FxHashMap;

use super::strategy::Weights;
use super::strategy_graph::{Decision, StrategyGraph};
use crate::support::random::Random;

/// Favours the lines that are nearest to completion, and one's own a little more.
pub(super) const FIRST_GUESS: Weights = [0, 0, 0, 0, 96, 64, 24, 16, 6, 4, 2, 1];

/// About how many of the correctly predicted positions are sampled to represent them all.
const SAMPLE_SIZE: usize = 200_000;

const STEPS: usize = 600;

const EXAMPLES_PER_TASK: usize = 512;

/// The number of a cell's features, and whether playing there is best.
type Candidate = (u32, bool);

/// What there is to choose from in a position, or in several that look alike.
struct Example {
    /// Its part of [`Tuner::candidates`].
    candidates: Range<u32>,
    /// How many positions it stands for.
    count: usize,
}

pub(super) struct Tuner {
    /// Few cells differ in their features, so each kind is scored once for all examples.
    features: Vec<[u8; FEATURES]>,
    examples: Vec<Example>,
    /// The examples' candidates, each example's in the order that breaks ties.
    candidates: Vec<Candidate>,
    random: Random,
}

impl Tuner {
    /// Takes a sample of the decisions that these weights led to.
    pub fn new(
        graph: &mut StrategyGraph<'_>,
        weights: &Weights,
        decisions: &[Decision],
        seed: u64,
    ) -> Tuner {
        let stride = decisions.len().div_ceil(SAMPLE_SIZE).max(1);
        let drawn = decisions.iter().enumerate().filter_map(|(index, &decision)| {
            let is_drawn = index % stride == seed as usize % stride;
            let stands_for = decision.entry.exceptional.then_some(1);
            Some((decision, stands_for.or(is_drawn.then_some(stride))?))
        });
        let (drawn, counts): (Vec<_>, Vec<_>) = drawn.unzip();

        let (mut features, mut numbers) = (Vec::new(), FxHashMap::default());
        let mut examples = FxHashMap::<Vec<Candidate>, usize>::default();
        for (choice, count) in graph.judged(&drawn).into_iter().zip(counts) {
            if choice.judged().all(|(_, is_best)| is_best) {
                continue;
            }
            let mut candidates = Vec::<Candidate>::with_capacity(16);
            for (counts, is_best) in choice.judged() {
                let number = *numbers.entry(counts).or_insert_with(|| {
                    features.push(counts);
                    features.len() as u32 - 1
                });
                // A candidate never beats an earlier one with the same features.
                if candidates.iter().all(|&(earlier, _)| earlier != number) {
                    candidates.push((number, is_best));
                }
            }
            if candidates.iter().any(|&(_, is_best)| !is_best) {
                *examples.entry(candidates).or_default() += count;
            }
        }
        let mut tuner = Tuner {
            features,
            examples: Vec::new(),
            candidates: Vec::new(),
            random: Random::new(seed),
        };
        // The examples that are wrong or nearly so come first, so that bad weights soon show.
        // Neighbours of one length make the loop over their candidates predictable.
        let (scores, mut examples) = (tuner.scores(weights), Vec::from_iter(examples));
        examples.sort_by_cached_key(|(candidates, _)| {
            (margin(candidates, &scores).max(0).checked_ilog2(), candidates.len())
        });
        for (candidates, count) in examples {
            let start = tuner.candidates.len() as u32;
            tuner.candidates.extend(candidates);
            tuner
                .examples
                .push(Example { candidates: start..tuner.candidates.len() as u32, count });
        }
        tuner
    }

    /// Weights near these that make no more mistakes on the examples.
    pub fn propose(&mut self, start: Weights) -> Weights {
        let (mut best, mut fewest) = (start, self.mistakes(&start, usize::MAX));
        for _ in 0..STEPS >> (self.random.next() % 6) {
            let mut trial = best;
            for _ in 0..=self.random.next() % 3 {
                let weight = &mut trial[self.random.next() as usize % FEATURES];
                let reach = 1 << (self.random.next() % 6);
                let change = (self.random.next() % (2 * reach + 1)) as i8 - reach as i8;
                *weight = (*weight as i8).saturating_add(change) as u8;
            }
            let count = self.mistakes(&trial, fewest);
            // Accepting ties lets the search cross plateaus.
            if count <= fewest {
                (best, fewest) = (trial, count);
            }
        }
        best
    }

    fn scores(&self, weights: &Weights) -> Vec<i32> {
        let score = |&counts| Features { counts, forks: false }.score(weights);
        self.features.iter().map(score).collect()
    }

    /// How many positions these weights get wrong. The count stops somewhere above `limit`.
    fn mistakes(&self, weights: &Weights, limit: usize) -> usize {
        let (scores, total) = (self.scores(weights), AtomicUsize::new(0));
        self.examples.par_chunks(EXAMPLES_PER_TASK).all(|examples| {
            let wrong = examples.iter().filter(|Example { candidates, .. }| {
                !is_predicted(
                    &self.candidates[candidates.start as usize..candidates.end as usize],
                    &scores,
                )
            });
            let count = wrong.map(|example| example.count).sum();
            total.fetch_add(count, Relaxed) + count <= limit
        });
        total.into_inner()
    }
}

fn is_predicted(candidates: &[Candidate], scores: &[i32]) -> bool {
    let (mut highest, mut right) = (i32::MIN, false);
    for &(features, is_best) in candidates {
        let score = scores[features as usize];
        (highest, right) = if score > highest { (score, is_best) } else { (highest, right) };
    }
    right
}

/// By how much the highest score of a best move exceeds that of any other.
fn margin(candidates: &[Candidate], scores: &[i32]) -> i32 {
    let highest = |wanted: bool| {
        let candidates = candidates.iter().filter(|&&(_, is_best)| is_best == wanted);
        candidates.map(|&(features, _)| scores[features as usize]).max().unwrap_or(i32::MIN)
    };
    highest(true).saturating_sub(highest(false))
}
