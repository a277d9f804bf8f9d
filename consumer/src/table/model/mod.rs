//! The model that ranks the moves in a table that guarantees only the outcome: a few scans of the
//! lines, and a small integer network. It scores the board after each candidate move, and looks no
//! further.

pub(super) mod candidates;
mod cell_features;
pub(super) mod inputs;
pub(super) mod network;
pub(super) mod ranking;
pub(super) mod reduced;
pub(super) mod traversal;
