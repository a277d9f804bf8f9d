//! Reads a list of moves.
//!
//! ```text
//! moves = ["start"] (name* | number* | tuple*) [side]
//! name  = letters digits       b2
//! name  = name "-" name        a1-b2, where marks move
//! name  = letters              d, a column, in a game with gravity
//! tuple = [layer] row column   (1,1)
//! side  = "x" | "o"            must be the side to move
//! ```
//!
//! Moves may be separated by any punctuation, and move numbers such as `1.` or `2)` are skipped.
//! `words.rs` splits the text, `numbered.rs` gives numbers and tuples their names, and `list.rs`
//! plays the names.

mod list;
mod numbered;
mod one;
mod words;

pub(crate) use list::readings;
pub(crate) use numbered::BARE_NUMBERS;
pub(crate) use one::read_move;
