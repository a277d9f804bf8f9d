//! Rotations and reflections of the board.

use super::cell::{Cell, Cells, Width};

/// A hexagon has twelve; a square has eight.
const MAX_SYMMETRIES: usize = 12;

/// Sends the cell in `column` and `row` to `origin + column·across + row·down`, modulo 64.
///
/// ```text
/// identity     a quarter turn: origin 2, across 3, down -1
/// 0 1 2        2 5 8
/// 3 4 5   ->   1 4 7
/// 6 7 8        0 3 6
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Symmetry {
    /// Where `a1` goes.
    pub origin: u8,
    /// What a step to the right adds.
    pub across: u8,
    /// What a step down adds.
    pub down: u8,
}

impl Symmetry {
    pub(crate) const fn identity(columns: u8) -> Self {
        Symmetry { origin: 0, across: 1, down: columns }
    }

    /// Where a cell goes, on a board of this width.
    #[cfg_attr(target_os = "none", inline(never))]
    #[cfg_attr(not(target_os = "none"), inline(always))]
    pub(crate) fn cell(self, width: Width, cell: Cell) -> Cell {
        let (column, row) = width.locate(cell);
        let offset = self.across.wrapping_mul(column).wrapping_add(self.down.wrapping_mul(row));
        Cell(self.origin.wrapping_add(offset) & 63)
    }

    /// The cell that goes to `place`. Repeating a symmetry returns every cell to its start within
    /// six steps, so the answer is the last cell of the cycle from `place`.
    #[inline(always)]
    pub(crate) fn source(self, width: Width, place: Cell) -> Cell {
        let mut cell = place;
        for _ in 0..MAX_SYMMETRIES / 2 {
            match self.cell(width, cell) {
                next if next == place => break,
                next => cell = next,
            }
        }
        cell
    }

    /// Where a set of cells goes, on a board of this width.
    #[inline]
    pub fn cells(self, columns: u8, Cells(mut rest): Cells) -> Cells {
        let (mut image, mut row_start) = (0, self.origin);
        while rest != 0 {
            let mut target = row_start;
            for _ in 0..columns {
                image |= Cell(target & 63).bit_if(rest & 1 != 0);
                rest >>= 1;
                target = target.wrapping_add(self.across);
            }
            row_start = row_start.wrapping_add(self.down);
        }
        Cells(image)
    }

    /// Reverses the order of the `count` columns, then applies `self`.
    const fn mirrored(self, count: u8) -> Self {
        let origin = self.origin.wrapping_add(self.across.wrapping_mul(count - 1));
        Symmetry { origin, across: self.across.wrapping_neg(), down: self.down }
    }

    /// Swaps columns with rows, then applies `self`.
    const fn transposed(self) -> Self {
        Symmetry { origin: self.origin, across: self.down, down: self.across }
    }
}

#[derive(Clone, Debug)]
pub(crate) enum Symmetries {
    /// Kept outside the table, so that a program for one such game need not hold its `Table`.
    ThreeByThree,
    Own {
        all: [Symmetry; MAX_SYMMETRIES],
        count: u8,
    },
}

static THREE_BY_THREE: [Symmetry; 8] = Symmetries::turns_and_flips(3, 3);

impl Symmetries {
    pub const fn of_rectangle(columns: u8, rows: u8) -> Self {
        if columns == 3 && rows == 3 {
            return Symmetries::ThreeByThree;
        }
        let mut all = [Symmetry::identity(columns); MAX_SYMMETRIES];
        if let Some(first) = all.first_chunk_mut() {
            *first = Symmetries::turns_and_flips(columns, rows);
        }
        Symmetries::Own { all, count: if columns == rows { 8 } else { 4 } }
    }

    /// The last four hold only for a square.
    const fn turns_and_flips(columns: u8, rows: u8) -> [Symmetry; 8] {
        let same = Symmetry::identity(columns);
        let mirror = same.mirrored(columns);
        let flip = same.transposed().mirrored(rows).transposed();
        let half_turn = flip.mirrored(columns);
        let (a, b) = (same.transposed(), mirror.transposed());
        [same, mirror, flip, half_turn, a, b, flip.transposed(), half_turn.transposed()]
    }

    /// Symmetries that a table lists as origin, across and down. Returns `None` for an impossible
    /// number of them.
    pub const fn listed(mut listed: &[[u8; 3]]) -> Option<Self> {
        let (mut all, count) = ([Symmetry::identity(0); MAX_SYMMETRIES], listed.len());
        if count == 0 || count > MAX_SYMMETRIES {
            return None;
        }
        let mut unfilled = all.as_mut_slice();
        while let ([symmetry, later @ ..], &[[origin, across, down], ref rest @ ..]) =
            (unfilled, listed)
        {
            *symmetry = Symmetry { origin, across, down };
            (unfilled, listed) = (later, rest);
        }
        Some(Symmetries::Own { all, count: count as u8 })
    }

    #[inline]
    pub fn as_slice(&self) -> &[Symmetry] {
        match self {
            Symmetries::ThreeByThree => &THREE_BY_THREE,
            Symmetries::Own { all, count } => all.get(..(*count).into()).unwrap_or(&[]),
        }
    }
}
