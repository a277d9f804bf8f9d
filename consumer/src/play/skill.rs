//! Strength as a number: how much a player overlooks.

use super::level::Level;
use crate::board::cell::Cells;
use crate::rules::game::Game;
use crate::rules::position::Position;

/// A strength of play from 0 to 100, which is perfect. More counts as 100.
///
/// On each move it pays more or less attention, by chance. As a person does, it overlooks what
/// only the table knows long before it overlooks a threat, and a threat before a win of its own.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Skill(pub u8);

impl Skill {
    /// How well it plays with this much attention, or `None` for any legal move.
    ///
    /// ```text
    /// of 256 moves, at skill    0   20   40   60   80  100
    /// plays the table           0   83  150  201  236  256
    /// also blocks              56  136  216  256  256  256
    /// also takes a win        156  256  256  256  256  256
    /// ```
    pub fn level(self, attention: u8) -> Option<Level> {
        let (lapse, attention) = (i32::from(100u8.saturating_sub(self.0)), i32::from(attention));
        if 50 * attention >= lapse * (lapse + 28) {
            Some(Level::Perfect)
        } else if attention >= 4 * (lapse - 50) {
            Some(Level::Medium)
        } else {
            (attention >= 5 * (lapse - 80)).then_some(Level::Easy)
        }
    }

    /// Splits 32 random bits into the attention, and the bits that pick a move.
    pub const fn split(random: u32) -> (u8, u32) {
        ((random >> 16) as u8, random & 0xff00_0000)
    }

    /// The moves that a level picks among when no table answers.
    #[cfg_attr(target_os = "none", inline(always))]
    pub fn unaided(level: Option<Level>, game: &Game<'_>, position: &Position) -> Cells {
        let level = level.map(|level| if level == Level::Perfect { Level::Medium } else { level });
        level.and_then(|level| level.choices(game, position)).unwrap_or(game.legal_moves(position))
    }
}
