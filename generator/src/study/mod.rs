//! Learning about games: solving them from nothing, and playing them.

pub(crate) mod sitting;
pub(crate) mod survey;
