//! The live search for games with gravity in which a line wins.
//!
//! It is null-window alpha-beta, with one transposition table that all threads share. Most of its
//! speed comes from bounding positions without searching them: see `node.rs` and `claimeven.rs`.

mod board;
mod claimeven;
mod lines;
mod node;
mod position;
mod search;
pub(super) mod solver;
mod transposition;
