//! The generator, as a library.

mod both;
mod census;
mod compressed;
mod formats;
mod game_files;
mod layers;
mod outcome;
mod positions;
mod punish;
mod rules;
mod skill;
mod solver;
mod study;
mod verifier;

use oxo_generator::{Options, Request, Rules, TableFile, compile};
use proptest::test_runner::{Config, RngSeed};

fn rules(name: &str) -> Rules {
    Rules::load(name).unwrap()
}

/// A board with gravity and four in a row.
fn falling(columns: usize, rows: usize) -> Rules {
    let board = vec![".".repeat(columns); rows].join("/");
    Rules::from_toml(&format!("line = 4\ngravity = true\nboard = '{board}'"), "falling").unwrap()
}

fn table(rules: &Rules, request: Request) -> TableFile {
    open(compile(rules, request, &Options::default()).unwrap())
}

fn open(bytes: Vec<u8>) -> TableFile {
    TableFile::from_bytes(bytes, "test.bin").unwrap()
}

fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}
