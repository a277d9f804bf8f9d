//! Tests whether a game's perfect strategy is cheap to find.
//!
//! The answer decides a table's bytes, so it must be the same everywhere. The trial therefore runs on
//! one thread, with fixed options, and is bounded by nodes and not by the clock.

use oxo_player::{Cell, Position, Side, Value};
use rayon::ThreadPoolBuilder;

use super::strategy::{Coverage, Oracle, Strategist};
use super::tune::FIRST_GUESS;
use crate::rules::owned::Rules;
use crate::solve::budget::{Budget, Limit};
use crate::solve::search::solver::Solver;
use crate::support::error::Result;
use crate::support::options::Options;

/// About two seconds.
const NODES: u64 = 20_000_000;

/// The charge for each query, on top of its search. This bounds the traversal's length, and so its
/// memory.
const NODES_PER_QUERY: u64 = 100;

/// This leaves 4 MiB for the transposition table.
const SOLVER_LIMIT: u64 = 8 << 20;

/// Whether this side's perfect strategy can be traversed within the budget, and needs so few
/// corrections that its table might have at most `bytes`. Only the memory limit is read from
/// `options`.
///
/// # Errors
/// If the trial exceeds that limit, or its thread can't be started.
pub(super) fn may_be_as_small(
    rules: &Rules,
    side: Side,
    bytes: usize,
    options: &Options,
) -> Result<bool> {
    let trial = || {
        let with_limit = |memory_limit| Options { memory_limit, ..Options::default() };
        let options = &with_limit(options.memory_limit);
        let (solver, budget) = (
            Solver::new(rules, &with_limit(Some(SOLVER_LIMIT)))?,
            Budget::new(Some(Limit::Nodes(NODES))),
        );
        let (oracle, coverage) = (&BoundedOracle { solver, budget }, &Coverage::Only(side));
        // A correction takes more than a byte, and tuning seldom removes seven in eight.
        let walk = Strategist { rules, oracle, coverage, options }
            .try_strategy(&FIRST_GUESS, 8 * bytes)?;
        Ok(walk.is_some() && !oracle.budget.is_spent())
    };
    // A browser has one thread, and can't start another.
    if rayon::current_num_threads() == 1 {
        return trial();
    }
    let thread = ThreadPoolBuilder::new().num_threads(1).build();
    thread?.install(trial)
}

/// An oracle that rejects every move once its budget is spent, so that the traversal soon stops
/// with too many corrections.
struct BoundedOracle {
    solver: Solver,
    budget: Budget,
}

impl Oracle for BoundedOracle {
    fn value(&self, position: &Position) -> Value {
        let is_left = self.budget.spend(NODES_PER_QUERY);
        let value = is_left.then(|| self.solver.value_within(position, &self.budget));
        value.flatten().unwrap_or(Value::Draw)
    }

    fn keeps(&self, position: &Position, value: Value, cell: Cell) -> bool {
        self.budget.spend(NODES_PER_QUERY)
            && self.solver.keeps_within(position, value, cell, &self.budget) == Some(true)
    }
}

/// The shipped tables of these games are too slow for a test to make, and must keep their models.
#[test]
#[ignore = "slow: .ci/run runs it"]
fn it_gives_up_on_huge_games() {
    for (game, bytes) in [("four-in-a-row", 12_487), ("qubic", 16_361)] {
        assert!(
            !may_be_as_small(&Rules::load(game).unwrap(), Side::X, bytes, &Options::default())
                .unwrap(),
            "{game}"
        );
    }
}
