//! Every small table of moves over the UART. `list` names them, and a name starts a game.

#![no_std]
#![no_main]

use oxo_firmware::console::{self, Command, Done, ShortLine};
use oxo_firmware::{clock, entry, uart};
use oxo_player::{Guarantee, Kind, Round, Side, Status, Table, tables};

type Named = (&'static str, &'static Table<'static>);

/// The tables of perfect moves, then `None`s. Sifting them at compile time keeps the rest out of flash.
static GAMES: [Option<Named>; tables::ALL.len()] = {
    let mut games = [None; tables::ALL.len()];
    let (mut unsifted, mut count) = (tables::ALL, 0);
    while let [(name, table), rest @ ..] = unsifted {
        let (x, o) = (table.guarantee(Side::X), table.guarantee(Side::O));
        let is_perfect =
            matches!(x, Some(Guarantee::Perfect)) || matches!(o, Some(Guarantee::Perfect));
        if is_perfect && matches!(table.kind(), Kind::Moves) {
            assert!(name.len() <= LONGEST_LINE && console::can_name_cells(table.game()));
            games[count] = Some((*name, *table));
            count += 1;
        }
        unsifted = rest;
    }
    games
};

const LONGEST_LINE: usize = 20;

entry!(main);

fn main() -> ! {
    clock::run_at_full_speed();
    uart::open(clock::FULL_SPEED_HZ);
    let mut round = Round::new(&tables::TACTIC_TOE_MOVES);
    let mut buffer = [0; LONGEST_LINE];
    loop {
        let mut line = console::read_line(&mut buffer);
        if line == b"list" {
            list_games();
            continue;
        }
        if let Some((_, table)) = GAMES.iter().flatten().find(|(name, _)| name.as_bytes() == line) {
            (round, line) = (Round::new(table), b"new");
        }
        // A table for one side may have no reply to a legal move, which must then be undone.
        let before = round;
        let done = obey(&mut round, line);
        if done.is_none() {
            round = before;
        }
        console::reply(done, round.game(), round.position());
    }
}

fn obey(round: &mut Round, line: &[u8]) -> Option<Done> {
    // `a1-b2` is short for `+a1` and then `b2`.
    if let [prefix @ .., letter, digit, b'-', to_letter, to_digit] = line
        && matches!(prefix, [] | [b'+'])
    {
        step(round, &[b'+', *letter, *digit])?;
        round.position().lifted()?;
        let rest = [b'+', *to_letter, *to_digit];
        return step(round, if prefix.is_empty() { &rest[1..] } else { &rest });
    }
    step(round, line)
}

fn step(round: &mut Round, line: &[u8]) -> Option<Done> {
    let Command::Play { cell, reply } = Command::parse(round.game(), ShortLine::of(line))? else {
        *round = Round::new(round.table());
        return Some(Done::Silently);
    };
    if let Some(cell) = cell {
        let side = round.position().turn();
        round.play(cell).ok()?;
        if !reply || round.status() != Status::Turn(side.other()) {
            return Some(Done::Silently);
        }
    }
    let mut from = None;
    loop {
        let cell = round.best_move().ok()?;
        round.play(cell).ok()?;
        if round.position().lifted().is_none() {
            return Some(from.map_or(Done::Playing(cell), |from| Done::Moving(from, cell)));
        }
        from = Some(cell);
    }
}

fn list_games() {
    uart::send_all(b"ok");
    for (name, _) in GAMES.iter().flatten() {
        uart::send(b' ');
        uart::send_all(name.as_bytes());
    }
    uart::send_all(b"\r\n");
}
