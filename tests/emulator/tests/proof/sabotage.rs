//! The proof can fail: `minimal`, built on a table with one wrong move, is caught.

use std::fs;
use std::process::Command;

use oxo_emulator::{Image, Terminal, checkout, referee};
use oxo_generator::{Options, Rules, Solver, sabotage};
use oxo_player::table::View;
use oxo_player::{Position, Scope, Table};
use xxhash_rust::xxh3::xxh3_64;

const FILE: &str = "tactic-toe-moves.bin";

/// Builds `minimal` in a copy of the sources that has this table in place of the shipped one.
fn minimal_with(table: &[u8]) -> Image {
    let copy = checkout().join("target/firmware/sabotaged");
    let run = |command: &mut Command| assert!(command.status().unwrap().success(), "{command:?}");
    fs::create_dir_all(&copy).unwrap();
    let player = ["Cargo.toml", "build.rs", "consumer/src", "tables"].map(String::from);
    let firmware = ["Cargo.toml", "Cargo.lock", "build.rs", "link.x", "src", "card"];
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
    let play =
        |position, name: &str| game.play(&position, game.parse_cell(name.as_bytes()).unwrap());
    let position = ["a1", "b1"].into_iter().try_fold(Position::START, play).unwrap();
    let best = Solver::new(&rules, &Options::default()).unwrap().best_moves(&position);
    let wrong = game.legal_moves(&position).find(|&cell| !best.contains(cell)).unwrap();

    let bytes = sabotage::moves_table(&rules, Scope::Any, &position, wrong).unwrap();
    let table = Table::from_bytes(&bytes).unwrap();
    let mut terminal = Terminal::boot(&minimal_with(&bytes));
    let mistakes = &referee::every_position(&table, &mut [&mut terminal])[0].mistakes;

    assert!(mistakes.contains(&(position, wrong)));
    let key = |position| View::new(game, position).key;
    assert!(mistakes.iter().all(|(other, _)| key(other) == key(&position)), "{mistakes:?}");
}
