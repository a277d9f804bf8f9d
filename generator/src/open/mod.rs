//! Tables and tablebases on a host, and one way to ask any source of answers.

pub(crate) mod bounded;
pub(crate) mod manifest;
pub(crate) mod source;
mod storage;
mod sums;
pub(crate) mod table_file;
pub(crate) mod tablebase;
