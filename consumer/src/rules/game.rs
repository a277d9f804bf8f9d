//! What a game is: a board, and the rules that hold on it.

use super::error::IllegalMove;
use super::facts::{Fact, Facts};
use super::position::{NO_CELL, Position, Side};
use super::vanish::{Vanish, Vanishing};
use crate::board::cell::{Cell, Cells, Width};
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
    /// For each extension rule, its number, the length of its argument in two bytes, and the argument.
    pub(crate) extensions: &'a [u8],
    pub(crate) facts: Facts,
    pub(crate) hooks: Option<&'static Hooks>,
}

/// A rule that a table names by its number.
#[derive(Debug)]
pub struct Rule {
    /// The rule's number in a table.
    pub number: u8,
    pub(crate) breaks: &'static [Fact],
    pub(crate) hooks: Option<&'static Hooks>,
    /// Whether a symmetry of the cells and lines is one of this rule too.
    pub(crate) allows: fn(&Game<'_>, Symmetry) -> bool,
}

/// A rule's own way to take a turn. Behind these pointers, its code is linked only into programs
/// that have such a game.
#[derive(Debug)]
pub(crate) struct Hooks {
    /// For a position that no line has ended.
    pub legal_moves: fn(&Game<'_>, &Position) -> Cells,
    pub advance: fn(&Game<'_>, &mut Position, Cell) -> Result<(), IllegalMove>,
    pub moves_toward: fn(&Game<'_>, &Position, Side, Target) -> Cells,
}

/// Where a move may put its mark.
#[derive(Clone, Copy)]
pub(crate) enum Target {
    /// On a cell that would complete a side's line.
    Line,
    /// On any other.
    NoLine,
}

impl Target {
    /// These cells, given those that would complete a line.
    #[inline(always)]
    pub fn cells(self, completing: u64) -> u64 {
        match self {
            Target::Line => completing,
            Target::NoLine => !completing,
        }
    }
}

/// The first extension rule's number and argument, and the rules after it.
pub(crate) const fn split_rule(extensions: &[u8]) -> Option<(u8, &[u8], &[u8])> {
    let [number, low, high, rest @ ..] = extensions else { return None };
    match rest.split_at_checked(u16::from_le_bytes([*low, *high]) as usize) {
        Some((argument, rest)) => Some((*number, argument, rest)),
        None => None,
    }
}

impl<'a> Game<'a> {
    /// The game's name. A plain m,n,k board has none.
    pub const fn name(&self) -> Option<&'a str> {
        self.name
    }

    /// The board's width.
    pub const fn columns(&self) -> u8 {
        self.width().columns
    }

    #[inline(always)]
    pub(crate) const fn width(&self) -> Width {
        self.board.lines.width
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

    /// How many marks in a row make a line, unless the lines are listed outright.
    pub const fn line_length(&self) -> Option<u8> {
        let length = self.board.lines.length();
        if length == 0 { None } else { Some(length) }
    }

    /// Every winning line.
    pub fn lines(&self) -> impl Iterator<Item = Cells> {
        self.board.lines.all().map(Cells)
    }

    /// How many marks a side keeps, and when its oldest goes, if marks vanish.
    pub const fn mark_limit(&self) -> Option<(u8, Vanish)> {
        let Vanishing { marks, when } = self.vanishing;
        if marks == 0 { None } else { Some((marks, when)) }
    }

    /// Whether the rules leave this fact true.
    #[inline(always)]
    pub const fn has(&self, fact: Fact) -> bool {
        self.facts.contains(fact)
    }

    /// The argument of an extension rule, if the game has that rule.
    pub fn argument(&self, number: u8) -> Option<&'a [u8]> {
        let mut extensions = self.extensions;
        loop {
            match split_rule(extensions)? {
                (found, argument, _) if found == number => return Some(argument),
                (.., rest) => extensions = rest,
            }
        }
    }

    /// Where a symmetry sends a cell.
    #[inline]
    pub fn image(&self, symmetry: Symmetry, cell: Cell) -> Cell {
        symmetry.cell(self.width(), cell)
    }

    /// The image of a position under a symmetry.
    pub fn transform(&self, position: &Position, symmetry: Symmetry) -> Position {
        let cells = |cells| symmetry.cells(self.columns(), Cells(cells)).0;
        let recent = position
            .recent
            .map(|cell| if cell == NO_CELL { cell } else { self.image(symmetry, cell) });
        Position { mover: cells(position.mover), other: cells(position.other), recent, ..*position }
    }

    /// A legal move, and its images under the symmetries that leave the position as it is.
    pub fn symmetric_moves(&self, position: &Position, cell: Cell) -> Cells {
        let mut moves = cell.bit();
        for &symmetry in self.symmetries() {
            let keeps_set = |&cells: &u64| symmetry.cells(self.columns(), Cells(cells)).0 == cells;
            let keeps_age = |&mark: &Cell| mark == NO_CELL || self.image(symmetry, mark) == mark;
            if position.recent.iter().all(keeps_age)
                && [position.mover, position.other].iter().all(keeps_set)
            {
                moves |= self.image(symmetry, cell).bit();
            }
        }
        // In a damaged table, a supposed symmetry may lead off the board.
        Cells(moves & self.legal_moves(position).0)
    }

    /// The symmetries, the identity first. On a board of one row or column some coincide.
    #[inline(always)]
    pub fn symmetries(&self) -> &[Symmetry] {
        self.board.symmetries.as_slice()
    }
}
