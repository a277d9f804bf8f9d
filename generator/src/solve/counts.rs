//! How many positions there are of each kind.

use std::ops::Add;

use oxo_player::{Outcome, Value};
use serde::Serialize;

/// Numbers of reachable positions. Symmetric positions are counted separately.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Counts {
    /// All positions, finished or not.
    pub positions: u64,
    /// The positions that have a legal move.
    pub unfinished: u64,
    /// The unfinished positions that the side to move wins.
    pub wins: u64,
    /// The unfinished positions that the side to move loses.
    pub losses: u64,
}

impl Counts {
    /// The counts for a single position.
    pub(super) fn of(is_unfinished: bool, value: Value) -> Counts {
        let ending = |outcome| u64::from(is_unfinished && value.outcome() == outcome);
        let (wins, losses) = (ending(Outcome::Win), ending(Outcome::Loss));
        Counts { positions: 1, unfinished: is_unfinished.into(), wins, losses }
    }

    pub(super) fn times(self, factor: u64) -> Counts {
        let [positions, unfinished, wins, losses] =
            [self.positions, self.unfinished, self.wins, self.losses].map(|count| count * factor);
        Counts { positions, unfinished, wins, losses }
    }
}

impl Add for Counts {
    type Output = Counts;

    fn add(self, other: Counts) -> Counts {
        Counts {
            positions: self.positions + other.positions,
            unfinished: self.unfinished + other.unfinished,
            wins: self.wins + other.wins,
            losses: self.losses + other.losses,
        }
    }
}
