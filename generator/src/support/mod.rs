//! What every other folder needs: errors, files, limits and progress.

pub(crate) mod bytes;
pub(crate) mod error;
pub(crate) mod exp;
pub(crate) mod limits;
pub(crate) mod lists;
pub(crate) mod lock;
pub(crate) mod options;
pub(crate) mod output;
pub(crate) mod random;
pub(crate) mod refusal;
pub(crate) mod room;
#[cfg_attr(target_family = "wasm", path = "no_system.rs")]
pub(crate) mod system;
pub(crate) mod text;
pub(crate) mod work_file;
