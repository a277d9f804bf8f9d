//! Four in a Row over the UART. As X it always wins, and as O it plays by the model alone.

#![no_std]
#![no_main]

use oxo_firmware::console::{self, Command, Done, ShortLine};
use oxo_firmware::{clock, entry, uart};
use oxo_player::{Round, Skill, Status, tables};

entry!(main);

fn main() -> ! {
    clock::run_at_full_speed();
    uart::open(clock::FULL_SPEED_HZ);
    let mut round = Round::new(&tables::FOUR_IN_A_ROW_X);
    let mut buffer = [0; 3];
    loop {
        let line = console::read_line(&mut buffer);
        let done = with_row(&round, line).and_then(|line| obey(&mut round, line));
        console::reply(done, round.game(), round.position());
    }
}

/// A column's letter, or its number from 1, stands for the cell that a mark falls to.
fn with_row(round: &Round, line: &[u8]) -> Option<ShortLine> {
    let (&[typed] | &[b'+', typed]) = line else { return Some(ShortLine::of(line)) };
    let mut moves =
        round.game().legal_moves(round.position()).map(|cell| round.game().coordinates(cell));
    let (column, row) = moves.find(|&(column, _)| {
        typed == b'1' + column || typed.to_ascii_lowercase() == b'a' + column
    })?;
    let whole = [b'+', b'a' + column, b'1' + row];
    Some(ShortLine::of(if line.len() == 2 { &whole } else { &whole[1..] }))
}

fn obey(round: &mut Round, line: ShortLine) -> Option<Done> {
    let Command::Play { cell, reply } = Command::parse(round.game(), line)? else {
        *round = Round::new(round.table());
        return Some(Done::Silently);
    };
    if let Some(cell) = cell {
        round.play(cell).ok()?;
        if !reply || !matches!(round.status(), Status::Turn(_)) {
            return Some(Done::Silently);
        }
    }
    let cell = round.choose_by_skill(Skill(100), 0).ok()?;
    round.play(cell).ok()?;
    Some(Done::Playing(cell))
}
