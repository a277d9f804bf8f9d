//! A game over the UART: a line in, a line out. `docs/firmware.md` lists the commands.

use oxo_player::{Cell, Game, Position, Side, Status};

use crate::uart;

/// The bit that ASCII sets in a small letter.
const LOWER_CASE: u8 = 0x20;

/// Whether one letter and one digit name every cell, which is all that a line has room for.
pub const fn can_name_cells(game: &Game) -> bool {
    game.columns() <= 26 && game.rows() <= 9
}

/// Waits for a line that is not blank. One that overflows the buffer gets a zero for its first
/// byte, so that what is left of it is no command.
pub fn read_line<const N: usize>(buffer: &mut [u8; N]) -> &[u8] {
    let mut length = 0;
    loop {
        match uart::receive() {
            b'\r' | b'\n' if length == 0 => {}
            b'\r' | b'\n' => return &buffer[..length.min(N)],
            _ if length >= N => buffer[0] = 0,
            byte => {
                buffer[length] = byte;
                length += 1;
            }
        }
    }
}

/// What a line asks for.
pub enum Command {
    /// `new`: start again.
    New,
    /// `b2` is a move and a reply, `+b2` only a move, and `go` only a reply.
    Play {
        /// The person's move.
        cell: Option<Cell>,
        /// The table is to move after it.
        reply: bool,
    },
}

impl Command {
    /// Reads a line.
    pub fn parse(game: &Game, line: &[u8]) -> Option<Command> {
        let (letter, digit, reply) = match *line {
            [b'n', b'e', b'w'] => return Some(Command::New),
            [b'g', b'o'] => return Some(Command::Play { cell: None, reply: true }),
            [b'+', letter, digit] => (letter, digit, false),
            [letter, digit] => (letter, digit, true),
            _ => return None,
        };
        // Smaller than `Game::parse_cell`, which reads longer names. Any other byte is off the board.
        let column = (letter | LOWER_CASE).wrapping_sub(b'a');
        let cell = game.cell_at(column, digit.wrapping_sub(b'1'))?;
        Some(Command::Play { cell: Some(cell), reply })
    }
}

/// A command that was carried out.
pub enum Done {
    /// The table made no move.
    Silently,
    /// The table played this cell.
    Playing(Cell),
    /// The table moved a mark from the first cell to the second.
    Moving(Cell, Cell),
}

/// Tells how a command went, and how the game stands after it.
pub fn reply(done: Option<Done>, game: &Game, position: &Position) {
    match done {
        None => return uart::send_all(b"error\r\n"),
        Some(Done::Silently) => uart::send_all(b"ok"),
        Some(Done::Playing(cell)) => send_name(game, cell),
        Some(Done::Moving(from, to)) => {
            send_name(game, from);
            uart::send(b'-');
            send_name(game, to);
        }
    }
    uart::send_all(match game.status(position) {
        Status::Turn(_) => b"\r\n",
        Status::Won(Side::X) => b" X wins\r\n",
        Status::Won(Side::O) => b" O wins\r\n",
        Status::Drawn => b" draw\r\n",
    });
}

fn send_name(game: &Game, cell: Cell) {
    let (column, row) = game.coordinates(cell);
    uart::send_all(&[b'a' + column, b'1' + row]);
}
