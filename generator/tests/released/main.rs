//! The tables of release 0.1.0 still open, and the documented flags and JSON keys still work.
//! `docs/releases.md` has the promises.

#[cfg(feature = "cli")]
mod command;
mod tables;

use std::fs;
use std::path::PathBuf;

use oxo_generator::TableFile;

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
