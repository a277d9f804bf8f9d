//! Tactic-Toe through its `Table` and a `Position`, which the compiler fits to that one table.

#![no_std]
#![no_main]

use oxo_player::tables::TACTIC_TOE_MOVES as TABLE;
use oxo_player::{Cell, Position};
use oxo_snippets::{entry, input, output};

entry!(run);

fn run() -> ! {
    loop {
        let mut position = Position::START;
        while answer(&mut position).is_some() {}
    }
}

fn answer(position: &mut Position) -> Option<()> {
    play(position, TABLE.game().parse_cell(&input()).ok()?)?;
    let reply = TABLE.best_move(position).ok()?;
    output(reply);
    play(position, reply)
}

/// As the one caller of `Game::play`, this is compiled for this table alone.
#[inline(never)]
fn play(position: &mut Position, cell: Cell) -> Option<()> {
    TABLE.game().play(position, cell).map(|next| *position = next).ok()
}
