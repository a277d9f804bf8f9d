//! One game in progress, on one table.

use super::level::Level;
use super::skill::Skill;
use crate::board::cell::Cell;
use crate::rules::error::IllegalMove;
use crate::rules::game::Game;
use crate::rules::position::{Position, Side, Status};
use crate::rules::value::Value;
use crate::table::container::Scope;
use crate::table::error::LookupError;
use crate::table::lookup::Table;

/// A game played from the empty board, with a table to ask. Copy it to be able to undo.
///
/// A table of [`Scope::Only`] can't tell a position that it covers from any other. A round can,
/// because it has seen every move, so it answers with an error and never with a wrong move:
///
/// ```
/// use oxo_player::{LookupError, Round, tables};
///
/// let mut round = Round::new(&tables::MNK_5_5_4_X);
/// let advised = round.best_move()?;
/// let ignored = round.game().cells().find(|&cell| cell != advised).unwrap();
/// round.play(ignored)?;
/// round.play(advised)?;
/// assert_eq!(round.best_move(), Err(LookupError::LeftTable { at_move: 1 }));
/// # Ok::<(), Box<dyn core::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Round<'t> {
    table: &'t Table<'t>,
    position: Position,
    /// How many moves were played before the game left the table.
    followed: u32,
    left_table: bool,
}

impl<'t> Round<'t> {
    /// Starts a game, with X to move.
    pub const fn new(table: &'t Table<'t>) -> Self {
        Round { table, position: Position::START, followed: 0, left_table: false }
    }

    /// The table that this round asks.
    pub const fn table(&self) -> &'t Table<'t> {
        self.table
    }

    /// The rules.
    pub const fn game(&self) -> &'t Game<'t> {
        self.table.game()
    }

    /// The position now.
    pub const fn position(&self) -> &Position {
        &self.position
    }

    /// Whose turn it is, or how the game ended.
    pub fn status(&self) -> Status {
        self.game().status(&self.position)
    }

    /// This side's marks, as [`Position::marks`] lists them.
    pub fn marks(&self, side: Side) -> impl Iterator<Item = Cell> + use<> {
        self.position.marks(side)
    }

    /// Plays a cell for the side to move. A mark that moves takes two: see [`Position::lifted`].
    ///
    /// # Errors
    /// If the move is illegal. The round is then unchanged.
    pub fn play(&mut self, cell: Cell) -> Result<(), IllegalMove> {
        let strays =
            self.table.scope() == Scope::Only(self.position.turn()) && self.best_move() != Ok(cell);
        self.game().advance(&mut self.position, cell)?;
        self.left_table |= strays;
        let counts = !self.left_table && !self.game().is_mid_turn(&self.position);
        self.followed = self.followed.saturating_add(counts.into());
        Ok(())
    }

    /// The table's move, which is as good as its [`Table::guarantee`].
    ///
    /// # Errors
    /// If the game is over, has left a one-sided table, or has the other side to move.
    pub fn best_move(&self) -> Result<Cell, LookupError> {
        if self.game().legal_moves(&self.position).is_empty() {
            Err(LookupError::GameOver)
        } else if self.left_table {
            Err(LookupError::LeftTable { at_move: self.followed.saturating_add(1) })
        } else if !self.table.scope().covers(self.position.turn()) {
            Err(LookupError::OtherSide)
        } else {
            self.table.unguarded_move(&self.position).ok_or(LookupError::GameOver)
        }
    }

    /// The value for the side to move, from a value table.
    ///
    /// # Errors
    /// [`LookupError::NoValues`] for a move table.
    pub fn value(&self) -> Result<Value, LookupError> {
        self.table.value(&self.position)
    }

    /// A move of this level. `random` picks among equal choices, as in [`crate::Cells::pick`];
    /// [`Level::Perfect`] has several only with a value table.
    ///
    /// # Errors
    /// If the game is over, and for [`Level::Perfect`] as [`Round::best_move`].
    pub fn choose(&self, level: Level, random: u32) -> Result<Cell, LookupError> {
        let choices = level.choices(self.game(), &self.position);
        match choices.or_else(|| self.table.best_moves(&self.position).ok()) {
            Some(choices) => choices.pick(random).ok_or(LookupError::GameOver),
            None => self.best_move(),
        }
    }

    /// A move of this skill, by the high 16 bits of `random`. Where a one-sided table has no
    /// answer, it plays on with no guarantee: by the table's model if it has one, and otherwise at
    /// most as well as [`Level::Medium`].
    ///
    /// # Errors
    /// Only [`LookupError::GameOver`].
    pub fn choose_by_skill(&self, skill: Skill, random: u32) -> Result<Cell, LookupError> {
        let (attention, pick) = Skill::split(random);
        let level = skill.level(attention);
        let mut cell = None;
        if level == Some(Level::Perfect) {
            cell = self.choose(Level::Perfect, pick).ok();
            if let (None, Some(strategy)) = (cell, self.table.strategy()) {
                cell = strategy.choose(self.game(), &self.position, false);
            }
        }
        let unaided = || Skill::unaided(level, self.game(), &self.position).pick(pick);
        cell.or_else(unaided).ok_or(LookupError::GameOver)
    }
}
