//! A value that may lack its distance.

use std::fmt;

use oxo_player::{Outcome, Value};

/// A position's value according to a table or a solver. An outcome without a distance is a separate
/// case, so that it can't be mistaken for an exact value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    /// The outcome and the distance.
    Exact(Value),
    /// A win, from a table that stores no distances.
    Win,
    /// A loss, from a table that stores no distances.
    Loss,
}

impl Verdict {
    pub(crate) fn new(outcome: Outcome, plies: Option<u16>) -> Verdict {
        match outcome {
            Outcome::Win => plies.map_or(Verdict::Win, |plies| Verdict::Exact(Value::Win(plies))),
            Outcome::Draw => Verdict::Exact(Value::Draw),
            Outcome::Loss => {
                plies.map_or(Verdict::Loss, |plies| Verdict::Exact(Value::Loss(plies)))
            }
        }
    }

    /// The outcome for the side to move.
    pub fn outcome(self) -> Outcome {
        match self {
            Verdict::Exact(value) => value.outcome(),
            Verdict::Win => Outcome::Win,
            Verdict::Loss => Outcome::Loss,
        }
    }

    /// The exact value, if it is known.
    pub fn value(self) -> Option<Value> {
        match self {
            Verdict::Exact(value) => Some(value),
            Verdict::Win | Verdict::Loss => None,
        }
    }

    /// The distance, unless this is a draw or it is not known.
    pub fn plies(self) -> Option<u16> {
        self.value()?.plies()
    }

    /// What a move that leads to such a position is worth to the side that plays it.
    pub fn before_move(self) -> Verdict {
        match self {
            Verdict::Exact(value) => Verdict::Exact(value.before_move()),
            Verdict::Win => Verdict::Loss,
            Verdict::Loss => Verdict::Win,
        }
    }

    /// A sort key that is greater the better the verdict is for the side to move.
    pub(crate) fn merit(self) -> (Outcome, Option<Value>) {
        (self.outcome(), self.value())
    }

    /// Whether the outcomes are equal, and the distances too if both are known.
    pub(crate) fn agrees_with(self, other: Verdict) -> bool {
        match (self, other) {
            (Verdict::Exact(a), Verdict::Exact(b)) => a == b,
            _ => self.outcome() == other.outcome(),
        }
    }
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Verdict::Exact(value) => value.fmt(f),
            Verdict::Win | Verdict::Loss => self.outcome().fmt(f),
        }
    }
}
