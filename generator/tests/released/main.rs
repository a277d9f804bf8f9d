//! What release 0.1.0 promised, as its users rely on it. `docs/releases.md` has the promises.
//!
//! Add to these files, and change nothing in them: a change that they need would break a user.
//! The wording of messages and the bytes of new tables are not promised.

/// Compiles only if each of the types has all of the traits.
macro_rules! assert_traits {
    ($($type:ty),+: $($traits:tt)+) => {{
        fn has<T: $($traits)+>() {}
        $(has::<$type>();)+
    }};
}

#[cfg(feature = "cli")]
mod command;
mod errors;
mod generator;
mod player;
mod tables;

use std::fs;
use std::panic::{RefUnwindSafe, UnwindSafe};
use std::path::PathBuf;

use oxo_generator::{Rules, TableFile};

/// The auto traits that plain data has.
trait Plain: Send + Sync + Unpin + UnwindSafe + RefUnwindSafe {}
impl<T: Send + Sync + Unpin + UnwindSafe + RefUnwindSafe> Plain for T {}

/// A game file with every key but `lines`.
const GAME_FILE: &str = r#"
name = "wedge"
line = 3
grid = "hex"
marks = 3
vanish = "before-move"
board = """
#..
...
...
"""
"#;

/// A table that the release shipped.
fn released_path(name: &str) -> PathBuf {
    PathBuf::from(format!("{}/tests/released/tables/{name}.bin", env!("CARGO_MANIFEST_DIR")))
}

fn released_bytes(name: &str) -> Vec<u8> {
    fs::read(released_path(name)).unwrap()
}

fn released_file(name: &str) -> TableFile {
    TableFile::open(released_path(name)).unwrap()
}

fn rules(game: &str) -> Rules {
    Rules::load(game).unwrap()
}
