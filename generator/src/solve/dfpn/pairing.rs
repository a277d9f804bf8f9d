//! Looks for a pairing: disjoint pairs of cells, with one inside each of the attacker's lines. The
//! defender answers a cell with its partner, and so blocks them all.
//!
//! ```text
//! . a a . .      a b: two pairs
//! . . b . .
//! . . b . .
//! ```
//!
//! Lines left without a pair may still meet the Erdős–Selfridge criterion, even if the attacker is
//! given all the paired cells.

use oxo_player::Cells;

use super::open_lines::{ONE, cell_weights, span, weight};

/// Lines with a higher total potential seldom have a pairing.
const MAX_POTENTIAL: u64 = 9 * ONE / 5;
const MAX_STEPS: u64 = 40;

/// Whether a pairing is found for the empty board, whatever its potential. A long, narrow board has
/// many lines and still has one.
pub(super) fn covers_board(lines: &[u64]) -> bool {
    find(lines, true).0.is_some()
}

/// Searches for a defence against these lines, with the attacker to move. Returns its zone, if one
/// is found, and the steps taken. Lines above `MAX_POTENTIAL` are tried only if `is_likely`.
#[inline(always)]
pub(super) fn find(attacks: &[u64], is_likely: bool) -> (Option<u64>, u64) {
    let potential: u64 = attacks.iter().map(|&line| weight(line)).sum();
    if potential > MAX_POTENTIAL && !is_likely {
        return (None, 0);
    }
    let mut search = PairingSearch { lines: attacks.to_vec(), steps: 0 };
    (search.cover(0), search.steps)
}

/// The Erdős–Selfridge criterion: whether the potential is below 1 after any move by the attacker.
#[inline(always)]
pub(super) fn are_light(attacks: &[u64]) -> bool {
    let potential: u64 = attacks.iter().map(|&line| weight(line)).sum();
    potential < ONE && potential + cell_weights(attacks).into_iter().max().unwrap_or(0) < ONE
}

struct PairingSearch {
    /// A stack, with a run for each level of the search: the lines still without a pair, less the
    /// paired cells.
    lines: Vec<u64>,
    steps: u64,
}

/// A longer line's pairs are sought among this many of its cells.
const CELLS_TRIED: usize = 6;

impl PairingSearch {
    /// Finds pairs for the lines from `base` on, and returns the zone of that defence.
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
            if zone.is_some() || self.steps > MAX_STEPS {
                return zone.map(|zone| zone | pair).or(light);
            }
        }
        light
    }
}
