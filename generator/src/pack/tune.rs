//! Fits the predictor's weights to a game, so that fewer moves need correcting.
//!
//! The search uses integers and a fixed seed only, so every machine finds the same weights.

use std::hash::Hash;

use oxo_player::table::{FEATURES, Features, Key, Plan};
use rayon::prelude::*;
use rustc_hash::FxHashMap;

use super::exceptions::Entry;
use super::strategy::{Decision, POSITIONS_A_BATCH, Strategist};
use crate::support::random::Random;

/// Signed bytes, as a table stores them.
pub(super) type Weights = [u8; FEATURES];

/// Favours the lines that are nearest to completion, and one's own a little more.
pub(super) const FIRST_GUESS: Weights = [0, 0, 0, 0, 96, 64, 24, 16, 6, 4, 2, 1];

/// About how many of the positions that are predicted well stand in for them all.
const SAMPLE_SIZE: usize = 200_000;

const STEPS: usize = 600;

/// What is to choose from in a position, or in several that look alike: the number of each
/// candidate's features, and whether it is best, in the order that breaks ties.
type Example = Vec<(usize, bool)>;

pub(super) struct Tuner<'a> {
    strategist: &'a Strategist<'a>,
    /// Few cells differ in their features, so each kind is scored once for all examples.
    features: Numbered<[u8; FEATURES]>,
    examples: Numbered<Example>,
    /// The example of each position that has been studied. One whose moves are all best has none.
    studied: FxHashMap<Key, Option<usize>>,
    /// The examples to fit, with how many positions each stands for.
    sample: Vec<(Example, usize)>,
    random: Random,
}

impl<'a> Tuner<'a> {
    pub fn new(strategist: &'a Strategist<'a>) -> Self {
        let (features, examples, studied, sample) = Default::default();
        Tuner { strategist, features, examples, studied, sample, random: Random::new(0) }
    }

    /// Takes a new sample of the decisions that some weights led to.
    pub fn learn(&mut self, decisions: &[Decision], seed: u64) {
        let stride = decisions.len().div_ceil(SAMPLE_SIZE).max(1);
        let drawn = decisions.iter().enumerate().filter_map(|(index, decision)| {
            let is_drawn = index % stride == seed as usize % stride;
            let stands_for = decision.entry.exceptional.then_some(1);
            Some((decision, stands_for.or(is_drawn.then_some(stride))?))
        });
        self.study(drawn.clone().map(|each| each.0));
        let mut counts = vec![0; self.examples.items.len()];
        for (decision, stands_for) in drawn {
            if let Some(example) = self.studied[&decision.entry.key] {
                counts[example] += stands_for;
            }
        }
        let counted = self.examples.items.iter().zip(counts).filter(|each| each.1 > 0);
        self.sample = counted.map(|(example, count)| (example.clone(), count)).collect();
        self.random = Random::new(seed);
    }

    /// What other weights would decide in the same positions.
    pub fn foresee(&mut self, decisions: &[Decision], weights: &Weights) -> Vec<Decision> {
        self.study(decisions.iter());
        let scores = self.scores(weights);
        let revised = decisions.par_iter().map(|&decision| {
            let key = decision.entry.key;
            let Some(example) = self.studied[&key] else { return decision };
            let example = &self.examples.items[example];
            let rank = rank_of_best(example, &scores);
            Decision {
                entry: Entry::of_rank(key, rank as _, rank + 1 == example.len()),
                ..decision
            }
        });
        revised.collect()
    }

    fn study<'d>(&mut self, decisions: impl Iterator<Item = &'d Decision>) {
        let Strategist { rules, oracle, .. } = self.strategist;
        let new = Vec::from_iter(decisions.filter(|d| !self.studied.contains_key(&d.entry.key)));
        let candidates = |Decision { position, value, .. }: &Decision| {
            let Plan::Choose(cells) = Plan::new(rules.game(), position, &[]) else { return vec![] };
            let features = |cell| Features::of(rules.game(), position, cell).counts;
            cells.map(|cell| (features(cell), oracle.keeps(position, *value, cell))).collect()
        };
        let judge = |batch: &[&Decision]| -> Vec<_> {
            batch.par_iter().map(|decision| candidates(decision)).collect()
        };
        for (decision, candidates) in new.iter().zip(new.chunks(POSITIONS_A_BATCH).flat_map(judge))
        {
            let example = candidates.iter().any(|&(_, best)| !best).then(|| {
                let numbered = candidates.iter().map(|&(f, best)| (self.features.number(f), best));
                self.examples.number(numbered.collect())
            });
            self.studied.insert(decision.entry.key, example);
        }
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

    fn scores(&self, weights: &Weights) -> Vec<i32> {
        let score = |&counts| Features { counts, forks: false }.score(weights);
        self.features.items.iter().map(score).collect()
    }

    fn mistakes(&self, weights: &Weights) -> usize {
        let (scores, sample) = (self.scores(weights), self.sample.par_iter().with_min_len(1024));
        sample.filter(|(example, _)| is_mispredicted(example, &scores)).map(|each| each.1).sum()
    }
}

fn is_mispredicted(example: &Example, scores: &[i32]) -> bool {
    let (mut highest, mut right) = (i32::MIN, false);
    for &(features, best) in example {
        let score = scores[features];
        (highest, right) = if score > highest { (score, best) } else { (highest, right) };
    }
    !right
}

/// How many candidates come before the first best one.
fn rank_of_best(example: &Example, scores: &[i32]) -> usize {
    let priority = |place: usize| (scores[example[place].0], std::cmp::Reverse(place));
    let best = (0..example.len()).filter(|&place| example[place].1).map(priority).max();
    (0..example.len()).filter(|&place| Some(priority(place)) > best).count()
}

/// Gives each distinct item a number.
#[derive(Default)]
struct Numbered<T> {
    items: Vec<T>,
    numbers: FxHashMap<T, usize>,
}

impl<T: Clone + Eq + Hash> Numbered<T> {
    fn number(&mut self, item: T) -> usize {
        *self.numbers.entry(item).or_insert_with_key(|item| {
            self.items.push(item.clone());
            self.items.len() - 1
        })
    }
}
