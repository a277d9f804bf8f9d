//! The live solver: forward search from a position.
//!
//! It shares nothing with retrograde analysis but the rules, so each checks the other.

pub(crate) mod alpha_beta;
mod plain_alpha_beta;
pub(crate) mod solver;
#[cfg(test)]
mod tests;
mod transposition;
mod value_iteration;
