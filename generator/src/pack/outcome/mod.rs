//! Compiles a table that promises only the outcome, for games far too large to list.
//!
//! The table costs its model, and about ten bits for each position in which it overrules that
//! model. So each round trains the model on the positions that the table meets, and then looks for
//! the moves that lead to the fewest corrections. `docs/strategies.md` has the method.

pub(super) mod checkpoint;
pub(super) mod compiler;
mod context;
mod examples;
mod geometry;
mod graph;
mod optimiser;
mod oracle;
mod sampling;
mod train;
