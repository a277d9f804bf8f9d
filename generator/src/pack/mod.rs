//! From solutions to bytes.

mod choice;
pub mod compile;
mod exceptions;
mod moves;
mod outcome;
mod ribbon;
pub mod sabotage;
mod strategy;
mod strategy_graph;
mod trial;
mod tune;
mod values;
