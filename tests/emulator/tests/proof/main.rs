//! The checks on the programs that `.ci/firmware` has built. They are one binary, so that the
//! costly runs in `verdicts` are made once.

mod c_example;
mod c_header;
mod card;
mod emulator;
mod figures;
mod huge_games;
mod runtime;
mod sabotage;
mod uart;
mod verdicts;

use std::{env, fs};

use oxo_emulator::checkout;

/// Compares a checked-in file with what it should hold, or rewrites it under `--update`.
fn assert_current(path: &str, expected: &str) {
    let file = checkout().join(path);
    if env::var_os("OXO_UPDATE").is_some() {
        fs::write(file, expected).unwrap();
    } else {
        let found = fs::read_to_string(file).unwrap();
        let difference = found.lines().zip(expected.lines()).find(|(old, new)| old != new);
        assert!(found == expected, "{path} is stale: run `.ci/firmware --update`\n{difference:#?}");
    }
}
