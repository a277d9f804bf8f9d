//! The rules of play. Each is written here once, and every solver asks for it.
//!
//! `turn.rs` plays tic-tac-toe. Each way to differ from it has a file, from `goal.rs` to `wrap.rs`.

pub(crate) mod error;
pub(crate) mod extensions;
pub(crate) mod facts;
pub(crate) mod game;
pub(crate) mod moves;
mod names;
mod paths;
pub(crate) mod position;
mod setup;
mod threats;
mod turn;
pub(crate) mod value;

pub mod goal;
pub mod gravity;
pub mod layers;
pub mod movement;
pub(crate) mod vanish;
pub mod wrap;

pub use facts::Fact;
pub use game::Rule;
pub use moves::Move;
pub use position::{MAX_MARKS, masks, unfinished, with_masks, with_turn};
