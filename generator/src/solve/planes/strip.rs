//! A strip that has just been solved.

use oxo_player::Position;

use super::bits::{LANES, ROW_POSITIONS, RowBits, each};
use super::board::SplitBoard;
use super::code::{Code, CodeRow};
use super::half::Pattern;
use super::lines::LineDetector;
use crate::solve::cpu::Cpu;
use crate::solve::verdict::Verdict;

pub(crate) struct Strip<'a, C> {
    pub board: &'a SplitBoard,
    pub cpu: Cpu,
    pub ply: usize,
    /// The strip's index in its ply.
    pub number: usize,
    pub columns: &'a [Pattern],
    pub rows: &'a [Pattern],
    pub codes: &'a [CodeRow<C>],
    pub lines: &'a LineDetector,
    /// The offsets of the mispredicted values, in ascending order.
    pub mispredictions: &'a [u32],
}

impl<C: Code> Strip<'_, C> {
    pub fn verdict(&self, offset: usize) -> Verdict {
        verdict_at(self.codes, offset, self.ply)
    }

    /// The distinct positions of a row in which neither side has a line.
    #[inline(always)]
    pub fn without_line(&self, row: Pattern) -> RowBits {
        let (won, impossible) = (self.lines.won(row), self.lines.impossible(row));
        each(|lane| self.lines.distinct[lane] & !(won[lane] | impossible[lane]))
    }

    /// The position at an offset, if it is in [`Strip::without_line`].
    pub fn position(&self, offset: usize) -> Option<Position> {
        let row = *self.rows.get(offset / ROW_POSITIONS)?;
        let is_open = self.without_line(row)[offset / 64 % LANES] >> (offset % 64) & 1 != 0;
        is_open.then(|| self.position_unchecked(offset))
    }

    /// The position at an offset that is known to be in [`Strip::without_line`].
    pub fn position_unchecked(&self, offset: usize) -> Position {
        let (width, in_row) = (self.board.group.width(), offset % ROW_POSITIONS);
        let column =
            self.board.columns(self.ply).image(in_row / width, self.columns[in_row % width]);
        self.board.position(self.ply, column, self.rows[offset / ROW_POSITIONS])
    }
}

pub(crate) fn verdict_at<C: Code>(codes: &[CodeRow<C>], offset: usize, ply: usize) -> Verdict {
    codes.as_flattened()[offset / 64].verdict(offset % 64, ply)
}
