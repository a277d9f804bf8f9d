//! The transposition table that the threads share. It holds whole keys, and a reader never takes a
//! half-written entry, so neither a collision nor a race can change a result.
//!
//! The `unsafe` here views the table's own zeroed pages as atomics, and prefetches one of them.

#![allow(unsafe_code)]

use std::sync::Mutex;
use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};
use std::sync::atomic::{AtomicU16, AtomicU32, AtomicU64, AtomicUsize, fence};

use oxo_player::table::Key;

use super::node::ScoreBounds;
use super::position::Score;
use crate::support::system::{Pages, pages};

const WAYS: usize = 3;
const FIRST_BUCKETS: usize = 1 << 15;

/// One cache line. All zeros is an empty one.
#[repr(C, align(64))]
struct Bucket {
    /// A sequence lock: odd while a thread is writing.
    version: AtomicU32,
    bounds: [AtomicU16; WAYS],
    /// The logarithm of the work that went into each entry, or 0 for an empty one.
    efforts: [AtomicU16; WAYS],
    keys: [[AtomicU64; 2]; WAYS],
}

pub(super) struct SharedTranspositionTable {
    /// Owns the memory of `buckets`, and is never accessed again.
    _pages: Pages,
    buckets: &'static [Bucket],
    /// The number of buckets in use, minus 1. It grows with the search, so that a short search
    /// stays in the CPU's cache and touches little memory.
    mask: AtomicUsize,
    growing: Mutex<()>,
}

impl SharedTranspositionTable {
    /// Reserves at most `bytes`, and at least one bucket. Fails if the system refuses the memory.
    pub fn new(bytes: usize) -> std::io::Result<SharedTranspositionTable> {
        let count = 1 << (bytes / size_of::<Bucket>()).max(1).ilog2();
        let mut pages = pages(count * size_of::<Bucket>())?;
        // SAFETY: the pages are aligned, large enough and zeroed, which is a valid `Bucket`. They stay
        // mapped for as long as `self`, and no method hands out a bucket.
        let buckets = unsafe { std::slice::from_raw_parts(pages.as_mut_ptr().cast(), count) };
        let mask = AtomicUsize::new(count.min(FIRST_BUCKETS) - 1);
        Ok(SharedTranspositionTable { _pages: pages, buckets, mask, growing: Mutex::new(()) })
    }

    #[inline(always)]
    fn bucket(&self, [first, second]: Key) -> &Bucket {
        let mix = |word: u64| {
            let product = u128::from(word) * 0x9e37_79b9_7f4a_7c15;
            (product >> 64) as u64 ^ product as u64
        };
        &self.buckets[mix(mix(first) ^ second) as usize & self.mask.load(Relaxed)]
    }

    /// Starts to fetch a key's bucket from memory.
    #[inline(always)]
    pub fn prefetch(&self, key: Key) {
        let _bucket: *const Bucket = self.bucket(key);
        // SAFETY: every x86-64 has this instruction, and it changes nothing.
        #[cfg(target_arch = "x86_64")]
        unsafe {
            std::arch::x86_64::_mm_prefetch(_bucket.cast(), std::arch::x86_64::_MM_HINT_T0);
        }
    }

    /// Narrows the bounds by the key's entry, if there is one.
    #[inline(always)]
    pub fn probe(&self, key: Key, bounds: &mut ScoreBounds) {
        let bucket = self.bucket(key);
        let version = bucket.version.load(Acquire);
        let Some(way) = bucket.find(key) else { return };
        let known = bucket.bounds(way);
        fence(Acquire);
        if version.is_multiple_of(2) && bucket.version.load(Relaxed) == version {
            *bounds =
                ScoreBounds { low: bounds.low.max(known.low), high: bounds.high.min(known.high) };
        }
    }

    /// Stores the bounds, replacing the entry that took least work. Does nothing if another thread
    /// is writing to the bucket.
    #[inline(always)]
    pub fn store(&self, key: Key, bounds: ScoreBounds, nodes: u64) {
        self.bucket(key).write(|bucket| bucket.put(key, bounds, 1 + nodes.max(1).ilog2() as u16));
    }

    /// Makes room for the results of this many nodes, as far as the memory goes.
    pub fn make_room(&self, nodes: u64) {
        let Ok(_growing) = self.growing.try_lock() else { return };
        let count = self.mask.load(Relaxed) + 1;
        if nodes < (WAYS * count) as u64 || count == self.buckets.len() {
            return;
        }
        self.mask.store(2 * count - 1, Relaxed);
        for old in &self.buckets[..count] {
            old.write(|old| {
                for (way, effort) in old.efforts.iter().enumerate() {
                    let (key, new) = (old.key(way), self.bucket(old.key(way)));
                    if effort.load(Relaxed) > 0 && !std::ptr::eq(old, new) {
                        new.write(|new| new.put(key, old.bounds(way), effort.load(Relaxed)));
                        effort.store(0, Relaxed);
                    }
                }
            });
        }
    }
}

impl Bucket {
    #[inline(always)]
    fn key(&self, way: usize) -> Key {
        [self.keys[way][0].load(Relaxed), self.keys[way][1].load(Relaxed)]
    }

    #[inline(always)]
    fn bounds(&self, way: usize) -> ScoreBounds {
        let [low, high] = self.bounds[way].load(Relaxed).to_le_bytes();
        ScoreBounds { low: low as Score, high: high as Score }
    }

    #[inline(always)]
    fn find(&self, key: Key) -> Option<usize> {
        (0..WAYS).find(|&way| self.key(way) == key && self.efforts[way].load(Relaxed) > 0)
    }

    #[inline(always)]
    fn write(&self, change: impl FnOnce(&Bucket)) {
        let even = self.version.load(Relaxed) & !1;
        if self.version.compare_exchange(even, even + 1, Acquire, Relaxed).is_ok() {
            fence(Release);
            change(self);
            self.version.store(even.wrapping_add(2), Release);
        }
    }

    #[inline(always)]
    fn put(&self, key: Key, bounds: ScoreBounds, effort: u16) {
        let effort_of = |way: usize| self.efforts[way].load(Relaxed);
        let (way, effort) = match self.find(key) {
            Some(way) => (way, effort.max(effort_of(way))),
            None => ((0..WAYS).min_by_key(|&way| effort_of(way)).unwrap_or(0), effort),
        };
        self.keys[way][0].store(key[0], Relaxed);
        self.keys[way][1].store(key[1], Relaxed);
        self.bounds[way].store(u16::from_le_bytes([bounds.low as u8, bounds.high as u8]), Relaxed);
        self.efforts[way].store(effort, Relaxed);
    }
}
