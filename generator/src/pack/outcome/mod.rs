//! Compiles a table that guarantees only the outcome, for games with far too many positions to
//! list.
//!
//! Such a table holds a model that ranks the moves, and a correction of about ten bits for each
//! position in which the model's first choice is overridden. So each round trains the model on the
//! positions that the table reaches, and then looks for the moves that need the fewest corrections.
//! `docs/strategies.md` describes the method.

pub(super) mod checkpoint;
pub(super) mod compiler;
mod context;
mod exact_oracle;
mod examples;
mod geometry;
mod graph;
mod optimiser;
mod sampling;
mod threat_oracle;
mod train;
