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

/// A line of up to three bytes, after a 1 that marks its start. It is compared in one step.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct ShortLine(u32);

impl ShortLine {
    const BLANK: Self = ShortLine(1);
    const TOO_LONG: Self = ShortLine(u32::MAX);
    const NEW: Self = ShortLine::of(b"new");
    const GO: Self = ShortLine::of(b"go");
    const PLUS: Self = ShortLine::of(b"+");

    /// Waits for a line that is not blank.
    pub fn read() -> Self {
        let mut line = ShortLine::BLANK;
        loop {
            match uart::receive() {
                b'\r' | b'\n' if line.0 > ShortLine::BLANK.0 => return line,
                b'\r' | b'\n' => {}
                byte => line = line.followed_by(byte),
            }
        }
    }

    /// The line with these bytes. More than three are no command.
    pub const fn of(mut bytes: &[u8]) -> Self {
        let mut line = ShortLine::BLANK;
        while let [byte, rest @ ..] = bytes {
            (line, bytes) = (line.followed_by(*byte), rest);
        }
        line
    }

    const fn followed_by(self, byte: u8) -> Self {
        if self.0 >> 24 == 0 { ShortLine(self.0 << 8 | byte as u32) } else { ShortLine::TOO_LONG }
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
    pub fn parse(game: &Game, line: ShortLine) -> Option<Command> {
        let reply = match (line, ShortLine(line.0 >> 16)) {
            (ShortLine::NEW, _) => return Some(Command::New),
            (ShortLine::GO, _) => return Some(Command::Play { cell: None, reply: true }),
            (_, ShortLine::PLUS) => false,
            (_, ShortLine::BLANK) => true,
            _ => return None,
        };
        let [digit, letter, ..] = line.0.to_le_bytes();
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
    end_reply(game, position);
}

/// Ends a reply with how the game stands.
#[inline(always)]
pub fn end_reply(game: &Game, position: &Position) {
    uart::send_all(match game.status(position) {
        Status::Turn(_) => b"\r\n",
        Status::Won(Side::X) => b" X wins\r\n",
        Status::Won(Side::O) => b" O wins\r\n",
        Status::Drawn => b" draw\r\n",
    });
}

#[inline(always)]
fn send_name(game: &Game, cell: Cell) {
    let (column, row) = game.coordinates(cell);
    uart::send_all(&[b'a' + column, b'1' + row]);
}
