//! The card's state machine.
//!
//! ```text
//!         two players, or against the computer
//!  Menu ───────────────────────────────────────► Playing ──► a tap on a free pad is a move
//!    ▲                                              │
//!    └──────────────────────────────────────────────┘
//!     a tap once the game is over, or holding a pad that can't be played
//! ```

use oxo_player::{Cell, Round, Side, Status};

use crate::config::{MENU, THINKING_TICKS, WIN_COLOUR};
use crate::menu::{Settings, Strength};
use crate::{Choice, Gesture, Picture, Tile};

/// The menu and the game.
#[derive(Clone, Debug)]
pub struct Card {
    settings: Settings,
    /// `None` in the menu.
    playing: Option<Playing>,
}

#[derive(Clone, Debug)]
struct Playing {
    round: Round<'static>,
    computer: Option<Side>,
    /// How long the computer has been to move.
    thinking_ticks: u32,
    /// The last tap made no move, so holding it leaves the game. A finger that merely lingers
    /// after its move does not.
    tap_refused: bool,
}

impl Default for Card {
    fn default() -> Self {
        Card { settings: Settings::AT_POWER_UP, playing: None }
    }
}

impl Card {
    /// Lets one tick pass. `random` varies the computer's moves unless it is perfect.
    pub fn tick(&mut self, gesture: Option<Gesture>, random: u32) {
        let Some(playing) = &mut self.playing else {
            if let Some(Gesture::Tap(pad)) = gesture {
                self.choose(pad);
            }
            return;
        };
        let Status::Turn(side) = playing.round.status() else {
            if let Some(Gesture::Tap(_)) = gesture {
                self.playing = None;
            }
            return;
        };
        if playing.computer == Some(side) {
            playing.think(self.settings, random);
            return;
        }
        match gesture {
            Some(Gesture::Tap(pad)) => playing.tap_refused = playing.round.play(pad).is_err(),
            Some(Gesture::Hold) if playing.tap_refused => self.playing = None,
            Some(Gesture::Hold) | None => {}
        }
    }

    /// What the LEDs should show now.
    pub fn picture(&self) -> Picture {
        let mut picture: Picture = [Tile::BLANK; _];
        for ((tile, choice), pad) in picture.iter_mut().zip(&MENU).zip(0..u8::MAX) {
            *tile = match &self.playing {
                Some(playing) => playing.tile(Cell(pad)),
                None => self.settings.tile(*choice),
            };
        }
        picture
    }

    fn choose(&mut self, Cell(pad): Cell) {
        let settings = &mut self.settings;
        match MENU.get(usize::from(pad)) {
            Some(Choice::TwoPlayers) => self.start(None),
            Some(Choice::AgainstComputer) => self.start(Some(self.settings.person.other())),
            Some(Choice::SwapSides) => settings.person = settings.person.other(),
            Some(Choice::TicTacToe) => settings.marks_vanish = false,
            Some(Choice::TacticToe) => settings.marks_vanish = true,
            Some(Choice::Level(level)) => settings.strength = Strength::Level(*level),
            Some(Choice::Skill) => settings.strength = settings.strength.raised(),
            None => {}
        }
    }

    fn start(&mut self, computer: Option<Side>) {
        let round = Round::new(self.settings.table());
        self.playing = Some(Playing { round, computer, thinking_ticks: 0, tap_refused: false });
    }
}

impl Playing {
    fn think(&mut self, settings: Settings, random: u32) {
        self.thinking_ticks += 1;
        if self.thinking_ticks >= THINKING_TICKS
            && let Some(cell) = settings.strength.choose(&self.round, random)
            && self.round.play(cell).is_ok()
        {
            self.thinking_ticks = 0;
        }
    }

    fn tile(&self, cell: Cell) -> Tile {
        let (game, position) = (self.round.game(), self.round.position());
        let Some(side) = position.owner(cell) else { return Tile::BLANK };
        let mark = Tile::mark(side);
        match self.round.status() {
            Status::Turn(_) if game.next_to_vanish(position, side) != Some(cell) => mark,
            Status::Won(_) if game.winning_cells(position).contains(cell) => {
                mark.in_colour(WIN_COLOUR)
            }
            _ => Tile::dim_mark(side),
        }
    }
}
