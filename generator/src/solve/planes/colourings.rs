//! The ways to colour one ply's stones, and bit planes that say which stone is whose in each.
//!
//! A colouring is a mask of X's stones, and a row lists them in ascending order.
//!
//! ```text
//! colouring   011 101 110
//! stone 0      1   1   0
//! stone 1      1   0   1
//! stone 2      0   1   1
//! ```

use super::bits::{self, BitWriter, ones};

/// How many words the vector kernels take at a time.
pub(crate) const LANES: usize = 8;
pub(crate) type Lanes = [u64; LANES];

const CHOOSE: [[usize; 33]; 33] = {
    let mut table = [[0; 33]; 33];
    table[0][0] = 1;
    let mut n = 1;
    while n < 33 {
        table[n][0] = 1;
        let mut k = 1;
        while k <= n {
            table[n][k] = table[n - 1][k - 1] + table[n - 1][k];
            k += 1;
        }
        n += 1;
    }
    table
};

/// How many colourings a ply has.
pub(crate) const fn count(ply: usize) -> usize {
    CHOOSE[ply][ply.div_ceil(2)]
}

/// Every set of `k` of the low `n` bits, in ascending order.
pub(crate) fn subsets(n: usize, k: usize) -> impl Iterator<Item = u64> {
    let mut next = (1u64 << k) - 1;
    (0..CHOOSE[n][k]).map(move |_| {
        // Carry the lowest run of ones up, and drop the rest of it to the bottom:
        // 0011 1000 -> 0100 0011
        let set = next;
        let carried = set + (set & set.wrapping_neg());
        next = carried | ((set ^ carried) >> 2).wrapping_shr(set.trailing_zeros());
        set
    })
}

/// A set's place in [`subsets`].
pub(crate) fn rank(set: u64) -> usize {
    ones(set).enumerate().map(|(index, bit)| CHOOSE[bit][index + 1]).sum()
}

pub(crate) struct Colourings {
    pub ply: usize,
    /// The words of a row.
    pub words: usize,
    /// For each stone, the colourings in which it is X's.
    x_owns: Vec<Vec<Lanes>>,
    /// The bits of a row that are colourings.
    valid: Vec<Lanes>,
}

impl Colourings {
    pub fn new(ply: usize) -> Colourings {
        let words = count(ply).div_ceil(64);
        let in_lanes = |plane: Plane| {
            let mut lanes = vec![[0; LANES]; words.div_ceil(LANES)];
            lanes.as_flattened_mut()[..words].copy_from_slice(&plane.words.as_flattened()[..words]);
            lanes
        };
        let x_owns = (0..ply).map(|stone| in_lanes(Plane::of_stone(ply, stone))).collect();
        Colourings { ply, words, x_owns, valid: in_lanes(Plane::filled(count(ply), true)) }
    }

    #[inline(always)]
    pub fn x_owns(&self, stone: usize) -> &[u64] {
        &self.x_owns[stone].as_flattened()[..self.words]
    }

    #[inline(always)]
    pub fn valid(&self) -> &[Lanes] {
        &self.valid
    }

    /// In one chunk of a row, the colourings that give all these stones to X, and to O.
    #[inline(always)]
    pub fn monochrome(&self, chunk: usize, stones: u64) -> [Lanes; 2] {
        let [mut x, mut o] = [self.valid[chunk]; 2];
        for stone in ones(stones) {
            let owns = &self.x_owns[stone][chunk];
            for lane in 0..LANES {
                x[lane] &= owns[lane];
                o[lane] &= !owns[lane];
            }
        }
        [x, o]
    }

    /// As [`Colourings::monochrome`], for at least one of several groups of stones.
    #[inline(always)]
    pub fn any_monochrome(&self, chunk: usize, groups: &[u64]) -> [Lanes; 2] {
        let [mut any_x, mut any_o] = [[0; LANES]; 2];
        for &stones in groups {
            let [x, o] = self.monochrome(chunk, stones);
            for lane in 0..LANES {
                any_x[lane] |= x[lane];
                any_o[lane] |= o[lane];
            }
        }
        [any_x, any_o]
    }
}

#[derive(Default)]
struct Plane {
    words: Vec<[u64; 1]>,
    length: usize,
}

impl Plane {
    fn filled(length: usize, bit: bool) -> Plane {
        let mut words = vec![[if bit { u64::MAX } else { 0 }]; length / 64];
        words.extend([[if bit { (1 << (length % 64)) - 1 } else { 0 }], [0]]);
        Plane { words, length }
    }

    fn join(&self, other: &Plane) -> Plane {
        let length = self.length + other.length;
        let mut words = self.words[..self.length / 64].to_vec();
        words.resize(length / 64 + 2, [0]);
        let mut writer = BitWriter::new(&mut words[self.length / 64..]);
        for (plane, from) in [(self, self.length / 64 * 64), (other, 0)] {
            for start in (from..plane.length).step_by(64) {
                writer.put(bits::read(&plane.words, start), (plane.length - start).min(64) as u32);
            }
        }
        writer.finish();
        Plane { words, length }
    }

    /// The colourings of `n` stones are those with the top stone O's, then those with it X's. So a
    /// stone's plane is built by Pascal's rule, with joining in place of adding.
    fn of_stone(ply: usize, stone: usize) -> Plane {
        let x_stones = ply.div_ceil(2);
        // With `n` stones placed, only these counts of X's can still grow to `x_stones`.
        let useful = |n: usize| x_stones.saturating_sub(ply - n)..=x_stones.min(n);
        let mut by_count: Vec<Plane> = (0..=x_stones).map(|_| Plane::default()).collect();
        for n in stone + 1..=ply {
            for k in useful(n).rev() {
                by_count[k] = if n == stone + 1 {
                    let with = if k == 0 { 0 } else { CHOOSE[stone][k - 1] };
                    Plane::filled(CHOOSE[stone][k], false).join(&Plane::filled(with, true))
                } else if k > 0 {
                    by_count[k].join(&by_count[k - 1])
                } else {
                    continue;
                };
            }
        }
        by_count.swap_remove(x_stones)
    }
}
