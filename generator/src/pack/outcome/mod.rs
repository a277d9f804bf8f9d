//! Compiles the tables that have a model, for games with far too many positions to list.
//!
//! A strategy holds a model that ranks the moves, and a correction of about ten bits for each
//! position in which the model's first choice is overridden. So the compiler trains the model on the
//! positions that the table reaches, and then looks for the moves that need the fewest corrections.
//! `docs/strategies.md` describes the method.

pub(super) mod compiler;
mod context;
mod correct_play;
mod encoding;
mod exact_oracle;
mod examples;
mod fallback;
mod geometry;
mod graph;
mod optimiser;
mod punish;
mod rating;
mod rounds;
mod sampling;
mod sparring;
mod threat_oracle;
mod train;
