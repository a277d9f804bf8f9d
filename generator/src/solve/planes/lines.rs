//! Detects completed lines and threats in all the positions of a row at once.
//!
//! A line has a part in each half. The row's pattern shows which lines are filled in the rows'
//! half, and a precomputed bit set per line shows which columns fill the other part.

use super::bits::{LANES, RowBits, each, ones, or};
use super::board::SplitBoard;
use super::half::{HALF_CELLS, Pattern, sides};

/// A lookup table for up to 64 lines. For each byte of a set of cells, it gives the lines that
/// contain at least one of those cells, and the lines that contain at least two.
type Crossings = [[[u64; 2]; 256]; 2];

#[derive(Default)]
pub(crate) struct LineDetector {
    /// The side that made the last move.
    last: usize,
    /// The lookup tables of each half.
    crossings: [Vec<Crossings>; 2],
    chunks: Vec<Chunk>,
    /// The strip's columns, excluding padding and repeated images of a symmetric column.
    pub distinct: RowBits,
}

/// For up to 64 lines, the columns that fill or nearly fill their part of each line.
struct Chunk {
    /// The columns in which the part is full: for the side that has just moved, then for the other.
    filled: [ByLine; 2],
    /// The columns in which the side that has just moved fills all but one cell, which is empty.
    nearly: ByLine,
}

struct ByLine {
    columns: [RowBits; 64],
    /// The lines whose set of columns is not empty.
    live: u64,
}

impl ByLine {
    const NONE: ByLine = ByLine { columns: [[0; LANES]; 64], live: 0 };

    #[inline(always)]
    fn set(&mut self, line: usize, columns: RowBits) {
        self.columns[line] = columns;
        self.live = self.live & !(1 << line) | u64::from(columns != [0; LANES]) << line;
    }

    #[inline(always)]
    fn any_of(&self, lines: u64, mut found: RowBits) -> RowBits {
        for line in ones(lines & self.live) {
            found = or(found, &self.columns[line % 64]);
        }
        found
    }
}

impl LineDetector {
    pub fn new(board: &SplitBoard) -> LineDetector {
        let crossings = [0, 1].map(|half| {
            let of_chunk = |lines: &[[u16; 2]]| {
                let mut crossings = [[[0; 2]; 256]; 2];
                for (table, shift) in crossings.iter_mut().zip([0, 8]) {
                    for byte in 1..256 {
                        let cell = shift + usize::trailing_zeros(byte);
                        let through = lines
                            .iter()
                            .rfold(0, |all, line| all << 1 | u64::from(line[half] >> cell & 1));
                        let [once, twice] = table[byte & (byte - 1)];
                        table[byte] = [once | through, twice | once & through];
                    }
                }
                crossings
            };
            board.lines.chunks(64).map(of_chunk).collect()
        });
        let blank = |_| Chunk { filled: [ByLine::NONE; 2], nearly: ByLine::NONE };
        LineDetector {
            crossings,
            chunks: board.lines.chunks(64).map(blank).collect(),
            ..LineDetector::default()
        }
    }

    /// Precomputes the bit sets for a strip's columns.
    #[inline(always)]
    pub fn prepare(&mut self, board: &SplitBoard, ply: usize, columns: &[Pattern]) {
        let (half, share) = (board.columns(ply), board.group.share());
        let (mut marks, mut present) = ([[[0; LANES]; HALF_CELLS]; 2], [0; LANES]);
        for (part, columns) in columns.chunks(64).enumerate() {
            let mut untransformed = [[0; HALF_CELLS]; 2];
            for (bit, &column) in columns.iter().enumerate() {
                for (planes, cells) in untransformed.iter_mut().zip(sides(column)) {
                    ones(cells.into()).for_each(|cell| planes[cell] |= 1 << bit);
                }
            }
            for (symmetry, targets) in half.targets.iter().enumerate() {
                let lane = symmetry * share + part;
                present[lane] = u64::MAX >> (64 - columns.len());
                for (cell, &target) in targets.iter().enumerate() {
                    [0, 1]
                        .into_iter()
                        .for_each(|side| marks[side][target][lane] = untransformed[side][cell]);
                }
            }
        }
        let differ = |a, b| {
            marks.as_flattened().iter().fold(0, |any, cell: &RowBits| any | cell[a] ^ cell[b])
        };
        self.distinct = each(|lane| {
            let earlier = (lane % share..lane).step_by(share);
            earlier.fold(present[lane], |new, earlier| new & differ(earlier, lane))
        });

        self.last = 1 - ply % 2;
        for (number, line) in board.lines.iter().enumerate() {
            let (mut made, mut own, mut nearly) = (present, present, [0; LANES]);
            for cell in ones(line[ply % 2].into()) {
                let (last, mover) = (&marks[self.last][cell], &marks[1 - self.last][cell]);
                nearly = each(|l| nearly[l] & last[l] | made[l] & !(last[l] | mover[l]));
                (made, own) = (each(|l| made[l] & last[l]), each(|l| own[l] & mover[l]));
            }
            let chunk = &mut self.chunks[number / 64];
            chunk.filled[0].set(number % 64, made);
            chunk.filled[1].set(number % 64, own);
            chunk.nearly.set(number % 64, nearly);
        }
    }

    /// The positions in which the side that has just moved has a line.
    #[inline(always)]
    pub fn won(&self, row: Pattern) -> RowBits {
        self.with_line(row, 0)
    }

    /// The positions in which the side to move has a line, which are unreachable.
    #[inline(always)]
    pub fn impossible(&self, row: Pattern) -> RowBits {
        self.with_line(row, 1)
    }

    #[inline(always)]
    fn with_line(&self, row: Pattern, role: usize) -> RowBits {
        let mut found = [0; LANES];
        for (chunk, crossings) in self.chunks() {
            let [lacking, _] = intersecting(crossings, !sides(row)[(self.last ^ role) % 2]);
            found = chunk.filled[role].any_of(!lacking, found);
        }
        found
    }

    /// The positions in which the side that has just moved is one mark short of a line.
    #[inline(always)]
    pub fn threatened(&self, row: Pattern) -> RowBits {
        let (sides, mut found) = (sides(row), [0; LANES]);
        for (chunk, crossings) in self.chunks() {
            let [lacking, lacking_two] = intersecting(crossings, !sides[self.last % 2]);
            let [blocked, _] = intersecting(crossings, sides[(self.last ^ 1) % 2]);
            found = chunk.nearly.any_of(!lacking, found);
            found = chunk.filled[0].any_of(lacking & !lacking_two & !blocked, found);
        }
        found
    }

    /// Visits each line that the side that has just moved has completed in some position of the
    /// row, with the index of the line and those positions.
    #[inline(always)]
    pub fn made(&self, row: Pattern, mut visit: impl FnMut(usize, &RowBits)) {
        for (number, (chunk, crossings)) in self.chunks().enumerate() {
            let [lacking, _] = intersecting(crossings, !sides(row)[self.last % 2]);
            for line in ones(!lacking & chunk.filled[0].live) {
                visit(64 * number + line, &chunk.filled[0].columns[line % 64]);
            }
        }
    }

    #[inline(always)]
    fn chunks(&self) -> impl Iterator<Item = (&Chunk, &Crossings)> {
        // The index of the rows' half equals that of the side that has just moved.
        self.chunks.iter().zip(&self.crossings[self.last % 2])
    }
}

/// The lines that contain at least one of these cells, and those that contain at least two.
#[inline(always)]
fn intersecting(crossings: &Crossings, cells: u16) -> [u64; 2] {
    let (low, high) =
        (crossings[0][usize::from(cells & 255)], crossings[1][usize::from(cells >> 8)]);
    [low[0] | high[0], low[1] | high[1] | low[0] & high[0]]
}
