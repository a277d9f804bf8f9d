//! What ranks the moves in a table that promises only the outcome: a few scans of the lines, and a
//! small network in integers. It looks at the board after each of its own moves, and no further.

pub(super) mod candidates;
mod cell_features;
pub(super) mod inputs;
pub(super) mod network;
pub(super) mod ranking;
pub(super) mod reduced;
pub(super) mod traversal;
