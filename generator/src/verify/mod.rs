//! Checks tables. `docs/verification.md` says what rests on which check.

pub mod check;
mod folding;
mod guarantee;
mod judge;
pub(crate) mod report;
pub(crate) mod sample;
mod walk;
