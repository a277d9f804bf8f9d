//! Builds a tablebase.
//!
//! A [`job`] solves the game strip by strip. Its work is divided into tasks, which keep their files
//! in a work [`folder`]. Either one process runs them all ([`local`]), or each [`task`] is a process.

pub(crate) mod folder;
pub(crate) mod job;
pub(crate) mod local;
mod partial_file;
mod segment;
#[cfg_attr(not(feature = "cli"), allow(dead_code))]
pub(crate) mod task;
