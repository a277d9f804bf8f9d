//! The names and numbers of cells, in each order that programs list them in.

use std::fmt::Display;
use std::str::FromStr;

use oxo_player::rules::Move;
use oxo_player::{Cell, Game};

/// The order in which a board lists its cells, and in which cell numbers count. Layers always
/// follow each other from the first.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum CellOrder {
    /// Row by row from the top left.
    #[default]
    Rows,
    /// Row by row from the bottom left. The bottom row is row 1.
    RowsUp,
    /// Column by column from the top left.
    Columns,
    /// Column by column from the bottom left. The bottom row is row 1.
    ColumnsUp,
}

impl CellOrder {
    /// Each order, with its name.
    pub const NAMED: [(&str, CellOrder); 4] = [
        ("rows", Self::Rows),
        ("rows-up", Self::RowsUp),
        ("columns", Self::Columns),
        ("columns-up", Self::ColumnsUp),
    ];

    /// Whether row 1 is the bottom one.
    pub fn is_up(self) -> bool {
        matches!(self, Self::RowsUp | Self::ColumnsUp)
    }
}

impl FromStr for CellOrder {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let found = CellOrder::NAMED.into_iter().find(|(name, _)| name.eq_ignore_ascii_case(text));
        found.map(|(_, order)| order).ok_or("give rows, rows-up, columns or columns-up")
    }
}

/// A game's squares, named and numbered in one order. A game alone converts to the default order.
#[derive(Clone, Copy)]
pub struct Coordinates<'g> {
    /// The game.
    pub game: &'g Game<'g>,
    /// The order.
    pub order: CellOrder,
}

impl<'g> From<&'g Game<'g>> for Coordinates<'g> {
    fn from(game: &'g Game<'g>) -> Self {
        Coordinates { game, order: CellOrder::Rows }
    }
}

impl Coordinates<'_> {
    /// Turns a row counted from the top into the same row in this order, and back. Both are from 0.
    pub fn row(self, row: u8) -> u8 {
        if !self.order.is_up() {
            return row;
        }
        let height = self.game.rows() / self.game.layers();
        row / height * height + (height - 1 - row % height)
    }

    /// The square in this row and column, counted from 0 in this order.
    pub(super) fn square(self, row: u8, column: u8) -> Cell {
        Cell(self.row(row) * self.game.columns() + column)
    }

    /// How many squares a board lists together: a row, or a column of one layer.
    pub fn width(self) -> u8 {
        match self.order {
            CellOrder::Rows | CellOrder::RowsUp => self.game.columns(),
            CellOrder::Columns | CellOrder::ColumnsUp => self.game.rows() / self.game.layers(),
        }
    }

    /// Every square in this order, holes included.
    pub fn squares(self) -> impl ExactSizeIterator<Item = Cell> + Clone {
        let (columns, width) = (self.game.columns(), self.width());
        (0..columns * self.game.rows()).map(move |index| match self.order {
            CellOrder::Rows => Cell(index),
            CellOrder::RowsUp => self.mirrored(Cell(index)),
            CellOrder::Columns | CellOrder::ColumnsUp => {
                let (column, row) = (index / width, index % width);
                self.square(column / columns * width + row, column % columns)
            }
        })
    }

    /// A square's place among [`Coordinates::squares`].
    pub fn number(self, square: Cell) -> usize {
        self.squares().take_while(|&other| other != square).count()
    }

    /// A cell's name, such as `b2`.
    pub fn cell_name(self, cell: Cell) -> impl Display + use<> {
        self.game.cell_name(self.mirrored(cell))
    }

    /// A move's name, such as `b2` or `a1-b2`.
    pub fn move_name(self, Move { from, to }: Move) -> impl Display + use<> {
        let from = from.map(|from| self.mirrored(from));
        self.game.move_name(Move { from, to: self.mirrored(to) })
    }

    /// The square that has this one's name in the default order.
    fn mirrored(self, square: Cell) -> Cell {
        let (column, row) = self.game.coordinates(square);
        self.square(row, column)
    }
}

/// The column that has these lower-case letters, from 0. Column `aa` follows `z`.
pub(super) fn column_named(letters: &str) -> Option<usize> {
    let value = |letter: &u8| letter.is_ascii_lowercase().then(|| usize::from(letter - b'a'));
    match letters.as_bytes() {
        [only] => value(only),
        [first, second] => Some(26 * (value(first)? + 1) + value(second)?),
        _ => None,
    }
}

/// The letters of a column that is counted from 0.
pub fn column_name(game: &Game<'_>, column: u8) -> String {
    game.cell_name(Cell(column)).to_string().replace('1', "")
}
