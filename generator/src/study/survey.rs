//! Sets a board's shape beside its solved result.

use std::time::{Duration, Instant};

use oxo_player::rules::Move;
use oxo_player::{Cells, Position, Value};

use crate::open::source::whole_moves;
use crate::rules::owned::Rules;
use crate::solve::search::solver::Solver;
use crate::solve::stealing::check_start;
use crate::support::error::Result;
use crate::support::options::Options;

/// The boards that the shipped tables play.
pub const NINE_BOARDS: [&str; 9] =
    ["3,3,3", "4,4,3", "4,4,4", "5,4,4", "5,5,3", "5,5,4", "5,5,5", "6,6,3", "6,5,4"];

/// One position, solved from nothing.
pub struct Solved {
    /// The solver, which now knows much about the position.
    pub solver: Solver,
    /// The position's value.
    pub value: Value,
    /// How long that took to find.
    pub time: Duration,
}

impl Solved {
    /// One best move, unless the game is over.
    pub fn best_move(&self, position: &Position) -> Result<Option<Move>> {
        let one = |here: &Position, _| Ok(Cells::from_iter(self.solver.best_move(here)));
        Ok(whole_moves(self.solver.rules().game(), position, one)?.pop())
    }
}

/// Solves a position with the live solver.
pub fn solve(rules: &Rules, position: Position, options: &Options) -> Result<Solved> {
    options.begin(&format!("solving {rules}"), None);
    let started = Instant::now();
    let solver = Solver::make(rules, options)?;
    let value = solver.value(&position);
    if position == Position::START {
        check_start(rules, value.outcome())?;
    }
    Ok(Solved { solver, value, time: started.elapsed() })
}
