//! What a position is worth.

use core::cmp::Ordering;
use core::fmt;

use super::position::Side;

/// How a game ends for the side to move, with best play by both. Better outcomes are greater.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Outcome {
    /// The other side wins.
    Loss,
    /// Neither side can force a line.
    Draw,
    /// The side to move wins.
    Win,
}

impl Outcome {
    /// Turns an outcome for X into one for this side, or back.
    pub const fn for_side(self, side: Side) -> Outcome {
        match side {
            Side::X => self,
            Side::O => self.reversed(),
        }
    }

    /// The same result, as the other side sees it.
    pub const fn reversed(self) -> Outcome {
        match self {
            Outcome::Loss => Outcome::Win,
            Outcome::Draw => Outcome::Draw,
            Outcome::Win => Outcome::Loss,
        }
    }
}

impl fmt::Display for Outcome {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Outcome::Loss => "loss",
            Outcome::Draw => "draw",
            Outcome::Win => "win",
        })
    }
}

/// An [`Outcome`] with its distance in plies: both sides' moves, when the winner hurries and the
/// loser stalls. Better values are greater: a quicker win, or a longer loss.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Value {
    /// The other side wins after this many plies. At 0 it has won.
    Loss(u16),
    /// Neither side can force a line.
    Draw,
    /// The side to move wins after this many plies. At 0 the other side has made a line that loses.
    Win(u16),
}

impl Value {
    /// The outcome alone.
    pub const fn outcome(self) -> Outcome {
        match self {
            Value::Loss(_) => Outcome::Loss,
            Value::Draw => Outcome::Draw,
            Value::Win(_) => Outcome::Win,
        }
    }

    /// The distance alone. A draw has none.
    pub const fn plies(self) -> Option<u16> {
        match self {
            Value::Loss(plies) | Value::Win(plies) => Some(plies),
            Value::Draw => None,
        }
    }

    /// What a move that leads to a position of this value is worth to the side that plays it.
    pub const fn before_move(self) -> Value {
        match self {
            Value::Loss(plies) => Value::Win(plies.saturating_add(1)),
            Value::Draw => Value::Draw,
            Value::Win(plies) => Value::Loss(plies.saturating_add(1)),
        }
    }
}

impl Ord for Value {
    #[inline]
    fn cmp(&self, other: &Self) -> Ordering {
        match (self, other) {
            (Value::Win(mine), Value::Win(theirs)) => theirs.cmp(mine),
            (Value::Loss(mine), Value::Loss(theirs)) => mine.cmp(theirs),
            _ => self.outcome().cmp(&other.outcome()),
        }
    }
}

impl PartialOrd for Value {
    #[inline]
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.plies() {
            Some(plies) => write!(f, "{} in {plies}", self.outcome()),
            None => self.outcome().fmt(f),
        }
    }
}
