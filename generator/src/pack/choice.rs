//! A position in which the player consults the table, cached so that other weights can be tried on
//! it.

use oxo_player::table::{FEATURES, Features, Key, Plan};
use oxo_player::{Cell, Position, Value};

use super::exceptions::Entry;
use super::strategy::{Strategist, Weights};

pub(super) struct Choice {
    pub key: Key,
    position: Position,
    value: Value,
    /// In the order that breaks ties.
    candidates: Box<[Candidate]>,
}

struct Candidate {
    cell: Cell,
    features: [u8; FEATURES],
    /// The solver is asked only when this is needed, and only once.
    is_best: Option<bool>,
}

impl Choice {
    /// Returns `None` if the player's move here is the same under any weights.
    pub fn new(strategist: &Strategist<'_>, position: &Position) -> Option<Choice> {
        let game = strategist.rules.game();
        let Plan::Choose(cells) = Plan::new(game, position, &[]) else { return None };
        if cells.certain || cells.remaining.len() < 2 {
            return None;
        }
        let (key, mut candidates) = (cells.view.key, Vec::with_capacity(cells.remaining.len()));
        for cell in cells.remaining {
            let features = Features::of(game, position, cell);
            if features.wins_by_fork(game) {
                return None;
            }
            candidates.push(Candidate { cell, features: features.counts, is_best: None });
        }
        candidates.sort_unstable_by_key(|each| game.image(cells.view.frame, each.cell));
        let value = strategist.oracle.value(position);
        Some(Choice { key, position: *position, value, candidates: candidates.into() })
    }

    /// The first best move in the order of these weights, and what the table must store to pick it.
    pub fn decide(&mut self, strategist: &Strategist<'_>, weights: &Weights) -> (Cell, Entry) {
        // A priority is a score, above six bits that put the earlier of two equal candidates first.
        let priority = |(place, each): (usize, &Candidate)| {
            Features { counts: each.features, forks: false }.score(weights) << 6
                | (63 - place as i32)
        };
        let (mut rank, mut rejected) = (0, i32::MAX);
        loop {
            let priorities = self.candidates.iter().enumerate().map(priority);
            let next = priorities.map(|each| if each < rejected { each } else { i32::MIN });
            rejected = next.fold(i32::MIN, i32::max);
            let place = 63 - (rejected & 63) as usize;
            let is_last = usize::from(rank) + 1 == self.candidates.len();
            if is_last || self.is_best(strategist, place) {
                return (self.candidates[place].cell, Entry::of_rank(self.key, rank, is_last));
            }
            rank += 1;
        }
    }

    /// Asks the solver about every candidate.
    pub fn judge_all(&mut self, strategist: &Strategist<'_>) {
        let is_open = self.candidates.iter().all(|each| each.is_best != Some(false))
            && self.candidates.iter().any(|each| each.is_best.is_none());
        if is_open && strategist.oracle.is_any_move_best(&self.position, self.value) {
            self.candidates.iter_mut().for_each(|each| each.is_best = Some(true));
        }
        for place in 0..self.candidates.len() {
            self.is_best(strategist, place);
        }
    }

    /// Each candidate's features, and whether it is known to be best.
    pub fn judged(&self) -> impl Iterator<Item = ([u8; FEATURES], bool)> {
        self.candidates.iter().map(|each| (each.features, each.is_best == Some(true)))
    }

    pub fn bytes(&self) -> usize {
        size_of::<Choice>() + size_of_val(&*self.candidates)
    }

    fn is_best(&mut self, strategist: &Strategist<'_>, place: usize) -> bool {
        let Candidate { cell, is_best, .. } = &mut self.candidates[place];
        *is_best.get_or_insert_with(|| strategist.oracle.keeps(&self.position, self.value, *cell))
    }
}
