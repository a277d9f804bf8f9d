//! Reads a board, row by row.
//!
//! ```text
//! board   = rows [side]                        side.rs
//! rows    = fields | written | spaced          rows.rs
//! fields  = [square] (delimiter [square])*     X,,O     a blank field is an empty cell
//! written = (square | space | delimiter)*      X . O    every square is written
//! spaced  = (mark | hole | space)*             "X O"    a space is an empty cell
//! square  = mark | empty | hole | number       tokens.rs, and digits.rs for a number
//! mark    = ("x" | "o") [age]                  ages.rs, where marks vanish
//! side    = "x" | "o"
//! ```
//!
//! A row end may stand between any two squares. `drawing.rs` first takes the frame and the labels
//! off a drawing, and `place.rs` lays the squares on the game's board. `reach.rs` checks that a game
//! can get there.
//!
//! The grammar is ambiguous, as people's habits are, and the board's shape decides: of the forms of
//! `rows`, those that fit the board must agree.

mod ages;
mod digits;
mod drawing;
mod place;
mod reach;
mod read;
mod rows;
mod side;
mod tokens;

pub(super) use digits::is_all_numbers;
pub(super) use drawing::as_line_of_drawing;
pub(crate) use reach::reached;
pub use reach::set_up;
pub(super) use read::read;
