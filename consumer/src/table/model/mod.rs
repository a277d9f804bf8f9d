//! What ranks the moves in a table that promises only the outcome: a few scans of the lines, and a
//! small network in integers. It looks at the board after each of its own moves, and no further.

pub(super) mod choices;
pub(super) mod inputs;
pub(super) mod network;
pub(super) mod outlook;
pub(super) mod shortlist;
mod terrain;
pub(super) mod tour;
