//! Retrograde analysis on bit planes, for games of only placing.
//!
//! A position is a set of occupied cells, and a colouring that says which of those stones are X's.
//! A [`Layer`] holds one ply: a row for each set, up to symmetry, and in it a bit for each
//! colouring, in each of a few planes. So one machine word speaks of 64 positions.
//!
//! ```text
//!                 colouring   011 101 110     (1 = X)
//! set {a1 b1 b2}  plane 0      1   1   0
//!                 plane 1      0   1   0      read down for the position's code
//! ```
//!
//! The plies are solved from the full board back to the empty one, each from the one after it.

pub(crate) mod bits;
pub(crate) mod board;
pub(crate) mod code;
pub(crate) mod colourings;
pub(crate) mod count;
pub(crate) mod layer;
mod reorder;
pub(crate) mod solution;
pub(crate) mod sweep;
