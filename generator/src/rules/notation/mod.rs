//! Positions as text. `docs/positions.md` lists the spellings.

mod board;
mod lines;
mod misreading;
mod moves;
mod numbers;
mod position;
mod spell;

pub(crate) use board::reached;
pub use board::set_up;
pub use lines::{Line, Lines};
pub use misreading::{Lack, Misreading};
pub(crate) use moves::read_move;
pub use numbers::Numbers;
pub use position::{Parsed, parse, parse_position};
pub use spell::{age, spell_board, spell_cells, spell_moves, spell_state};
pub(crate) use spell::{moves_for, spell_position, spell_steps};
