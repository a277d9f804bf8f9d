//! Learning about games: solving them from nothing, playing them, and views of their answers.

mod arrangements;
pub(crate) mod chart;
pub(crate) mod commentary;
#[cfg(feature = "cli")]
mod crib;
mod deadline;
pub(crate) mod fairness;
mod listing;
pub(crate) mod odds;
mod playout;
pub(crate) mod puzzles;
pub(crate) mod review;
pub(crate) mod sample;
#[cfg(feature = "cli")]
pub(crate) mod sheet;
pub(crate) mod sitting;
pub(crate) mod strength;
pub(crate) mod survey;
