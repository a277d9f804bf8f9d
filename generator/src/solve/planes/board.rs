//! The board as the planes see it: cells without holes, in an order that suits the symmetries.
//!
//! The cells are numbered orbit by orbit, with the largest orbits highest. A set's least image is
//! then nearly always decided by its top orbit, so most moves leave a least set least, and need no
//! reordering of stones.

use oxo_player::rules::{masks, unfinished};
use oxo_player::{Cells, Position};

use super::bits::ones;
use super::colourings::{self, subsets};
use crate::rules::geometry::{Geometry, Shuffle};
use crate::rules::owned::Rules;

pub(crate) struct Board {
    pub cells: usize,
    pub lines: Vec<u64>,
    /// The identity first.
    pub symmetries: Vec<Shuffle>,
    /// Where each symmetry sends each cell.
    pub targets: Vec<[u8; 32]>,
    from_game: Shuffle,
    to_game: Shuffle,
}

/// Where a position's code is.
pub(crate) struct Address {
    pub ply: usize,
    pub set: u64,
    pub colouring: usize,
}

impl Board {
    pub fn new(rules: &Rules) -> Board {
        let geometry = Geometry::new(rules.game());
        let mut order: Vec<usize> = ones(geometry.cells).collect();
        order.sort_by_key(|&cell| {
            let orbit = geometry.shuffles.iter().fold(0, |orbit, s| orbit | s.apply(1 << cell));
            (orbit.count_ones(), orbit.trailing_zeros(), cell)
        });
        let cells = order.len();
        let number = |cell| order.iter().position(|&known| known == cell).map_or(0, |n| 1 << n);
        let from_game = Shuffle::new(64, number);
        let renumber = |symmetry: &Shuffle| {
            Shuffle::new(cells, |bit| from_game.apply(symmetry.apply(1 << order[bit])))
        };
        let symmetries: Vec<Shuffle> = geometry.shuffles.iter().map(renumber).collect();
        let targets = |s: &Shuffle| std::array::from_fn(|n| s.apply(1 << n).trailing_zeros() as u8);
        Board {
            cells,
            lines: geometry.lines.iter().map(|&line| from_game.apply(line)).collect(),
            targets: symmetries.iter().map(targets).collect(),
            symmetries,
            to_game: Shuffle::new(cells, |bit| 1 << order[bit]),
            from_game,
        }
    }

    /// The sets of this many cells that no symmetry makes less, in ascending order.
    pub fn least_sets(&self, ply: usize) -> Vec<u32> {
        let is_least = |&set: &u64| self.symmetries[1..].iter().all(|s| s.apply(set) >= set);
        subsets(self.cells, ply).filter(is_least).map(|set| set as u32).collect()
    }

    /// How many [`Board::least_sets`] each ply has, without listing them. By Burnside's lemma it is
    /// the mean number that a symmetry fixes, and a fixed set is a union of its cycles.
    pub fn rows_by_ply(&self) -> Vec<u64> {
        let mut total = vec![0; self.cells + 1];
        for symmetry in &self.symmetries {
            let mut fixed = vec![0; self.cells + 1];
            fixed[0] = 1;
            let mut seen = 0;
            for start in 0..self.cells {
                let (mut cell, mut length) = (1 << start, 0);
                while cell & !seen != 0 {
                    (seen, cell, length) = (seen | cell, symmetry.apply(cell), length + 1);
                }
                for ply in (length..=self.cells).rev().filter(|_| length > 0) {
                    fixed[ply] += fixed[ply - length];
                }
            }
            total.iter_mut().zip(fixed).for_each(|(total, fixed)| *total += fixed);
        }
        total.into_iter().map(|sum| sum / self.symmetries.len() as u64).collect()
    }

    /// How many different images a set has.
    #[inline(always)]
    pub fn orbit(&self, set: u64) -> u64 {
        let fixed = self.symmetries.iter().filter(|s| s.apply(set) == set).count();
        (self.symmetries.len() / fixed) as u64
    }

    /// A line's cells as stones of `set`, which are numbered from its lowest cell.
    #[inline(always)]
    pub fn stones(set: u64, cells: u64) -> u64 {
        ones(cells & set).fold(0, |stones, cell| stones | 1 << stone_number(set, cell))
    }

    pub fn address(&self, position: &Position) -> Address {
        let (mover, other) = masks(position);
        let ply = (mover | other).count_ones() as usize;
        // The planes call whoever started X.
        let x = self.from_game.apply(if ply.is_multiple_of(2) { mover } else { other });
        let set = self.from_game.apply(mover | other);
        let images = self.symmetries.iter().map(|s| (s.apply(set), s.apply(x)));
        let (set, x) = images.min().unwrap_or((set, x));
        Address { ply, set, colouring: colourings::rank(Board::stones(set, x)) }
    }

    /// The unfinished position in which these stones of `set` are X's.
    pub fn position(&self, set: u64, x_stones: u64) -> Position {
        let x =
            ones(set).enumerate().fold(0, |x, (stone, cell)| x | (x_stones >> stone & 1) << cell);
        let (x, o) = (self.to_game.apply(x), self.to_game.apply(set & !x));
        if Cells(set).len().is_multiple_of(2) { unfinished(x, o) } else { unfinished(o, x) }
    }
}

/// The number of the stone on `cell`: how many cells of `set` lie below it.
#[inline(always)]
pub(super) fn stone_number(set: u64, cell: usize) -> usize {
    (set & ((1 << cell) - 1)).count_ones() as usize
}

/// Lists, as groups of stones, the lines that have at most `gaps` cells outside `set`.
#[inline(always)]
pub(crate) fn lines_within(board: &Board, set: u64, gaps: u32, groups: &mut Vec<u64>) {
    groups.clear();
    for &line in &board.lines {
        if (line & !set).count_ones() <= gaps {
            groups.push(Board::stones(set, line));
        }
    }
}
