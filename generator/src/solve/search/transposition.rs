//! One thread's transposition table for alpha-beta. Entries hold whole keys, so a hash collision
//! can't change a result.

use std::hash::BuildHasher;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use oxo_player::table::Key;
use rustc_hash::FxBuildHasher;

/// Bounds on how soon the attacker wins one position. Depths are in the search's own unit: moves or
/// plies.
#[derive(Clone, Copy, Default)]
struct Entry {
    key: Key,
    attacker_to_move: bool,
    /// The attacker can't win within this depth.
    safe_for: u8,
    /// The attacker wins within this depth. 0 means that no win is known.
    wins_in: u8,
    /// The logarithm of the work that went into the entry, or 0 for an empty one.
    effort: u8,
}

/// Two-tier replacement: the first entry keeps the costlier result, and the second is always
/// replaced.
type Bucket = [Entry; 2];

pub(super) struct TranspositionTable {
    buckets: Vec<Bucket>,
    stored: usize,
    /// The bytes that all the threads' tables may still take.
    budget: Arc<AtomicUsize>,
}

impl TranspositionTable {
    pub fn new(budget: Arc<AtomicUsize>) -> Self {
        TranspositionTable { buckets: vec![Bucket::default()], stored: 0, budget }
    }

    /// Whether the attacker wins within `moves`, if that is known.
    #[inline]
    pub fn probe(&self, key: Key, attacker_to_move: bool, moves: u8) -> Option<bool> {
        let bucket = &self.buckets[self.place(key)];
        let entry =
            bucket.iter().find(|e| e.key == key && e.attacker_to_move == attacker_to_move)?;
        if (1..=moves).contains(&entry.wins_in) {
            Some(true)
        } else {
            (moves <= entry.safe_for).then_some(false)
        }
    }

    pub fn store(&mut self, key: Key, attacker_to_move: bool, moves: u8, wins: bool, nodes: u64) {
        let (safe_for, wins_in) = if wins { (0, moves) } else { (moves, 0) };
        let effort = 1 + nodes.max(1).ilog2() as u8;
        self.insert(Entry { key, attacker_to_move, safe_for, wins_in, effort });
        self.stored += 1;
        if self.stored > self.buckets.len() {
            self.grow();
        }
    }

    #[inline]
    fn place(&self, key: Key) -> usize {
        FxBuildHasher.hash_one(key) as usize & (self.buckets.len() - 1)
    }

    fn insert(&mut self, new: Entry) {
        let place = self.place(new.key);
        let bucket = &mut self.buckets[place];
        let same = |e: &&mut Entry| e.key == new.key && e.attacker_to_move == new.attacker_to_move;
        if let Some(old) = bucket.iter_mut().find(same) {
            // A search runs only between the known bounds, so its result is the tighter one.
            old.safe_for = old.safe_for.max(new.safe_for);
            old.wins_in = if new.wins_in == 0 { old.wins_in } else { new.wins_in };
            old.effort = old.effort.max(new.effort);
        } else if new.effort >= bucket[0].effort {
            *bucket = [new, bucket[0]];
        } else {
            bucket[1] = new;
        }
    }

    /// Doubles the table, if the budget and the system allow. Starting small keeps a short search
    /// in the CPU's cache.
    fn grow(&mut self) {
        self.stored = 0;
        let (count, bytes) = (self.buckets.len(), size_of_val(self.buckets.as_slice()));
        let claim = |left: usize| left.checked_sub(2 * bytes);
        if self.budget.fetch_update(Ordering::Relaxed, Ordering::Relaxed, claim).is_err() {
            return;
        }
        let mut larger = Vec::new();
        if larger.try_reserve_exact(2 * count).is_err() {
            return;
        }
        larger.resize(2 * count, Bucket::default());
        let old = std::mem::replace(&mut self.buckets, larger);
        old.into_iter().flatten().filter(|entry| entry.effort > 0).for_each(|e| self.insert(e));
        self.stored = count;
        self.budget.fetch_add(bytes, Ordering::Relaxed);
    }
}
