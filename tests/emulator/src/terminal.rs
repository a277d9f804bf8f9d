//! A serial terminal on the chip's UART.

use std::mem;

use oxo_player::{Cell, Game, Position, Side, Status};

use crate::referee::{Answer, Player};
use crate::{Cost, Image, Machine};

pub struct Terminal {
    machine: Machine,
}

impl Terminal {
    /// Boots an image from its reset vector, and runs it until it waits for input.
    pub fn boot(image: &Image) -> Terminal {
        let mut machine = Machine::new(image);
        machine.run();
        Terminal { machine }
    }

    /// Sends bytes. Returns all that the chip has printed by the time that it waits again.
    pub fn send(&mut self, bytes: &[u8]) -> String {
        self.machine.chip().type_in(bytes);
        self.machine.run();
        String::from_utf8(mem::take(&mut self.machine.chip().uart.sent)).unwrap()
    }

    /// Sends a line, and returns the one line of the reply.
    pub fn ask(&mut self, line: &str) -> String {
        let reply = self.send(format!("{line}\n").as_bytes());
        let text = reply.strip_suffix("\r\n").filter(|text| !text.contains('\n'));
        text.unwrap_or_else(|| panic!("{line:?} got {reply:?}, which is not one line")).into()
    }

    /// From the end of the last line to the first byte of its reply.
    pub fn reply_cost(&mut self) -> Cost {
        self.machine.chip().uart.reply_cost
    }

    /// What a reply ends in, once the game stands like this.
    pub fn ending(game: &Game, position: &Position) -> &'static str {
        match game.status(position) {
            Status::Turn(_) => "",
            Status::Won(Side::X) => " X wins",
            Status::Won(Side::O) => " O wins",
            Status::Drawn => " draw",
        }
    }

    /// The first step of the move in a reply to this position. The reply must also say if that move
    /// ends the game.
    pub fn move_in(reply: &str, game: &Game, position: &Position) -> Cell {
        let (name, ending) = reply.split_at(reply.find(' ').unwrap_or(reply.len()));
        let played = game.parse_move(name.as_bytes()).unwrap_or_else(|_| panic!("got {reply:?}"));
        assert_eq!(ending, Terminal::ending(game, &game.play_move(position, played).unwrap()));
        played.from.unwrap_or(played.to)
    }
}

impl Player for Terminal {
    fn machine(&mut self) -> &mut Machine {
        &mut self.machine
    }

    fn mark(&mut self, game: &Game, cell: Cell) {
        let reply = self.ask(&format!("+{}", game.cell_name(cell)));
        assert!(reply.starts_with("ok"), "a legal move got {reply:?}");
    }

    fn answer(&mut self, game: &Game, position: &Position) -> Answer {
        Answer {
            cell: Terminal::move_in(&self.ask("go"), game, position),
            cost: self.reply_cost(),
            stack: self.machine.stack_used(),
        }
    }
}
