//! How the computer chooses from any source: at a named level, or with a skill.

use oxo_player::rules::Move;
use oxo_player::{Cell, Cells, Level, Position, Skill};

use super::deadline::Deadline;
use crate::open::source::{Source, whole_moves};
use crate::open::table_file::quickest;
use crate::support::error::{Error, Result};

/// How well the computer plays.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Strength {
    /// One of the three levels.
    Level(Level),
    /// From 0 to 100.
    Skill(Skill),
}

impl Strength {
    /// Whether these random bits make it play its best.
    pub(super) fn does_its_best(self, random: u32) -> bool {
        match self {
            Strength::Level(level) => level == Level::Perfect,
            Strength::Skill(skill) => skill.level(Skill::split(random).0) == Some(Level::Perfect),
        }
    }
}

/// A position, with the cells played on the way if a one-sided table needs them.
#[derive(Clone, Copy)]
pub(super) struct Turn<'a> {
    pub source: &'a Source,
    pub position: &'a Position,
    pub steps: Option<&'a [Cell]>,
    /// The best moves, if they have been found already.
    pub found: Option<Cells>,
    /// When the search for them must end.
    pub deadline: Option<&'a Deadline>,
}

impl Turn<'_> {
    /// A whole move. As in the player, both its steps draw on the same random bits.
    pub fn choose(self, strength: Strength, random: u32) -> Result<Move> {
        let (attention, pick) = Skill::split(random);
        let chosen = whole_moves(self.source.rules().game(), self.position, |here, lift| {
            let (steps, pick) = match strength {
                // Even in a lost game it blocks, as a person expects.
                Strength::Level(Level::Perfect) => {
                    (quickest(self.source.rules(), here, self.best_steps(here, lift)?), random)
                }
                Strength::Level(level) => (self.steps_at(Some(level), here, lift)?, random),
                Strength::Skill(skill) => {
                    (self.steps_at(skill.level(attention), here, lift)?, pick)
                }
            };
            Ok(Cells::from_iter(steps.pick(pick)))
        })?;
        chosen
            .first()
            .copied()
            .ok_or_else(|| Error::Position("the table gives no move here".into()))
    }

    /// What a skill picks among when it plays at this level. `lift` has led here, if anything has.
    pub fn steps_at(
        self,
        level: Option<Level>,
        here: &Position,
        lift: Option<Cell>,
    ) -> Result<Cells> {
        match (level == Some(Level::Perfect)).then(|| self.best_steps(here, lift)) {
            None | Some(Err(Error::Position(_))) => {
                Ok(Skill::unaided(level, self.source.rules().game(), here))
            }
            Some(best) => best,
        }
    }

    fn best_steps(self, here: &Position, lift: Option<Cell>) -> Result<Cells> {
        if let Some(found) = self.found {
            return Ok(found);
        }
        if let (Source::Solver(solver), Some(deadline)) = (self.source, self.deadline) {
            return deadline.search(|budget| {
                solver.moves_worth(here, solver.value_within(here, budget)?, budget)
            });
        }
        let best = self.source.best_steps(here, self.steps, lift).or_else(|error| {
            self.source.guess(here).map(|cell| Cells::from_iter([cell])).ok_or(error)
        })?;
        // Without distances, the others would only keep the outcome.
        Ok(if self.source.is_exact() { best } else { quickest(self.source.rules(), here, best) })
    }
}
