//! Learning about games: solving them from nothing, and playing them.

pub(crate) mod chart;
pub(crate) mod odds;
pub(crate) mod sitting;
pub(crate) mod strength;
pub(crate) mod survey;
