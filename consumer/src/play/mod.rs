//! Games in progress, against a table.

pub(crate) mod level;
pub(crate) mod round;
mod session;

pub use session::{Mistake, Session};
