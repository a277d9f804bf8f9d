//! Positions as text. `docs/positions.md` lists the spellings.
//!
//! People's habits overlap, so a text is read in every way that the grammar allows: as a board, and
//! as a list of moves. The readings that give a possible position must agree.

mod advice;
mod board;
mod coordinates;
mod field;
mod lines;
mod moves;
mod parse;
mod reader;
mod settings;
mod spell;

pub(crate) use board::reached;
pub use board::set_up;
pub use coordinates::{CellOrder, Coordinates, column_name};
pub use field::Field;
pub use lines::{Line, Lines, Unit};
pub(crate) use moves::read_move;
pub use parse::{Parsed, parse, parse_position};
pub use reader::Reader;
pub use settings::{Notation, Numbers, Symbols};
pub use spell::{age, spell_board, spell_cells, spell_moves, spell_state};
pub(crate) use spell::{moves_for, spell_position, spell_steps};
