//! From solutions to bytes.

pub(crate) mod blocks;
pub(crate) mod compile;
mod container;
mod exceptions;
mod moves;
mod outcome;
mod ribbon;
pub mod sabotage;
mod strategy;
mod trial;
mod tune;
mod values;
