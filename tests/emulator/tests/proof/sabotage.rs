//! The proof can fail: `minimal`, built on a table with one wrong move, is caught.

use std::fs;
use std::process::Command;

use oxo_emulator::{Image, Terminal, checkout, referee};
use oxo_generator::{Options, Rules, Solver, pack::sabotage, parse_position};
use oxo_player::{Scope, Table};
use xxhash_rust::xxh3::xxh3_64;

const FILE: &str = "tactic-toe-moves.bin";

/// Builds `minimal` in a copy of the sources that has this table in place of the shipped one.
fn minimal_with(table: &[u8]) -> Image {
    let copy = checkout().join("target/firmware/sabotaged");
    let run = |command: &mut Command| assert!(command.status().unwrap().success(), "{command:?}");
    fs::create_dir_all(&copy).unwrap();
    let player = ["Cargo.toml", "build.rs", "consumer/src", "tables"].map(String::from);
    let firmware = ["Cargo.toml", "Cargo.lock", "build.rs", "image.x", "src", "card", "snippets"];
    let sources =
        player.into_iter().chain(firmware.map(|name| format!("consumer/firmware/{name}")));
    run(Command::new("cp")
        .current_dir(checkout())
        .args(["-R", "--parents"])
        .args(sources)
        .arg(&copy));

    fs::write(copy.join("tables").join(FILE), table).unwrap();
    let sums = copy.join("tables/tables.sums");
    let entry = format!("{FILE} {} {:016x}\n", table.len(), xxh3_64(table));
    fs::write(&sums, fs::read_to_string(&sums).unwrap() + &entry).unwrap();

    let build = "build --quiet --locked --release --target thumbv6m-none-eabi --bin minimal";
    run(Command::new("cargo")
        .current_dir(copy.join("consumer/firmware"))
        .args(build.split(' '))
        .arg("--target-dir")
        .arg(copy.join("target")));
    Image::read(&copy.join("target/thumbv6m-none-eabi/release/minimal"))
}

#[test]
fn one_wrong_move_under_a_valid_checksum_is_caught() {
    let rules = Rules::load("tactic-toe").unwrap();
    let game = rules.game();
    let position = parse_position(&rules, "a1 b1").unwrap();
    let best = Solver::new(&rules, &Options::default()).unwrap().best_moves(&position);
    let wrong = game.legal_moves(&position).find(|&cell| !best.contains(cell)).unwrap();

    let bytes = sabotage::moves_table(&rules, Scope::Any, &position, wrong).unwrap();
    let table = Table::from_bytes(&bytes).unwrap();
    let mut terminal = Terminal::boot(&minimal_with(&bytes));
    let mistakes = &referee::every_position(&table, &mut [&mut terminal])[0].mistakes;

    assert!(mistakes.contains(&(position, wrong)));
    // Its rotations and reflections share its entry in the table.
    let images = ["a1 b1", "a1 a2", "c1 b1", "c1 c2", "a3 a2", "a3 b3", "c3 b3", "c3 c2"];
    let images = images.map(|moves| parse_position(&rules, moves).unwrap());
    assert!(mistakes.iter().all(|(other, _)| images.contains(other)), "{mistakes:?}");
}
