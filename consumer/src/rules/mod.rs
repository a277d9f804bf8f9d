//! The rules of play. Each is written here once, and every solver asks for it.

pub(crate) mod error;
pub(crate) mod facts;
pub(crate) mod game;
mod names;
pub(crate) mod position;
mod setup;
mod threats;
mod turn;
pub(crate) mod value;
pub(crate) mod vanish;

pub use facts::Fact;
pub use position::{MAX_MARKS, masks, transform, unfinished};
