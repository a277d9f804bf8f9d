//! Tables and tablebases on a host, and one way to ask any source of answers.

pub mod analysis;
pub mod by_name;
pub mod manifest;
pub mod source;
mod sums;
pub(crate) mod table_file;
