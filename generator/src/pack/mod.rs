//! From solutions to bytes.

pub(crate) mod blocks;
mod choice;
pub mod compile;
mod container;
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
