//! What a game is: a board, and the rules that hold on it.

use super::facts::{Fact, Facts};
use super::vanish::{Vanish, Vanishing};
use crate::board::cell::Cells;
use crate::board::lines::Grid;
use crate::board::shape::Board;
use crate::board::symmetry::Symmetry;

/// The rules of one game. Every table carries its own: see [`crate::Table::game`].
///
/// A [`crate::Position`] means something only to the game that it came from.
#[derive(Clone, Debug)]
pub struct Game<'a> {
    pub(crate) name: Option<&'a str>,
    pub(crate) board: Board<'a>,
    pub(crate) vanishing: Vanishing,
    pub(crate) facts: Facts,
}

impl<'a> Game<'a> {
    /// The game's name. A plain m,n,k board has none.
    pub const fn name(&self) -> Option<&'a str> {
        self.name
    }

    /// The board's width.
    pub const fn columns(&self) -> u8 {
        self.board.columns
    }

    /// The board's height.
    pub const fn rows(&self) -> u8 {
        self.board.rows
    }

    /// How the cells lie beside each other.
    pub const fn grid(&self) -> Grid {
        self.board.grid
    }

    /// Every square that is not a hole.
    pub const fn cells(&self) -> Cells {
        Cells(self.board.cells)
    }

    /// How many marks in a row win, unless the lines are listed outright.
    pub const fn line_length(&self) -> Option<u8> {
        let length = self.board.lines.length();
        if length == 0 { None } else { Some(length) }
    }

    /// Every winning line.
    pub fn lines(&self) -> impl Iterator<Item = Cells> {
        self.board.lines.all().map(Cells)
    }

    /// How many marks a side keeps, and when its oldest goes, unless marks stay.
    pub const fn mark_limit(&self) -> Option<(u8, Vanish)> {
        let Vanishing { marks, when } = self.vanishing;
        if marks == 0 { None } else { Some((marks, when)) }
    }

    /// Whether the rules leave this fact true.
    #[doc(hidden)]
    #[inline(always)]
    pub const fn has(&self, fact: Fact) -> bool {
        self.facts.contains(fact)
    }

    /// The symmetries, the identity first. On a board of one row or column some coincide.
    #[doc(hidden)]
    #[inline(always)]
    pub fn symmetries(&self) -> &[Symmetry] {
        self.board.symmetries.as_slice()
    }
}
