//! Finds the lines within a set of cells, in four directions at once.

use std::array::from_fn;

use oxo_player::Cells;

/// A word for each direction. The compiler makes it one vector.
type Lanes = [u64; 4];

pub(super) struct LineScanner {
    /// For each direction, the lowest cell of each line, and how far its cells are from each other.
    starts: Lanes,
    steps: Lanes,
    length: usize,
    /// The lines that fit no direction, as across an edge.
    others: Vec<u64>,
}

impl LineScanner {
    pub fn new(lines: &[u64]) -> LineScanner {
        let length = lines.first().map_or(1, |line| line.count_ones() as usize);
        let mut sorted = LineScanner { starts: [0; 4], steps: [0; 4], length, others: Vec::new() };
        for &line in lines {
            let bits = Vec::from_iter(Cells(line).map(|cell| u64::from(cell.0)));
            let step = bits.get(1).map_or(0, |second| second - bits[0]);
            let is_even = bits.len() == length && bits.windows(2).all(|b| b[1] - b[0] == step);
            let lane = (0..4).find(|&lane| sorted.starts[lane] == 0 || sorted.steps[lane] == step);
            match lane.filter(|_| is_even) {
                Some(lane) => {
                    sorted.steps[lane] = step;
                    sorted.starts[lane] |= 1 << bits[0];
                }
                None => sorted.others.push(line),
            }
        }
        sorted
    }

    /// The cells of the lines that lie within `cells`.
    #[inline(always)]
    pub fn within(&self, cells: u64) -> u64 {
        self.cover::<false>(cells)
    }

    /// The cells that would complete a line with these marks.
    #[inline(always)]
    pub fn gaps(&self, marks: u64) -> u64 {
        self.cover::<true>(marks) & !marks
    }

    #[inline(always)]
    fn cover<const ONE_GAP: bool>(&self, cells: u64) -> u64 {
        // With its length known, the usual line's loops are unrolled.
        let mut cover = match self.length {
            4 => self.cover_straight::<ONE_GAP>(cells, 4),
            length => self.cover_straight::<ONE_GAP>(cells, length),
        };
        for &line in &self.others {
            cover |= if (line & !cells).count_ones() <= ONE_GAP.into() { line } else { 0 };
        }
        cover
    }

    /// Tests every line at the bit of its start, and then spreads that bit along the line:
    ///
    /// ```text
    /// cells              . # # # . #
    /// cells >> step      # # # . # .
    /// cells >> 2·step    # # . # . .
    /// whole              . 1 . . . .
    /// nearly             1 1 1 1 . .
    /// ```
    #[inline(always)]
    fn cover_straight<const ONE_GAP: bool>(&self, cells: u64, length: usize) -> u64 {
        let (mut whole, mut nearly, mut cells) = (self.starts, self.starts, [cells; 4]);
        for _ in 0..length {
            nearly = from_fn(|lane| nearly[lane] & cells[lane] | whole[lane]);
            whole = from_fn(|lane| whole[lane] & cells[lane]);
            cells = from_fn(|lane| cells[lane] >> (self.steps[lane] % 64));
        }
        let mut cover = if ONE_GAP { nearly } else { whole };
        for _ in 1..length {
            cover = from_fn(|lane| cover[lane] | cover[lane] << (self.steps[lane] % 64));
        }
        cover.into_iter().fold(0, |all, lane| all | lane)
    }
}
