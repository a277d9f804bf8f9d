//! Tables of values as zstd blocks under an index, for boards too large to read in place.
//!
//! Only the surprises are stored: the quiet positions whose value `solve::forcing` does not foresee.
//! A [`job`] solves them strip by strip. Its tasks keep their files in a work [`folder`], and run
//! either all in [`one_process`] or each as a [`task`] of its own.

mod draft;
pub(crate) mod folder;
pub(crate) mod job;
pub(crate) mod one_process;
mod record;
#[cfg_attr(not(feature = "cli"), allow(dead_code))]
pub(crate) mod task;
