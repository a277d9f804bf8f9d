//! The time that a whole study may take.

use std::time::Duration;

use oxo_player::Position;
use oxo_player::rules::Fact;

use crate::open::source::Source;
use crate::solve::budget::{Budget, Limit};
use crate::support::error::{Error, Result};
use crate::support::refusal::Refusal;

pub(super) struct Deadline {
    /// What is being done, as in "playing 5,5,4".
    pub job: String,
    time: Duration,
    budget: Budget,
}

impl Deadline {
    pub fn new(job: String, time: Duration) -> Deadline {
        Deadline { job, time, budget: Budget::new(Some(Limit::Time(time))) }
    }

    /// Runs a search that gives nothing if its budget runs out. Fails once the time is up.
    pub fn search<T>(&self, search: impl FnOnce(&Budget) -> Option<T>) -> Result<T> {
        let found = (!self.budget.is_spent()).then(|| search(&self.budget)).flatten();
        found.ok_or_else(|| Refusal::OutOfTime { job: self.job.clone(), time: self.time }.into())
    }

    /// Fails once the time is up.
    pub fn check(&self) -> Result<()> {
        self.search(|_| Some(()))
    }

    /// A game with cycles is searched whole at its first question, which must come from one thread.
    pub fn prepare(&self, source: &Source) -> Result<()> {
        match source {
            Source::Solver(solver) if !solver.rules().has(Fact::NoCycles) => {
                self.search(|budget| solver.value_within(&Position::START, budget).map(drop))
            }
            _ => Ok(()),
        }
    }
}

pub(super) fn is_out_of_time(error: &Error) -> bool {
    matches!(error, Error::Refusal(Refusal::OutOfTime { .. }))
}
