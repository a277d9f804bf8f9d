//! Takes a table to other programs: as bytes, as rows, or as a whole player in one file.
//!
//! The players in `templates/` are working programs for a board of one cell. An export keeps the
//! parts that its game needs, and puts its own data in place of theirs.

pub(crate) mod about;
#[cfg(feature = "zip")]
pub(crate) mod arduino;
pub(crate) mod c_player;
pub(crate) mod csv;
mod player_data;
pub(crate) mod python;
pub(crate) mod source_text;
pub(crate) mod symbol;
mod template;
