//! How well the computer plays.

use crate::board::cell::Cells;
use crate::rules::facts::Fact;
use crate::rules::game::{Game, Target};
use crate::rules::position::Position;

/// A strength of play, the same in every front end.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Level {
    /// Takes a win, else plays at random. Where a line loses, it makes one only when it must.
    Easy,
    /// Takes a win, else blocks, else plays at random. Where a line loses, it also leaves the
    /// other side the cells that would make one.
    Medium,
    /// Plays the table.
    Perfect,
}

impl Level {
    /// The moves that this level picks among, or `None` for [`Level::Perfect`], which needs a
    /// table: see [`crate::Round::choose`].
    #[cfg_attr(target_os = "none", inline(never))]
    pub fn choices(self, game: &Game<'_>, position: &Position) -> Option<Cells> {
        if self == Level::Perfect {
            return None;
        }
        let good = if game.has(Fact::LineWins) { Target::Line } else { Target::NoLine };
        let mut choices = game.moves_toward(position, position.turn, good);
        if self == Level::Medium {
            let against = game.moves_toward(position, position.turn.other(), good);
            choices = match good {
                Target::Line if choices.is_empty() => against,
                Target::NoLine if choices.0 & against.0 != 0 => Cells(choices.0 & against.0),
                _ => choices,
            };
        }
        Some(if choices.is_empty() { game.legal_moves(position) } else { choices })
    }
}
