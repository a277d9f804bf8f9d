//! Retrograde analysis on bit planes, for games in which marks are only placed.
//!
//! The board is split into two halves, so a ply is a set of matrices: the pattern of marks in one
//! half selects the row, and the pattern in the other half selects the column. A move in the rows'
//! half changes the row and keeps the column, so a few ORs try it for 512 columns at once. Those
//! columns, with all their rows, are a **strip**. The strips of a ply are independent of each
//! other.
//!
//! Moves in the other half need the matrices transposed. The halves therefore swap roles at every
//! ply, and a strip does half the work of two plies:
//!
//! ```text
//! from ply p + 1                  a strip of ply p                     for ply p - 1
//!
//! values of p + 1  --moves-->  +
//! best so far of p ----------> +--> values of p ----------transpose--> values of p
//!                                        +------moves-----transpose--> best so far of p - 1
//! ```
//!
//! One ply passes its results to the next in square **tiles**, each written once and read once.
//! Tiles are kept in memory (`pool`) or in files (`shard`), which several machines may share.

pub(crate) mod bits;
pub(crate) mod board;
pub(crate) mod code;
pub(crate) mod count;
pub(crate) mod footprint;
mod group;
mod half;
pub(crate) mod layout;
mod lines;
pub(crate) mod pool;
mod run_length;
pub(crate) mod shard;
pub(crate) mod solution;
pub(crate) mod strip;
pub(crate) mod sweep;
mod transpose;
mod worker;
