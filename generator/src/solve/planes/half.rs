//! One half of the board: its patterns up to symmetry, and the moves between them.

use std::convert::Infallible;
use std::sync::Arc;

use super::bits::{LANES, ones, spread, subsets};
use super::group::SymmetryGroup;
use crate::rules::geometry::BitPermutation;
use crate::support::lists::Lists;

pub(crate) const HALF_CELLS: usize = 16;

/// The marks in a half: the occupied cells in the high 16 bits, and X's cells in the low 16. X is
/// the side that moved first.
pub(crate) type Pattern = u32;

/// The cells of X, and those of O.
#[inline(always)]
pub(crate) fn sides(pattern: Pattern) -> [u16; 2] {
    [pattern as u16, (pattern >> HALF_CELLS ^ pattern) as u16]
}

/// How many marks X and O have in a half.
pub(crate) type Class = [usize; 2];

pub(crate) fn class_of(pattern: Pattern) -> Class {
    sides(pattern).map(|cells| cells.count_ones() as usize)
}

pub(crate) fn with_mark(mut class: Class, side: usize) -> Class {
    class[side] += 1;
    class
}

pub(crate) fn without_mark(mut class: Class, side: usize) -> Option<Class> {
    class[side] = class[side].checked_sub(1)?;
    Some(class)
}

pub(crate) struct Half {
    pub cells: usize,
    /// Where each symmetry sends each cell.
    pub targets: Vec<Vec<usize>>,
    images: Vec<BitPermutation>,
    from_board: BitPermutation,
    to_board: BitPermutation,
    counts: ClassCounts,
    /// Caches a class's patterns (key `None`), and each side's moves from them.
    lists: Lists<(Class, Option<usize>), u32>,
}

type ClassCounts = [[usize; HALF_CELLS + 1]; HALF_CELLS + 1];

impl Half {
    /// `squares` must be a union of orbits.
    pub fn new(squares: u64, group: &SymmetryGroup) -> Half {
        let squares: Vec<usize> = ones(squares).collect();
        let cell_at = |square: usize| squares.iter().position(|&known| known == square);
        let targets: Vec<Vec<usize>> = (group.maps.iter())
            .map(|map| squares.iter().filter_map(|&square| cell_at(map[square].into())).collect())
            .collect();
        let image = |targets: &Vec<usize>| {
            BitPermutation::new(2 * HALF_CELLS, |bit| {
                targets.get(bit % HALF_CELLS).map_or(0, |cell| 1 << (cell + (bit & HALF_CELLS)))
            })
        };
        Half {
            cells: squares.len(),
            images: targets.iter().map(image).collect(),
            from_board: BitPermutation::new(64, |square| {
                cell_at(square).map_or(0, |cell| 1 << cell)
            }),
            to_board: BitPermutation::new(squares.len(), |cell| 1 << squares[cell]),
            counts: count_patterns(&targets),
            lists: Lists::new(),
            targets,
        }
    }

    /// Converts board squares to this half's cells, dropping those in the other half.
    pub fn cells_among(&self, squares: u64) -> u16 {
        self.from_board.apply(squares) as u16
    }

    pub fn pattern(&self, [x, o]: [u64; 2]) -> Pattern {
        Pattern::from(self.cells_among(x | o)) << HALF_CELLS | Pattern::from(self.cells_among(x))
    }

    /// The inverse of [`Half::pattern`].
    pub fn squares(&self, pattern: Pattern) -> [u64; 2] {
        sides(pattern).map(|cells| self.to_board.apply(cells.into()))
    }

    #[inline(always)]
    pub fn image(&self, symmetry: usize, pattern: Pattern) -> Pattern {
        self.images[symmetry].apply(pattern.into()) as Pattern
    }

    /// Each image, with its symmetry.
    #[inline(always)]
    pub fn images(&self, pattern: Pattern) -> impl Iterator<Item = (Pattern, usize)> {
        (0..self.images.len()).map(move |symmetry| (self.image(symmetry, pattern), symmetry))
    }

    /// The length of [`Half::patterns`], which is 0 if the marks don't fit.
    pub fn count(&self, [x, o]: Class) -> usize {
        if x + o <= self.cells { self.counts[x][o] } else { 0 }
    }

    pub fn empty_cells(&self, [x, o]: Class) -> usize {
        self.cells - x - o
    }

    /// A class's canonical patterns, in ascending order. A pattern is canonical if it is its own
    /// least image.
    pub fn patterns(&self, class @ [x, o]: Class) -> Arc<[Pattern]> {
        self.list((class, None), || {
            let mut patterns = Vec::with_capacity(self.count(class));
            for occupied in subsets(self.cells, x + o) {
                // The occupied cells are compared first. X's cells matter only under symmetries
                // that fix those.
                let blank = (occupied as Pattern) << HALF_CELLS;
                if self.images(blank).any(|(image, _)| image < blank) {
                    continue;
                }
                let ties: Vec<_> = self.images(blank).skip(1).filter(|i| i.0 == blank).collect();
                let all = subsets(x + o, x).map(|marks| blank | spread(marks, occupied) as Pattern);
                patterns.extend(all.filter(|&p| ties.iter().all(|tie| self.image(tie.1, p) >= p)));
            }
            patterns
        })
    }

    /// The index of a pattern's least image in [`Half::patterns`].
    pub fn rank(&self, pattern: Pattern) -> usize {
        let least = self.images(pattern).min().map_or(pattern, |(image, _)| image);
        self.patterns(class_of(pattern)).partition_point(|&known| known < least)
    }

    /// The child for each pattern and each of its empty cells, as the child's rank times [`LANES`],
    /// plus the symmetry that gives its least image.
    pub fn moves(&self, class: Class, side: usize) -> Arc<[u32]> {
        if self.empty_cells(class) == 0 {
            return Arc::new([]);
        }
        self.list((class, Some(side)), || {
            let children = self.patterns(with_mark(class, side));
            let mark: Pattern = 1 << HALF_CELLS | Pattern::from(side == 0);
            let mut moves = Vec::with_capacity(self.count(class) * self.empty_cells(class));
            for &pattern in self.patterns(class).iter() {
                let mut images = [0; LANES];
                self.images(pattern).for_each(|(image, symmetry)| images[symmetry] = image);
                for cell in ones(u64::from(!pattern >> HALF_CELLS) & ((1 << self.cells) - 1)) {
                    let child = |s: usize| (images[s] | mark << self.targets[s][cell], s);
                    let (least, symmetry) =
                        (1..self.targets.len()).map(child).fold(child(0), Ord::min);
                    let rank = children.partition_point(|&known| known < least);
                    moves.push((rank * LANES + symmetry) as u32);
                }
            }
            moves
        })
    }

    fn list(&self, key: (Class, Option<usize>), make: impl FnOnce() -> Vec<u32>) -> Arc<[u32]> {
        let Ok(list) = self.lists.get(key, || Ok::<_, Infallible>(make()));
        list
    }
}

/// Counts each class's patterns up to symmetry, without listing them. By Burnside's lemma, the
/// count is the mean number of patterns that a symmetry fixes. In a fixed pattern, each cycle of
/// the symmetry is all X, all O or all empty.
fn count_patterns(symmetries: &[Vec<usize>]) -> ClassCounts {
    let mut total = ClassCounts::default();
    for targets in symmetries {
        let (mut kept, mut seen) = (ClassCounts::default(), 0u32);
        kept[0][0] = 1;
        for start in 0..targets.len() {
            let (mut cell, mut length) = (start, 0);
            while seen >> cell & 1 == 0 {
                (seen, cell, length) = (seen | 1 << cell, targets[cell], length + 1);
            }
            for x in (0..=targets.len()).rev().filter(|_| length > 0) {
                for o in (0..=targets.len() - x).rev() {
                    kept[x][o] += x.checked_sub(length).map_or(0, |x| kept[x][o])
                        + o.checked_sub(length).map_or(0, |o| kept[x][o]);
                }
            }
        }
        total.as_flattened_mut().iter_mut().zip(kept.as_flattened()).for_each(|(t, k)| *t += k);
    }
    total.map(|counts| counts.map(|sum| sum / symmetries.len()))
}
