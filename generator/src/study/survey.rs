//! Sets a board's shape beside its solved result.

use std::time::{Duration, Instant};

use oxo_player::{Position, Value};

use crate::rules::owned::Rules;
use crate::solve::search::solver::Solver;
use crate::solve::stealing::check_start;
use crate::support::error::Result;
use crate::support::options::Options;

/// The boards that the shipped tables play.
pub const NINE_BOARDS: [&str; 9] =
    ["3,3,3", "4,4,3", "4,4,4", "5,4,4", "5,5,3", "5,5,4", "5,5,5", "6,6,3", "6,5,4"];

/// A game, solved from nothing.
pub struct Solved {
    /// The value of its start.
    pub value: Value,
    /// How many positions were searched.
    pub searched: u64,
    /// How long that took to find.
    pub time: Duration,
}

/// Solves a game's start with the live solver.
pub fn survey(rules: &Rules, options: &Options) -> Result<Solved> {
    options.begin(&format!("solving {rules}"), None);
    let started = Instant::now();
    let solver = Solver::make(rules, options)?;
    let value = solver.value(&Position::START);
    check_start(rules, value.outcome())?;
    Ok(Solved { value, searched: solver.searched(), time: started.elapsed() })
}
