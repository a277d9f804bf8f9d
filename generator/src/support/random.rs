//! Seeded numbers that are the same on every machine and in every release, as tables depend on them.

use xxhash_rust::xxh3::xxh3_64_with_seed;

pub(crate) struct Random {
    seed: u64,
    drawn: u64,
}

impl Random {
    pub fn new(seed: u64) -> Self {
        Random { seed, drawn: 0 }
    }

    pub fn next(&mut self) -> u32 {
        self.drawn += 1;
        (xxh3_64_with_seed(&self.drawn.to_le_bytes(), self.seed) >> 32) as u32
    }
}
