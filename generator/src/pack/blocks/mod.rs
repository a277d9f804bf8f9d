//! Tables of values as zstd blocks under an index, for boards too large to read in place.
//!
//! Only quiet positions are stored: those where nobody has a line or is one mark from it, and more
//! than a few cells are empty. The reader gets from any other to a quiet one by forced moves.

pub(crate) mod block;
mod checkpoint;
pub(crate) mod index;
pub(crate) mod write;
