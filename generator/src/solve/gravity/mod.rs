//! The live solver for games whose marks fall, and whose lines win.
//!
//! It is alpha-beta search with a null window, on one table that all threads share. Most of its
//! speed is in the positions that it never searches: see `node.rs` and `claimeven.rs`.

mod board;
mod claimeven;
mod lines;
mod node;
mod position;
mod search;
pub(super) mod solver;
mod transposition;
