//! How well the computer plays.

use crate::board::cell::Cells;
use crate::rules::game::Game;
use crate::rules::position::Position;

/// A strength of play, the same in every front end.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Level {
    /// Takes a win, else plays at random.
    Easy,
    /// Takes a win, else blocks, else plays at random.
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
        let mut choices = game.wins(position);
        if choices.is_empty() && self == Level::Medium {
            choices = game.blocks(position);
        }
        Some(if choices.is_empty() { game.legal_moves(position) } else { choices })
    }
}
