//! Searches for a threat sequence: each move forces a block, until one makes a double threat.
//!
//! ```text
//! X X 1 2      1 forces 2
//! . . X .      3 forces 4, and so on
//! . . 3 .
//! . . 4 .
//! ```
//!
//! The search has a step limit, so finding no sequence proves nothing.

use std::sync::Arc;

use oxo_player::Cells;

use super::open_lines::span;

/// A sequence that wins.
#[derive(Clone, Copy, Debug)]
pub(super) struct ThreatSequence {
    /// Every cell that is played or threatened.
    pub cells: u64,
    /// The cells of the forced blocks.
    pub blocks: u64,
    pub threats: u8,
}

impl ThreatSequence {
    /// The cells where one more mark by the blocker might refute the sequence: the sequence's own
    /// cells, and those that could turn a block into a counter-threat. `lines` has the gaps of the
    /// blocker's lines.
    pub fn refutation_cells(&self, lines: &[u64]) -> u64 {
        let hot = lines.iter().filter(|&line| (line & !self.blocks).count_ones() <= 2);
        hot.fold(self.cells, |spots, line| spots | line)
    }
}

/// The marks of the side to move and of the blocker, neither of which has a threat.
pub(super) type MarkSets = (u64, u64);

const MAX_STEPS: u64 = 200;
const TRIED_SLOTS: usize = 1 << 10;

/// The lines through each cell.
pub(super) type LinesByCell = [Vec<u64>; 64];

pub(super) fn through(lines: &[u64]) -> LinesByCell {
    std::array::from_fn(|cell| lines.iter().copied().filter(|line| line >> cell & 1 != 0).collect())
}

pub(super) struct SequenceSearch {
    through: Arc<LinesByCell>,
    /// Hashes of the positions that this search has met. A false match only hides a sequence.
    tried: Vec<u64>,
    searches: u64,
    /// A stack, with a run for each level of the search: the gaps of the mover's lines that lack
    /// two marks.
    pairs: Vec<u64>,
    pub steps: u64,
    last_step: u64,
}

impl SequenceSearch {
    pub fn new(through: Arc<LinesByCell>) -> SequenceSearch {
        SequenceSearch {
            through,
            tried: vec![0; TRIED_SLOTS],
            searches: 0,
            pairs: Vec::new(),
            steps: 0,
            last_step: 0,
        }
    }

    /// The shortest sequence found that starts on a cell of `first`. `gaps` has the empty cells of
    /// the mover's lines.
    pub fn shortest(
        &mut self,
        marks: MarkSets,
        gaps: &[u64],
        first: u64,
    ) -> Option<ThreatSequence> {
        let found = self.within(marks, gaps, first, u8::MAX)?;
        (1..found.threats)
            .find_map(|threats| self.within(marks, gaps, first, threats))
            .or(Some(found))
    }

    /// A sequence of at most `threats` threats.
    fn within(
        &mut self,
        marks: MarkSets,
        gaps: &[u64],
        first: u64,
        threats: u8,
    ) -> Option<ThreatSequence> {
        self.pairs.clear();
        self.pairs.extend(gaps.iter().filter(|&&gaps| is_pair(gaps)));
        (self.searches, self.last_step) = (self.searches + 1, self.steps + MAX_STEPS);
        self.extend(marks, [0, 0], first, threats)
    }

    /// Searches on from one position. Its pairs start at `base`, and those from `new` on were made
    /// by the last move. `allowed` has the cells that may be played: only the block, if the blocker
    /// has made a threat.
    fn extend(
        &mut self,
        (mover, blocker): MarkSets,
        [base, new]: [usize; 2],
        allowed: u64,
        threats: u8,
    ) -> Option<ThreatSequence> {
        self.steps += 1;
        let top = self.pairs.len();
        let (once, twice) = self.pairs[base..]
            .iter()
            .fold((0, 0), |(once, twice), pair| (once | pair, twice | once & pair));
        let threatened = |pairs: &[u64], cell: u64| {
            pairs[base..top]
                .iter()
                .fold(0, |all, pair| all | if pair & cell != 0 { pair ^ cell } else { 0 })
        };
        for cell in Cells(twice & allowed).map(|cell| 1 << cell.0) {
            let ends = threatened(&self.pairs, cell);
            if !ends.is_power_of_two() {
                return Some(ThreatSequence { cells: cell | ends, blocks: 0, threats: 1 });
            }
        }
        // Threats that build on the last one are the likeliest to lead on.
        let (cells, newest) =
            (if threats > 1 { once & allowed } else { 0 }, span(&self.pairs[new..]));
        for cell in Cells(cells & newest).chain(Cells(cells & !newest)).map(|cell| 1u64 << cell.0) {
            let block = threatened(&self.pairs, cell);
            let (mover, blocker) = (mover | cell, blocker | block);
            if self.steps >= self.last_step || !self.is_new((mover, blocker)) {
                continue;
            }
            let counter =
                self.through[block.trailing_zeros() as usize].iter().fold(0u64, |all, line| {
                    let gap = line & !blocker;
                    all | if gap.is_power_of_two() & (line & mover == 0) { gap } else { 0 }
                });
            if counter & counter.wrapping_sub(1) != 0 {
                continue;
            }
            let new = self.push_pairs(base, (mover, blocker), cell);
            let allowed = if counter == 0 { !0 } else { counter };
            if let Some(ThreatSequence { cells, blocks, threats }) =
                self.extend((mover, blocker), [top, new], allowed, threats - 1)
            {
                return Some(ThreatSequence {
                    cells: cells | cell | block,
                    blocks: blocks | block,
                    threats: threats + 1,
                });
            }
            self.pairs.truncate(top);
        }
        None
    }

    /// Pushes the pairs that are left after a move and its block, and then those that the move has
    /// made. Returns where those start.
    fn push_pairs(&mut self, base: usize, (mover, blocker): MarkSets, cell: u64) -> usize {
        let (top, lines) = (self.pairs.len(), &self.through[cell.trailing_zeros() as usize]);
        self.pairs.resize(2 * top - base + lines.len(), 0);
        // Branch-free, because which pairs stay is too random for the branch predictor.
        let mut end = top;
        for old in base..top {
            self.pairs[end] = self.pairs[old];
            end += usize::from(self.pairs[old] & (mover | blocker) == 0);
        }
        let new = end;
        for line in lines {
            self.pairs[end] = line & !mover;
            end += usize::from(is_pair(line & !mover) & (line & blocker == 0));
        }
        self.pairs.truncate(end);
        new
    }

    /// Records a position, and returns whether it is new. Tables depend on what is found, so the
    /// hash must be the same on every machine.
    fn is_new(&mut self, (mover, blocker): MarkSets) -> bool {
        let mix = |hash: u64, word: u64| {
            (hash.rotate_left(29) ^ word).wrapping_mul(0x9e37_79b9_7f4a_7c15)
        };
        let hash = [self.searches, mover, blocker, 0].into_iter().fold(0, mix).rotate_left(20);
        std::mem::replace(&mut self.tried[hash as usize % TRIED_SLOTS], hash) != hash
    }
}

fn is_pair(cells: u64) -> bool {
    (cells & cells.wrapping_sub(1)).is_power_of_two()
}
