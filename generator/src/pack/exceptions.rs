//! Writes a table's exceptions: a gate, which filters the keys, and the answers for the keys that
//! pass. Move tables and value tables share this part.

use oxo_player::table::{Hash, Key, MAX_GATE_BITS, NARROW_FLAG};
use rayon::prelude::*;

use super::ribbon::{Constraint, Ribbon};
use crate::support::bytes::put_counted;
use crate::support::error::{Error, Result};

/// In a larger system, the narrow hash too often gives two keys the same equation.
const MAX_NARROW_BITS: u64 = 1 << 15;

/// A gate admits some other keys by chance, so a small table takes the luckiest of several.
const GATES_TRIED: u8 = 12;

/// What a table says about one key.
#[derive(Clone, Copy)]
pub(super) struct Entry {
    pub key: Key,
    /// The key differs from the default, so the gate must admit it.
    pub exceptional: bool,
    /// The answers to its first `questions` questions, lowest bit first.
    pub answers: u64,
    pub questions: u8,
}

impl Entry {
    /// The entry that selects the move of this rank. A `certain` move is the only one left, so it
    /// needs no question of its own.
    pub fn of_rank(key: Key, rank: u8, certain: bool) -> Entry {
        Entry {
            key,
            exceptional: rank > 0,
            answers: 1 << rank,
            questions: rank + u8::from(!certain),
        }
    }
}

/// The width of gate that makes these entries smallest, and about how many bits they then take.
pub(super) fn best_gate<'e>(entries: impl IntoIterator<Item = &'e Entry>) -> (u8, u64) {
    let (mut exceptions, mut sure_bits, mut chance_bits) = (0, 0, 0);
    for entry in entries {
        exceptions += u64::from(entry.exceptional);
        *if entry.exceptional { &mut sure_bits } else { &mut chance_bits } +=
            u64::from(entry.questions);
    }
    // Costs are in 64ths of a bit, so that a table with no exceptions still gets a wide enough
    // gate.
    let cost =
        |bits: u8| 64 * (exceptions * u64::from(bits) + sure_bits) + ((64 * chance_bits) >> bits);
    let bits = (0..=MAX_GATE_BITS).min_by_key(|&bits| cost(bits)).unwrap_or(0);
    (bits, cost(bits) / 64)
}

/// Appends the entries, whose keys all differ.
pub(super) fn put(out: &mut Vec<u8>, entries: &[Entry]) -> Result<()> {
    let (gate_bits, bits) = best_gate(entries);
    // Two keys may share a narrow hash and want different answers. The wide one then takes over.
    let narrow = (bits <= MAX_NARROW_BITS).then(|| encode(&Hash::NARROW, entries, gate_bits));
    let bytes = narrow.flatten().or_else(|| encode(&Hash::WIDE, entries, gate_bits));
    out.extend(
        bytes.ok_or_else(|| Error::Internal("a table's equations have no solution".into()))?,
    );
    Ok(())
}

fn encode(hash: &Hash, entries: &[Entry], gate_bits: u8) -> Option<Vec<u8>> {
    let is_narrow = hash.bits == Hash::NARROW.bits;
    let exceptions = entries.iter().filter(|entry| entry.exceptional);
    let must_pass = Vec::from_iter(exceptions.flat_map(|e| constraints(e.key, !0, gate_bits)));
    let try_gate = |number: u8| {
        let gate = Ribbon::solve(hash, &must_pass, number * (u8::MAX / GATES_TRIED))?;
        let admitted = entries
            .par_iter()
            .filter(|e| gate.reader().admits(hash, hash.digest(&e.key), gate_bits));
        let answers: Vec<Constraint> =
            admitted.flat_map_iter(|e| constraints(e.key, e.answers, e.questions)).collect();
        Some((gate, answers))
    };
    let gates = (0..if is_narrow { GATES_TRIED } else { 1 }).into_par_iter().map(try_gate);
    let gates = gates.collect::<Option<Vec<_>>>()?.into_iter();
    let (gate, answers) =
        gates.min_by_key(|(gate, answers)| 8 * gate.bytes.len() + answers.len())?;
    let answers = Ribbon::solve(hash, &answers, 0)?;

    let flag = if is_narrow { NARROW_FLAG } else { 0 };
    let mut out = vec![gate_bits | flag, gate.seed, answers.seed];
    put_counted(&mut out, &gate.bytes);
    out.extend(answers.bytes);
    Some(out)
}

fn constraints(key: Key, answers: u64, questions: u8) -> impl Iterator<Item = Constraint> {
    (0..questions).map(move |question| Constraint {
        key,
        question,
        answer: answers >> question & 1 != 0,
    })
}
