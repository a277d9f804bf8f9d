//! The C example, as Make and CMake have built it, on the host and on the chip.

use std::io::Write;
use std::process::{Command, Stdio};

use oxo_emulator::{Image, Terminal, checkout};
use oxo_generator::{Options, Rules, Solver};
use oxo_player::{Level, Round, Side, Status, Table};

/// What to type, and what the example should then print, in a game against a table that moves
/// first. The person plays as well as can be, after two slips.
fn script(table: &Table) -> (Vec<String>, String) {
    let solver = Solver::new(&Rules::of_table(table), &Options::default()).unwrap();
    let mut round = Round::new(table);
    let refusal = format!("that move is not legal\n{}", screen(&round));
    let mut printed = screen(&round) + &refusal + &refusal;
    let mut typed = ["z9", "an overlong line", "go"].map(String::from).to_vec();
    loop {
        if let Ok(cell) = round.choose(Level::Perfect, 0) {
            round.play(cell).unwrap();
        }
        printed += &screen(&round);
        let Some(cell) = solver.best_moves(round.position()).next() else {
            return (typed, printed);
        };
        round.play(cell).unwrap();
        typed.push(round.game().cell_name(cell).to_string());
    }
}

fn screen(round: &Round) -> String {
    let (game, position) = (round.game(), round.position());
    let mut text = String::new();
    for row in 0..game.rows() {
        for cell in (0..game.columns()).map(|column| game.cell_at(column, row)) {
            text += &match cell.map(|cell| position.owner(cell)) {
                None => "#".into(),
                Some(None) => ".".into(),
                Some(Some(side)) if game.next_to_vanish(position, side) == cell => {
                    side.to_string().to_lowercase()
                }
                Some(Some(side)) => side.to_string(),
            };
        }
        text += "\n";
    }
    text + match round.status() {
        Status::Turn(_) => "your move\n",
        Status::Won(Side::X) => "X wins\n",
        Status::Won(Side::O) => "O wins\n",
        Status::Drawn => "draw\n",
    }
}

fn check(table_file: &str, host_program: &str, chip_program: &str) {
    let bytes = std::fs::read(checkout().join(table_file)).unwrap();
    let table = Table::from_bytes(&bytes).unwrap();
    let (typed, printed) = script(&table);

    let mut host = Command::new(checkout().join("target/firmware").join(host_program));
    let mut host = host.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    host.stdin.take().unwrap().write_all(typed.join("\n").as_bytes()).unwrap();
    let output = host.wait_with_output().unwrap();
    assert!(output.status.success());
    assert_eq!(String::from_utf8(output.stdout).unwrap(), printed);

    let mut terminal = Terminal::boot(&Image::built(chip_program));
    let replies: String =
        typed.iter().map(|line| terminal.send(format!("{line}\r").as_bytes())).collect();
    let next_game = screen(&Round::new(&table));
    assert_eq!(replies.replace("\r\n", "\n"), printed + &next_game);
}

#[test]
fn make_builds_a_program_that_plays_a_shipped_table() {
    check("tables/tactic-toe-moves.bin", "c/make/play", "c/make/play");
}

#[test]
fn cmake_builds_a_program_that_plays_a_game_file() {
    check("target/firmware/c/notched.bin", "c/cmake-host/play", "c/cmake-chip/play");
}
