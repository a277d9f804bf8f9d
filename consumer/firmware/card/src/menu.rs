//! The menu, and the settings that it keeps from game to game.

use oxo_player::{Cell, Level, Round, Side, Skill, Table, tables};

use crate::config::{GAME_COLOUR, LEVEL_COLOUR, SKILL_COLOUR, SKILL_STEP, WIN_COLOUR};
use crate::{LEDS_PER_PAD, Shape, Tile};

/// What a pad does in the menu.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Choice {
    /// Starts a game between two people.
    TwoPlayers,
    /// Starts a game against the computer.
    AgainstComputer,
    /// Changes which side the person plays against the computer.
    SwapSides,
    /// Chooses the game in which marks stay.
    TicTacToe,
    /// Chooses the game in which marks vanish.
    TacticToe,
    /// Chooses how well the computer plays.
    Level(Level),
    /// Chooses a skill in place of a level. Each tap raises it, and after 100 comes 0.
    Skill,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Strength {
    Level(Level),
    /// A skill of this many [`SKILL_STEP`]s.
    Steps(u8),
}

impl Strength {
    /// What a tap on the skill pad makes of it.
    pub fn raised(self) -> Strength {
        Strength::Steps(match self {
            Strength::Level(_) => 1,
            Strength::Steps(steps) if usize::from(steps) < LEDS_PER_PAD => steps + 1,
            Strength::Steps(_) => 0,
        })
    }

    pub fn choose(self, round: &Round, random: u32) -> Option<Cell> {
        match self {
            Strength::Level(level) => round.choose(level, random).ok(),
            Strength::Steps(steps) => round.choose_by_skill(Skill(steps * SKILL_STEP), random).ok(),
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Settings {
    pub person: Side,
    pub strength: Strength,
    pub marks_vanish: bool,
}

impl Settings {
    pub const AT_POWER_UP: Self =
        Settings { person: Side::X, strength: Strength::Level(Level::Perfect), marks_vanish: true };

    pub fn table(self) -> &'static Table<'static> {
        if self.marks_vanish { &tables::TACTIC_TOE_MOVES } else { &tables::TIC_TAC_TOE_MOVES }
    }

    /// How the menu shows this choice.
    pub fn tile(self, choice: Choice) -> Tile {
        let option =
            |chosen, colour| Tile::new(if chosen { Shape::Cross } else { Shape::Dot }, colour);
        match choice {
            Choice::TwoPlayers => Tile::new(Shape::Pair, WIN_COLOUR),
            Choice::AgainstComputer => Tile::new(Shape::Dot, WIN_COLOUR),
            Choice::SwapSides => Tile::mark(self.person),
            Choice::TicTacToe => option(!self.marks_vanish, GAME_COLOUR),
            Choice::TacticToe => option(self.marks_vanish, GAME_COLOUR),
            Choice::Level(level) => option(self.strength == Strength::Level(level), LEVEL_COLOUR),
            Choice::Skill => match self.strength {
                Strength::Level(_) => option(false, LEVEL_COLOUR),
                Strength::Steps(steps) => Tile::gauge(steps, SKILL_COLOUR),
            },
        }
    }
}
