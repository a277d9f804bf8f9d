//! The flags that take one of a few words.

use clap::ValueEnum;
use oxo_player as player;

#[derive(Clone, Copy, ValueEnum)]
pub enum Kind {
    /// Outcome and distance for each position
    Values,
    /// One perfect move for each position, in as few bytes as possible
    Moves,
}

#[derive(Clone, Copy, ValueEnum)]
pub enum Scope {
    /// Every position
    Any,
    /// X's turns, against every reply
    X,
    /// O's turns, against every reply
    O,
}

#[derive(Clone, Copy, ValueEnum)]
pub enum Guarantee {
    /// The quickest win and the longest loss
    Perfect,
    /// Only what one side can force from the start. For the largest games; needs --scope x or o
    Outcome,
}

#[derive(Clone, Copy, ValueEnum)]
pub enum Format {
    /// A whole player, as one C header
    CPlayer,
    /// A whole player, as one module for CPython and MicroPython
    Python,
    /// A whole player, as a zip for the Arduino IDE, with two sketches
    Arduino,
    /// The table's bytes, for the C library
    C,
    /// The table's bytes, for the Rust player
    Rust,
    /// A row for each position
    Csv,
}

#[derive(Clone, Copy, ValueEnum)]
pub enum Person {
    X,
    O,
    Both,
}

#[derive(Clone, Copy, ValueEnum)]
pub enum SheetKind {
    /// Empty boards to play on
    Blank,
    /// Positions to solve, and a page of answers
    Puzzles,
    /// One side's best move against every reply
    Strategy,
}

#[derive(Clone, Copy, ValueEnum)]
pub enum PaperSize {
    A4,
    Letter,
}

#[derive(Clone, Copy, ValueEnum)]
pub enum Side {
    X,
    O,
}

impl From<Kind> for player::Kind {
    fn from(kind: Kind) -> Self {
        match kind {
            Kind::Values => Self::Values,
            Kind::Moves => Self::Moves,
        }
    }
}

impl From<Scope> for player::Scope {
    fn from(scope: Scope) -> Self {
        match scope {
            Scope::Any => Self::Any,
            Scope::X => Self::Only(player::Side::X),
            Scope::O => Self::Only(player::Side::O),
        }
    }
}

impl From<Guarantee> for player::Guarantee {
    fn from(guarantee: Guarantee) -> Self {
        match guarantee {
            Guarantee::Perfect => Self::Perfect,
            Guarantee::Outcome => Self::Outcome,
        }
    }
}

impl Person {
    /// The computer's side.
    pub fn opponent(self) -> Option<player::Side> {
        match self {
            Person::X => Some(player::Side::O),
            Person::O => Some(player::Side::X),
            Person::Both => None,
        }
    }
}
