//! Positions as text. `docs/positions.md` lists the spellings.
//!
//! People's habits overlap, so a text is read in every way that the grammar allows: as a board, and
//! as a list of moves. The readings that give a possible position must agree.

pub(super) mod board;
pub(super) mod coordinates;
mod format;
pub(super) mod moves;
pub(super) mod parse;
pub(super) mod settings;

pub(crate) use board::reached;
pub use board::set_up;
pub use coordinates::{CellOrder, Coordinates, column_name};
pub use format::{age, format_board, format_cells, format_moves, format_state};
pub(crate) use format::{format_position, format_steps, moves_for};
pub(crate) use moves::read_move;
pub use parse::{Parsed, parse, parse_position};
pub use settings::{Notation, Numbers, Symbols};
