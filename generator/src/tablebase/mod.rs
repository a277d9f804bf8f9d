//! Tablebases: tables of values as zstd blocks under an index, for boards too large to read in place.

mod block;
pub(crate) mod build;
#[cfg(feature = "cli")]
pub mod cluster;
mod index;
pub(crate) mod read;
