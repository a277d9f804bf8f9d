//! Sets a board's shape beside its solved result.

use std::time::{Duration, Instant};

use oxo_player::Position;

use crate::open::bounded::Effort;
use crate::rules::owned::Rules;
use crate::solve::budget::Budget;
use crate::solve::finding::Finding;
use crate::solve::pruning::Pruning;
use crate::solve::search::solver::Solver;
use crate::solve::stealing::check_start;
use crate::solve::verdict::Verdict;
use crate::support::error::Result;
use crate::support::options::Options;

/// The boards that the shipped tables play.
pub const NINE_BOARDS: [&str; 9] =
    ["3,3,3", "4,4,3", "4,4,4", "5,4,4", "5,5,3", "5,5,4", "5,5,5", "6,6,3", "6,5,4"];

/// A game, solved from nothing.
pub struct Solved {
    /// The value of its start.
    pub value: Finding,
    /// How many positions were searched.
    pub searched: u64,
    /// How long that took to find.
    pub time: Duration,
}

/// Solves a game's start with the live solver.
pub fn survey(rules: &Rules, effort: Effort, options: &Options) -> Result<Solved> {
    options.begin(&format!("solving {rules}"), None);
    let started = Instant::now();
    let (solver, budget) =
        (Solver::with_pruning(rules, options, Pruning::ALL)?, Budget::new(effort.limit));
    let value = if effort == Effort::default() {
        Finding::Proved(Verdict::Exact(solver.value(&Position::START)))
    } else {
        solver.find(&Position::START, effort.outcome_only, &budget)
    };
    check_start(rules, value.bounds().1)?;
    Ok(Solved { value, searched: solver.searched(), time: started.elapsed() })
}
