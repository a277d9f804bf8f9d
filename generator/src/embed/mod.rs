//! Takes a table to other programs.

pub(crate) mod csv;
pub(crate) mod source_text;
mod symbol;
