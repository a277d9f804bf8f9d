//! One huge game over the UART. Its table's side keeps the table's promise, and the other is played
//! by the model alone.

use oxo_player::{Cell, Round, Skill, Status, Table};

use crate::{clock, console, uart};

/// `+d16`.
const LONGEST_LINE: usize = 4;

/// For a game of up to 26 columns and 19 rows.
pub fn serve(table: &Table) -> ! {
    clock::run_at_full_speed();
    uart::open(clock::FULL_SPEED_HZ);
    let (mut round, mut buffer) = (Round::new(table), [0; LONGEST_LINE]);
    loop {
        match obey(&mut round, console::read_line(&mut buffer)) {
            Some(()) => console::end_reply(round.game(), round.position()),
            None => uart::send_all(b"error\r\n"),
        }
    }
}

fn obey(round: &mut Round, line: &[u8]) -> Option<()> {
    let replies = match line {
        b"new" => {
            *round = Round::new(round.table());
            false
        }
        b"go" => true,
        [b'+', name @ ..] | name => {
            round.play(read_cell(round, name)?).ok()?;
            name.len() == line.len() && matches!(round.status(), Status::Turn(_))
        }
    };
    if !replies {
        uart::send_all(b"ok");
        return Some(());
    }
    let cell = round.choose_by_skill(Skill(100), 0).ok()?;
    round.play(cell).ok()?;
    match round.game().coordinates(cell) {
        (column, row @ ..9) => uart::send_all(&[b'a' + column, b'1' + row]),
        (column, row) => uart::send_all(&[b'a' + column, b'1', b'0' + row - 9]),
    }
    Some(())
}

/// Where marks fall, a column's letter or its number from 1 stands for the cell that one falls to.
fn read_cell(round: &Round, name: &[u8]) -> Option<Cell> {
    let game = round.game();
    match *name {
        [typed] if game.has_gravity() => game.legal_moves(round.position()).find(|&cell| {
            let (column, _) = game.coordinates(cell);
            typed == b'1' + column || typed.to_ascii_lowercase() == b'a' + column
        }),
        _ => game.parse_cell(name).ok(),
    }
}
