//! Tactic-Toe through a `Round`, which can play any table.

#![no_std]
#![no_main]

use oxo_player::{Round, tables};
use oxo_snippets::{entry, input, output};

entry!(run);

fn run() -> ! {
    loop {
        let mut round = Round::new(&tables::TACTIC_TOE_MOVES);
        while answer(&mut round).is_some() {}
    }
}

fn answer(round: &mut Round) -> Option<()> {
    round.play(round.game().parse_cell(&input()).ok()?).ok()?;
    let reply = round.best_move().ok()?;
    output(reply);
    round.play(reply).ok()
}
