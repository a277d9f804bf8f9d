//! Reads a list of moves.
//!
//! ```text
//! moves = ["start"] (name* | number* | pair*) [side]
//! name  = letters digits       b2
//! name  = name "-" name        a1-b2, where marks move
//! name  = letter | number      d or 4, a column, where marks fall
//! pair  = number number        (1,1): a row, then a column
//! side  = "x" | "o"            must be the side to move
//! ```
//!
//! Any punctuation parts the moves, and move numbers such as `1.` or `2)` are skipped. [`words`]
//! splits the text, [`numbered`] gives numbers and pairs their names, and [`list`] plays the names.

mod columns;
mod list;
mod numbered;
mod one;
mod words;

pub(super) use list::read;
pub(crate) use list::read_move;
