//! The interface that every forward search implements. `search/solver.rs` picks one for each game.

use std::sync::{Mutex, MutexGuard};

use oxo_player::{Cell, Position, Value};

use super::budget::Budget;
use crate::support::lock::lock;

/// A forward search of one game, which threads may share. The positions given to it are unfinished.
/// A result of `None` means that the budget ran out.
pub(super) trait LiveSearch: Send + Sync {
    /// The value for the side to move.
    fn value(&self, position: &Position, budget: &Budget) -> Option<Value>;

    /// Whether the move that led to `position` is worth at least `value` to the side that made it.
    fn concedes_no_more(&self, position: &Position, value: Value, budget: &Budget) -> Option<bool> {
        Some(self.value(position, budget)?.before_move() >= value)
    }

    /// How many nodes have been searched so far.
    fn searched(&self) -> u64;

    /// Sorts moves into the order in which this search tries them, if that order is worth following.
    fn order_moves(&self, _position: &Position, _moves: &mut [Cell]) {}

    /// Does any work that must be finished before several threads use the search.
    fn prepare(&self) {}
}

/// One instance of a single-threaded search for each thread of the pool.
pub(super) struct PerThread<T>(Vec<Mutex<T>>);

impl<T> PerThread<T> {
    pub fn new(make: impl Fn() -> T) -> Self {
        PerThread((0..rayon::current_num_threads()).map(|_| Mutex::new(make())).collect())
    }

    /// The calling thread's instance.
    pub fn current(&self) -> MutexGuard<'_, T> {
        lock(&self.0[rayon::current_thread_index().unwrap_or(0) % self.0.len()])
    }

    pub fn sum(&self, count: impl Fn(&T) -> u64) -> u64 {
        self.0.iter().map(|search| count(&lock(search))).sum()
    }
}
