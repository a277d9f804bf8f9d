//! Tablebases: value tables stored as zstd blocks under an index, for boards too large to read in
//! place.
//!
//! Only the values that `solve::forcing` mispredicts are stored. `docs/format.md` gives the layout.

mod block;
pub(crate) mod build;
#[cfg(feature = "cli")]
pub mod cluster;
mod index;
pub(crate) mod read;
