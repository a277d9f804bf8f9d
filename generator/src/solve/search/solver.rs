//! Chooses the search that suits a game.

use std::sync::atomic::AtomicUsize;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use oxo_player::rules::masks;
use oxo_player::{Cell, Cells, Position, Status, Value};

use super::horizon::Horizon;
use super::playout::Searcher;
use super::proof::{Prover, Pruning};
use crate::rules::geometry::Geometry;
use crate::rules::owned::Rules;
use crate::solve::gravity::solver::GravitySolver;
use crate::support::error::{Error, Result};
use crate::support::options::Options;
use crate::support::room::spare_memory;

/// Finds the exact value of any position of one game. Threads may share it.
///
/// ```
/// use oxo_generator::{Options, Rules, Solver};
/// use oxo_player::{Position, Value};
///
/// let solver = Solver::new(&Rules::load("4,4,3")?, &Options::default())?;
/// assert_eq!(solver.value(&Position::START), Value::Win(5));
/// # Ok::<(), oxo_generator::Error>(())
/// ```
pub struct Solver {
    rules: Rules,
    method: Search,
}

enum Search {
    /// For games of only placing: a prover for each thread.
    Proof(Vec<Mutex<Prover>>),
    /// For games whose marks fall, and whose lines win.
    Gravity(Box<GravitySolver>),
    /// For games without cycles: a searcher for each thread.
    Playout(Vec<Mutex<Searcher>>),
    /// For any game.
    Horizon(Box<Horizon>),
}

impl Solver {
    /// Makes a solver. In a game with cycles it searches every state now, as no draw is proven before.
    pub fn new(rules: &Rules, options: &Options) -> Result<Solver> {
        Solver::make(rules, options).map_err(Error::public)
    }

    /// As [`Solver::new`], with typed refusals.
    pub(crate) fn make(rules: &Rules, options: &Options) -> Result<Solver> {
        Solver::with_pruning(rules, options, Pruning::ALL)
    }

    pub(crate) fn with_pruning(
        rules: &Rules,
        options: &Options,
        pruning: Pruning,
    ) -> Result<Solver> {
        let geometry = Geometry::new(rules.game());
        let geometry = if options.symmetry { geometry } else { geometry.without_symmetry() };
        if !Searcher::takes(rules.game()) {
            let method = Search::Horizon(Box::new(Horizon::search(rules, geometry, options)?));
            return Ok(Solver { rules: rules.clone(), method });
        }
        // Half is left for whatever the solver serves.
        let budget = (spare_memory() / 2).max(options.assured_memory).min(options.memory as u64);
        if GravitySolver::takes(rules.game()) && pruning == Pruning::ALL {
            let solver = GravitySolver::new(rules.game(), &geometry, budget as usize, options)?;
            return Ok(Solver { rules: rules.clone(), method: Search::Gravity(Box::new(solver)) });
        }
        let (geometry, budget) = (Arc::new(geometry), Arc::new(AtomicUsize::new(budget as usize)));
        let threads = (0..rayon::current_num_threads())
            .map(|_| (geometry.clone(), budget.clone(), options.clone()));
        let method = if Prover::takes(rules.game()) {
            Search::Proof(threads.map(|(g, b, o)| Prover::new(g, b, pruning, o).into()).collect())
        } else {
            Search::Playout(
                threads.map(|(g, b, o)| Searcher::new(rules, g, b, pruning, o).into()).collect(),
            )
        };
        Ok(Solver { rules: rules.clone(), method })
    }

    /// The game that this solver plays.
    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    /// The value for the side to move. The position must come from this solver's game.
    pub fn value(&self, position: &Position) -> Value {
        match (self.rules.game().finished_value(position), &self.method) {
            (Some(value), _) => value,
            (_, Search::Proof(provers)) => this_threads(provers).value(masks(position)),
            (_, Search::Gravity(solver)) => solver.value(position),
            (_, Search::Playout(searchers)) => this_threads(searchers).value(position),
            (_, Search::Horizon(horizon)) => {
                let game = self.rules.game();
                game.value_by(position, |p| {
                    game.finished_value(p).unwrap_or_else(|| horizon.value(p))
                })
            }
        }
    }

    /// Every best move, or where a mark moves, every best next step. A finished game has none.
    pub fn best_moves(&self, position: &Position) -> Cells {
        let value = self.value(position);
        let moves = self.rules.game().legal_moves(position);
        moves.filter(|&cell| self.keeps(position, value, cell)).collect()
    }

    /// One best move, which is cheaper to find than all of them.
    pub fn best_move(&self, position: &Position) -> Option<Cell> {
        let (game, value) = (self.rules.game(), self.value(position));
        let mut moves: Vec<Cell> = game.legal_moves(position).collect();
        // A good move is soon proven, and it tends to lie on many lines.
        moves.sort_by_cached_key(|&cell| game.lines().filter(|line| !line.contains(cell)).count());
        if let Search::Gravity(solver) = &self.method {
            solver.sort(position, &mut moves);
        }
        moves.into_iter().find(|&cell| self.keeps(position, value, cell))
    }

    /// How many positions the solver has searched so far.
    pub fn searched(&self) -> u64 {
        match &self.method {
            Search::Proof(provers) => provers.iter().map(|prover| lock(prover).nodes).sum(),
            Search::Gravity(solver) => solver.searched(),
            Search::Playout(searchers) => {
                searchers.iter().map(|searcher| lock(searcher).nodes).sum()
            }
            Search::Horizon(horizon) => horizon.states(),
        }
    }

    /// Whether this move is worth at least `value`: whether it is best, if the position has that value.
    pub(crate) fn keeps(&self, position: &Position, value: Value, cell: Cell) -> bool {
        let game = self.rules.game();
        let Ok(child) = game.play(position, cell) else { return false };
        match (game.status(&child), &self.method) {
            (Status::Turn(_), Search::Proof(provers)) => {
                this_threads(provers).concedes_no_more(masks(&child), value)
            }
            (Status::Turn(_), Search::Gravity(solver)) => solver.concedes_no_more(&child, value),
            (Status::Turn(_), Search::Playout(searchers)) => {
                this_threads(searchers).concedes_no_more(&child, value)
            }
            _ => game.worth_by(&child, |position| self.value(position)) >= value,
        }
    }
}

fn this_threads<T>(searches: &[Mutex<T>]) -> MutexGuard<'_, T> {
    lock(&searches[rayon::current_thread_index().unwrap_or(0) % searches.len()])
}

fn lock<T>(search: &Mutex<T>) -> MutexGuard<'_, T> {
    search.lock().unwrap_or_else(PoisonError::into_inner)
}
