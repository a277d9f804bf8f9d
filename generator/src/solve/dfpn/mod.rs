//! Decides whether one side, the attacker, can win at all, in games of only placing.
//!
//! Every proof comes with a **zone**: some empty cells, such that it would still hold if the side
//! that it defeats owned all the others. So no move outside that zone can help that side.

pub(crate) mod context;
mod evaluation;
mod graph;
mod open_lines;
mod pairing;
pub(crate) mod search;
mod threat_sequence;
