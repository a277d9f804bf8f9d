//! Splits the board into two halves, each of which every symmetry maps to itself.

use std::cmp::Reverse;

use oxo_player::Position;
use oxo_player::rules::{masks, unfinished};

use super::bits::ones;
use super::group::SymmetryGroup;
use super::half::{Class, Half, Pattern, class_of};
use crate::rules::geometry::Geometry;

pub(crate) struct SplitBoard {
    pub cells: usize,
    pub group: SymmetryGroup,
    pub halves: [Half; 2],
    /// Each line's cells in each half.
    pub lines: Vec<[u16; 2]>,
}

/// A position's coordinates in the matrices of a ply.
pub(crate) struct Address {
    pub column_class: Class,
    pub column: usize,
    /// The symmetry that maps the canonical column to the position's column.
    pub symmetry: usize,
    pub row_class: Class,
    pub row: usize,
}

impl SplitBoard {
    /// The game must have at most 32 cells. Orbit sizes are powers of 2, so neither half exceeds
    /// 16.
    pub fn new(geometry: &Geometry) -> SplitBoard {
        let group = SymmetryGroup::new(geometry);
        let mut orbits: Vec<u64> = ones(geometry.cells).map(|cell| group.orbit(cell)).collect();
        orbits.sort_by_key(|orbit| (Reverse(orbit.count_ones()), orbit.trailing_zeros()));
        orbits.dedup();
        let mut squares = [0u64; 2];
        for orbit in orbits {
            squares[usize::from(squares[1].count_ones() < squares[0].count_ones())] |= orbit;
        }
        let halves = squares.map(|squares| Half::new(squares, &group));
        let split = |&line: &u64| [0, 1].map(|half| halves[half].cells_among(line));
        let lines = geometry.lines.iter().map(split).collect();
        SplitBoard { cells: geometry.cells.count_ones() as usize, group, halves, lines }
    }

    /// The half whose patterns are the columns at this ply.
    pub fn columns(&self, ply: usize) -> &Half {
        &self.halves[ply % 2]
    }

    pub fn rows(&self, ply: usize) -> &Half {
        self.columns(ply + 1)
    }

    /// A position's address, with the halves in the roles that they have at `ply`.
    pub fn address(&self, position: &Position, ply: usize) -> Address {
        let (mover, other) = masks(position);
        let marks =
            if ply_of(position).is_multiple_of(2) { [mover, other] } else { [other, mover] };
        let (columns, rows) = (self.columns(ply), self.rows(ply));
        let (row, row_symmetry) = rows.images(rows.pattern(marks)).min().unwrap_or_default();
        let column = columns.image(row_symmetry, columns.pattern(marks));
        let back = columns.images(column).map(|(image, s)| (image, self.group.inverses[s]));
        Address {
            column_class: class_of(column),
            column: columns.rank(column),
            symmetry: back.min().unwrap_or_default().1,
            row_class: class_of(row),
            row: rows.rank(row),
        }
    }

    /// The position with these patterns, in which neither side may have a line.
    pub fn position(&self, ply: usize, column: Pattern, row: Pattern) -> Position {
        let (column, row) = (self.columns(ply).squares(column), self.rows(ply).squares(row));
        let [mover, other] = [ply % 2, 1 - ply % 2].map(|side| column[side] | row[side]);
        unfinished(mover, other)
    }
}

pub(crate) fn ply_of(position: &Position) -> usize {
    let (mover, other) = masks(position);
    (mover | other).count_ones() as usize
}
