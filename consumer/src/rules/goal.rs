//! The misère rule: whoever completes a line loses.

use super::facts::Fact;
use super::game::{Game, Rule};
use super::position::{Position, Side};

/// It has no argument.
pub const RULE: Rule = Rule {
    number: 2,
    breaks: &[
        Fact::LineWins,
        Fact::ThreatsForce,
        Fact::ExtraMarkNeverHurts,
        Fact::SecondPlayerCannotWin,
        Fact::OnlyPlacing,
    ],
    hooks: None,
    allows: |_, _| true,
};

/// What a side wants of a line.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Goal {
    /// Who completes one wins.
    Make,
    /// Who completes one loses.
    Avoid,
}

impl Game<'_> {
    /// Whether a line wins or loses.
    pub const fn goal(&self) -> Goal {
        if self.has(Fact::LineWins) { Goal::Make } else { Goal::Avoid }
    }

    /// Who has won, once the last move has made a line.
    #[inline(always)]
    pub(crate) const fn winner(&self, position: &Position) -> Side {
        match self.goal() {
            Goal::Make => position.turn.other(),
            Goal::Avoid => position.turn,
        }
    }
}
