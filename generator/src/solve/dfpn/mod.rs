//! Depth-first proof-number search (df-pn). It decides whether one side, the attacker, can win at
//! all, in games whose only move is to place a mark on any empty cell.
//!
//! Every proof comes with a relevance **zone**: a set of empty cells such that the proof would
//! still hold if the side that it defeats owned all the others. So no move outside the zone can
//! help that side.

pub(crate) mod context;
mod evaluation;
mod graph;
mod open_lines;
mod pairing;
pub(crate) mod search;
mod threat_sequence;
