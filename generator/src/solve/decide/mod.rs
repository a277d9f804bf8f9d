//! Decides whether one side, the attacker, can win at all, in games of only placing.
//!
//! Every proof comes with a **zone**: some empty cells, such that it would still hold if the side
//! that it defeats owned all the others. So no move outside that zone can help that side.

pub(crate) mod arena;
mod duel;
mod graph;
mod judge;
mod pairing;
pub(crate) mod search;
mod sequence;
