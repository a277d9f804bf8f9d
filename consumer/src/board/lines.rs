//! A game's winning lines as bit masks, produced on demand so that they need no RAM.

use core::ops::{BitAnd, BitOr, Shl, Shr};

use super::cell::{Cell, Cells, Width};

/// The most lines that a game may list, which bounds the work of a lookup.
pub const MAX_LISTED_LINES: usize = 1024;

/// How the cells lie beside each other.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Grid {
    /// Lines run along rows, columns and both diagonals.
    Square,
    /// Lines run along rows, columns and the diagonal that rises to the right. Draw each row half
    /// a cell to the right of the one above.
    Hex,
}

/// A step to the right, down, down the rising diagonal, and down the falling one.
const DIRECTIONS: [(i32, i32); 4] = [(1, 0), (0, 1), (-1, 1), (1, 1)];

impl Grid {
    /// How many of [`DIRECTIONS`] its lines take.
    const fn direction_count(self) -> usize {
        match self {
            Grid::Square => 4,
            Grid::Hex => 3,
        }
    }

    pub(crate) fn directions(self) -> impl Iterator<Item = (i32, i32)> {
        DIRECTIONS.into_iter().take(self.direction_count())
    }
}

/// The straight lines of one direction: one shape, shifted to each cell where it fits.
///
/// ```text
/// shape    starts     lines
/// # . .    # # #      # . .   . # .   . . #
/// # . .    . . .      # . .   . # .   . . #
/// # . .    . . .      # . .   . # .   . . #
/// ```
#[derive(Clone, Copy, Debug)]
struct Direction {
    shape: u64,
    starts: u64,
}

impl Direction {
    const NONE: Self = Direction { shape: 0, starts: 0 };

    const fn new(columns: u8, rows: u8, cells: u64, length: u8, (right, down): (i32, i32)) -> Self {
        let (columns, rows, reach) = (columns as i32, rows as i32, length as i32 - 1);
        if reach * right.abs() >= columns || reach * down >= rows {
            return Self::NONE;
        }
        let mut shape = 0;
        let mut step = 0;
        while step <= reach {
            shape |= 1 << (step * (down * columns + right));
            step += 1;
        }
        let (mut starts, mut column, mut row) = (0, 0, 0);
        while row + reach * down < rows {
            let (start, end_column) = (row * columns + column, column + reach * right);
            if end_column >= 0 && end_column < columns && shape << start & !cells == 0 {
                starts |= 1 << start;
            }
            (column, row) = if column + 1 < columns { (column + 1, row) } else { (0, row + 1) };
        }
        Direction { shape, starts }
    }
}

#[derive(Clone, Debug)]
pub(crate) struct LineSet<'a> {
    directions: [Direction; 4],
    /// For each direction, how far a line's cells are from each other.
    steps: [u8; 4],
    length: u8,
    /// The board's width. It is stored here because it fills padding, and so costs a chip no flash.
    pub width: Width,
    /// [`cover_any`], unless every square fits 32 bits and no line is listed. Called through
    /// this pointer, it is linked only into programs that have such a game.
    cover_any: Option<fn(&LineSet<'_>, u64, bool) -> u64>,
    listed: &'a [[u8; 8]],
}

/// A set of cells in 32 or 64 bits.
trait Word:
    Copy
    + BitAnd<Output = Self>
    + BitOr<Output = Self>
    + Shl<u8, Output = Self>
    + Shr<u8, Output = Self>
{
}

impl Word for u32 {}
impl Word for u64 {}

impl<'a> LineSet<'a> {
    pub const fn new(
        columns: u8,
        rows: u8,
        cells: u64,
        grid: Grid,
        length: u8,
        listed: &'a [[u8; 8]],
    ) -> Self {
        let mut directions = [Direction::NONE; 4];
        let mut wanted = match length {
            _ if !listed.is_empty() => 0,
            // A line of one cell is the same line in every direction.
            0 | 1 => length as usize,
            _ => grid.direction_count(),
        };
        let (mut unfilled, mut ways) = (directions.as_mut_slice(), DIRECTIONS.as_slice());
        while let (1.., [direction, later @ ..], [way, rest @ ..]) = (wanted, unfilled, ways) {
            *direction = Direction::new(columns, rows, cells, length, *way);
            (wanted, unfilled, ways) = (wanted - 1, later, rest);
        }
        let [across, down, rising, falling] = &directions;
        // The lowest bit of a shape is its start, and the next is one step on.
        const fn step(direction: &Direction) -> u8 {
            (direction.shape & !1).trailing_zeros() as u8 % 64
        }
        let steps = [step(across), step(down), step(rising), step(falling)];
        let narrow = columns as u32 * rows as u32 <= u32::BITS && listed.is_empty();
        let cover_any = if narrow { None } else { Some(cover_any as _) };
        LineSet { directions, steps, length, width: Width::new(columns), cover_any, listed }
    }

    /// How many cells a straight line has, or 0.
    pub const fn length(&self) -> u8 {
        self.length
    }

    /// The cells of every line that lies within `marks`, or with `one_gap`, within them but for
    /// one cell.
    #[inline(always)]
    pub fn cover(&self, marks: u64, one_gap: bool) -> u64 {
        match self.cover_any {
            _ if usize::BITS == 64 => cover_any(self, marks, one_gap),
            Some(cover_any) => cover_any(self, marks, one_gap),
            // A 32-bit chip needs a library call for a 64-bit shift, so a small board uses 32 bits.
            None => self.cover_narrow(marks as u32, one_gap).into(),
        }
    }

    /// Separate from [`Self::cover`], so that its callers need not compute the high half of
    /// `marks`.
    #[inline(never)]
    fn cover_narrow(&self, marks: u32, one_gap: bool) -> u32 {
        self.cover_straight(marks, one_gap, |word| word as u32)
    }

    /// It reads no field by a varying index, so a program for one game has these numbers in its
    /// code, and need not hold its `Table`.
    #[inline(always)]
    fn cover_straight<W: Word>(&self, marks: W, one_gap: bool, word: impl Fn(u64) -> W) -> W {
        let [a, b, c, d] = &self.directions;
        let starts = [word(a.starts), word(b.starts), word(c.starts), word(d.starts)];
        let mut steps = u32::from_le_bytes(self.steps);
        let mut cells = word(0);
        for &starts in &starts {
            cells = cells | cover_along(marks, one_gap, starts, steps as u8, self.length);
            steps >>= 8;
        }
        cells
    }

    #[inline]
    pub fn all(&self) -> LineIter<'_> {
        LineIter { set: self, through: None, next: 0, pending: Direction::NONE }
    }

    #[inline]
    pub fn through(&self, cell: Cell) -> LineIter<'_> {
        LineIter { through: Some(cell), ..self.all() }
    }
}

/// Tests all the lines of a direction at once, each at the bit of its start:
///
/// ```text
/// marks              . # # # . #
/// marks >> step      # # # . # .
/// marks >> 2·step    # # . # . .
/// whole              . 1 . . . .
/// nearly             1 1 1 1 . .
/// ```
#[inline(always)]
fn cover_along<W: Word>(mut marks: W, one_gap: bool, starts: W, step: u8, length: u8) -> W {
    let (mut whole, mut nearly) = (starts, starts);
    for _ in 0..length {
        nearly = nearly & marks | whole;
        whole = whole & marks;
        marks = marks >> step;
    }
    let mut cells = if one_gap { nearly } else { whole };
    for _ in 1..length {
        cells = cells | cells << step;
    }
    cells
}

fn cover_any(set: &LineSet<'_>, marks: u64, one_gap: bool) -> u64 {
    let mut cells = set.cover_straight(marks, one_gap, |word| word);
    for line in set.listed.iter().copied().map(u64::from_le_bytes) {
        let gaps = Cells(line & !marks);
        if gaps.is_empty() || one_gap && !gaps.has_several() {
            cells |= line;
        }
    }
    cells
}

pub(crate) struct LineIter<'s> {
    set: &'s LineSet<'s>,
    through: Option<Cell>,
    /// Counts through the four directions, then the listed lines.
    next: usize,
    pending: Direction,
}

impl Iterator for LineIter<'_> {
    type Item = u64;

    #[inline]
    fn next(&mut self) -> Option<u64> {
        while self.pending.starts == 0 {
            let index = self.next;
            self.next += 1;
            let Some((direction, &step)) =
                self.set.directions.get(index).zip(self.set.steps.get(index))
            else {
                let line = u64::from_le_bytes(*self.set.listed.get(index - 4)?);
                if self.through.is_none_or(|cell| line & cell.bit() != 0) {
                    return Some(line);
                }
                continue;
            };
            self.pending = *direction;
            if let Some(Cell(cell)) = self.through {
                let span = step.wrapping_mul(self.set.length.wrapping_sub(1));
                // The lines through a cell start on the shape that ends at that cell.
                self.pending.starts &= match cell.checked_sub(span) {
                    Some(first) => direction.shape.wrapping_shl(first.into()),
                    None => direction.shape.wrapping_shr((span - cell).into()),
                };
            }
        }
        let Direction { shape, starts } = self.pending;
        let first = starts & starts.wrapping_neg();
        self.pending.starts ^= first;
        Some(shape.wrapping_mul(first))
    }
}
