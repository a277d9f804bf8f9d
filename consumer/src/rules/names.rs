//! The names that people give to cells and moves.

use core::fmt;

use super::error::IllegalMove;
use super::game::Game;
use super::moves::Move;
use crate::board::cell::Cell;

impl Game<'_> {
    /// The cell in this column and row, both counted from 0, unless it is a hole or off the board.
    pub fn cell_at(&self, column: u8, row: u8) -> Option<Cell> {
        let cell = (column < self.columns() && row < self.rows())
            .then(|| Cell(row.wrapping_mul(self.columns()).wrapping_add(column)))?;
        self.cells().contains(cell).then_some(cell)
    }

    /// A cell's column and row, both counted from 0.
    pub fn coordinates(&self, cell: Cell) -> (u8, u8) {
        self.width().locate(cell)
    }

    /// Reads a name such as `b2` or `B2`. `a1` is the top left, and column `aa` follows `z`.
    ///
    /// # Errors
    /// [`IllegalMove::NotACell`] or [`IllegalMove::OffBoard`].
    pub fn parse_cell(&self, name: &[u8]) -> Result<Cell, IllegalMove> {
        const LOWER_CASE: u8 = b'a' ^ b'A';
        let (mut column, mut row, mut in_row) = (0u32, 0u32, false);
        for &byte in name {
            // The column and the row stop growing once they are off every board, so neither
            // overflows.
            match (byte, byte | LOWER_CASE) {
                (b'0'..=b'9', _) if column != 0 => {
                    row = (row * 10 + u32::from(byte - b'0')).min(255);
                    in_row = true;
                }
                (_, letter @ b'a'..=b'z') if !in_row => {
                    column = (column * 26 + u32::from(letter - b'a') + 1).min(255);
                }
                _ => return Err(IllegalMove::NotACell),
            }
        }
        if !in_row {
            return Err(IllegalMove::NotACell);
        }
        self.cell_at((column as u8).wrapping_sub(1), (row as u8).wrapping_sub(1))
            .ok_or(IllegalMove::OffBoard)
    }

    /// A cell's name, as [`Game::parse_cell`] reads it.
    pub fn cell_name(&self, cell: Cell) -> impl fmt::Display + use<> {
        let (column, row) = self.coordinates(cell);
        CellName { column, row }
    }

    /// Reads a cell's name, or two such as `a1-b2` for a mark that moves.
    ///
    /// # Errors
    /// As [`Game::parse_cell`].
    pub fn parse_move(&self, name: &[u8]) -> Result<Move, IllegalMove> {
        let mut cells = name.rsplitn(2, |&byte| byte == b'-').map(|name| self.parse_cell(name));
        let to = cells.next().unwrap_or(Err(IllegalMove::NotACell))?;
        Ok(Move { from: cells.next().transpose()?, to })
    }

    /// A move's name, as [`Game::parse_move`] reads it.
    pub fn move_name(&self, Move { from, to }: Move) -> impl fmt::Display + use<> {
        MoveName(from.map(|from| self.cell_name(from)), self.cell_name(to))
    }
}

struct MoveName<Name>(Option<Name>, Name);

impl<Name: fmt::Display> fmt::Display for MoveName<Name> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(from) = &self.0 {
            write!(f, "{from}-")?;
        }
        self.1.fmt(f)
    }
}

struct CellName {
    column: u8,
    row: u8,
}

impl fmt::Display for CellName {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(first) = (self.column / 26).checked_sub(1) {
            write!(f, "{}", char::from(b'a' + first))?;
        }
        write!(f, "{}{}", char::from(b'a' + self.column % 26), u16::from(self.row) + 1)
    }
}
