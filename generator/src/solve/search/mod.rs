//! The live solver: forward search from a position.
//!
//! It shares nothing with retrograde analysis but the rules, so each checks the other.

mod horizon;
mod memo;
mod playout;
pub(crate) mod proof;
pub(crate) mod solver;
#[cfg(test)]
mod tests;
