//! Solves for the bytes of a [`Retrieval`]: Gaussian elimination over GF(2), on a narrow band.

use oxo_player::table::{Equation, Hash, Key, Retrieval, WINDOW};
use rayon::prelude::*;

/// One answer that the bytes must give.
#[derive(Clone, Copy)]
pub(super) struct Constraint {
    pub key: Key,
    pub question: u8,
    pub answer: bool,
}

pub(super) struct Ribbon {
    pub seed: u8,
    pub bytes: Vec<u8>,
}

impl Ribbon {
    /// The smallest solution that a few tries find.
    pub fn solve(hash: &Hash, constraints: &[Constraint], first_seed: u8) -> Option<Ribbon> {
        // By chance, too many windows may overlap. A small system can do without slack if the seed
        // is lucky.
        let doublings = constraints.len().max(1).ilog2().saturating_sub(13) as usize;
        let mut size = (constraints.len() + constraints.len() / 170 * doublings).div_ceil(8);
        let tries = if doublings > 2 { 1 } else { 16 };
        for tried in 0..=u8::MAX {
            let seed = first_seed.wrapping_add(tried);
            if let Some(bytes) = eliminate(hash, constraints, seed, size) {
                return Some(Ribbon { seed, bytes });
            }
            if (usize::from(tried) + 1).is_multiple_of(tries) {
                size += 1 + size / 200;
            }
        }
        None
    }

    pub fn reader(&self) -> Retrieval<'_> {
        Retrieval { seed: self.seed, bytes: &self.bytes }
    }
}

fn eliminate(hash: &Hash, constraints: &[Constraint], seed: u8, size: usize) -> Option<Vec<u8>> {
    let equation = |constraint: &Constraint| {
        (
            hash.equation(hash.digest(&constraint.key), seed, constraint.question, size),
            constraint.answer,
        )
    };
    let mut equations: Vec<(Equation, bool)> = constraints.par_iter().map(equation).collect();
    // In order of their windows they are quickest to eliminate. The solution is the same in any order.
    equations.par_sort_unstable_by_key(|(equation, _)| equation.start);

    // At each bit, the one equation that starts there.
    let (mut pivots, mut parities) = (vec![0u128; 8 * size], vec![false; 8 * size]);
    for (equation, answer) in equations {
        let mut mask = [0; WINDOW];
        mask.iter_mut().take(size).zip(equation.mask()).for_each(|(slot, byte)| *slot = byte);
        let (mut mask, mut parity) = (u128::from_le_bytes(mask), answer ^ equation.inverted());
        let mut bit = 8 * equation.start;
        while mask != 0 {
            bit += mask.trailing_zeros() as usize;
            mask >>= mask.trailing_zeros();
            if pivots[bit] == 0 {
                (pivots[bit], parities[bit]) = (mask, parity);
            }
            (mask, parity) = (mask ^ pivots[bit], parity ^ parities[bit]);
        }
        if parity {
            return None;
        }
    }

    let (mut bytes, mut above) = (vec![0; size], 0u128);
    for (bit, (mask, parity)) in pivots.into_iter().zip(parities).enumerate().rev() {
        above <<= 1;
        let value = parity ^ ((above & mask).count_ones() % 2 == 1);
        above |= u128::from(value);
        bytes[bit / 8] |= u8::from(value) << (bit % 8);
    }
    Some(bytes)
}
