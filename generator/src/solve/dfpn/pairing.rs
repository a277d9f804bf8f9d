//! Looks for a pairing: disjoint pairs of cells, with one inside each of the attacker's lines. The
//! defender answers a cell with its partner, and so blocks them all.
//!
//! ```text
//! . a a . .      a b: two pairs
//! . . b . .
//! . . b . .
//! ```
//!
//! Lines that are left without a pair may still be light enough for Erdős and Selfridge, even if the
//! attacker is given all the paired cells.

use oxo_player::Cells;

use super::open_lines::{ONE, cell_weights, span, weight};

/// Heavier lines than this seldom have a pairing.
const HEAVIEST: u64 = 9 * ONE / 5;
const MOST_STEPS: u64 = 40;

/// Whether a pairing is found for all the lines of a board, however heavy they are together. A long
/// and narrow board has many lines and yet has one.
pub(super) fn covers_board(lines: &[u64]) -> bool {
    find(lines, true).0.is_some()
}

/// The zone of a defence against these lines, with the attacker to move, and the steps that it took.
/// Heavy lines are tried only with `is_likely`.
#[inline(always)]
pub(super) fn find(attacks: &[u64], is_likely: bool) -> (Option<u64>, u64) {
    let potential: u64 = attacks.iter().map(|&line| weight(line)).sum();
    if potential > HEAVIEST && !is_likely {
        return (None, 0);
    }
    let mut search = PairingSearch { lines: attacks.to_vec(), steps: 0 };
    (search.cover(0), search.steps)
}

/// Whether the lines weigh less than 1 after any move of the attacker's.
#[inline(always)]
pub(super) fn are_light(attacks: &[u64]) -> bool {
    let potential: u64 = attacks.iter().map(|&line| weight(line)).sum();
    potential < ONE && potential + cell_weights(attacks).into_iter().max().unwrap_or(0) < ONE
}

struct PairingSearch {
    /// A stack: the lines without a pair, less the paired cells, at each step on the way.
    lines: Vec<u64>,
    steps: u64,
}

/// A longer line's pairs are sought among this many of its cells.
const CELLS_TRIED: usize = 6;

impl PairingSearch {
    /// Covers the lines from `base` on.
    fn cover(&mut self, base: usize) -> Option<u64> {
        self.steps += 1;
        let (lines, top) = (&self.lines[base..], self.lines.len());
        let Some(&tightest) = lines.iter().min_by_key(|line| line.count_ones()) else {
            return Some(0);
        };
        let light = are_light(lines).then(|| span(lines));

        // A pair is good if it covers much, and takes little from the lines that it does not cover.
        let (mut pairs, mut count) = ([(0, 0); CELLS_TRIED * CELLS_TRIED / 2], 0);
        let cells = || Cells(tightest).take(CELLS_TRIED).map(|cell| 1u64 << cell.0);
        for pair in cells().flat_map(|a| cells().take_while(move |&b| b < a).map(move |b| a | b)) {
            let (mut harm, mut ruins) = (0, false);
            for &line in lines.iter().filter(|&line| line & pair != 0) {
                let covers = line & pair == pair;
                ruins |= !covers & (line & !pair).is_power_of_two();
                harm += if covers { -1 } else { 1 } * weight(line) as i64;
            }
            pairs[count] = (harm, pair);
            count += usize::from(!ruins);
        }
        pairs[..count].sort_unstable();

        for &(_, pair) in &pairs[..count.min(if light.is_some() { 1 } else { 2 })] {
            for index in base..top {
                let line = self.lines[index];
                self.lines.extend((line & pair != pair).then_some(line & !pair));
            }
            let zone = self.cover(top);
            self.lines.truncate(top);
            if zone.is_some() || self.steps > MOST_STEPS {
                return zone.map(|zone| zone | pair).or(light);
            }
        }
        light
    }
}
