//! Chooses the search that suits a game.

use std::sync::atomic::AtomicUsize;
use std::sync::{Arc, Mutex, MutexGuard, OnceLock};

use oxo_player::rules::{Fact, masks};
use oxo_player::{Cell, Cells, Position, Value};

use super::alpha_beta::AlphaBeta;
use super::plain_alpha_beta::PlainAlphaBeta;
use super::value_iteration::ValueIteration;
use crate::rules::geometry::Geometry;
use crate::rules::owned::Rules;
use crate::rules::size::check_states;
use crate::solve::budget::{Budget, Meter};
use crate::solve::dfpn::context::DfpnContext;
use crate::solve::gravity::solver::GravitySolver;
use crate::solve::pruning::Pruning;
use crate::support::error::Result;
use crate::support::lock::lock;
use crate::support::options::Options;
use crate::support::resources::solver_memory;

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
    Proof(Vec<Mutex<AlphaBeta>>),
    /// For games whose marks fall, and whose lines win.
    Gravity(Box<GravitySolver>),
    /// For games without cycles: a searcher for each thread.
    Playout(Vec<Mutex<PlainAlphaBeta>>),
    /// For any game. It is searched whole, when it is first asked about.
    ValueIteration {
        geometry: Arc<Geometry>,
        meter: Mutex<Meter>,
        searched: OnceLock<ValueIteration>,
    },
}

impl Solver {
    /// Makes a solver. In a game with cycles it searches every state now, as no draw is proven before.
    pub fn new(rules: &Rules, options: &Options) -> Result<Solver> {
        let solver = Solver::with_pruning(rules, options, Pruning::ALL)?;
        solver.horizon(&Budget::default());
        Ok(solver)
    }

    /// Searches nothing yet. Threads may share it only once a game with cycles has been searched.
    pub(crate) fn with_pruning(
        rules: &Rules,
        options: &Options,
        pruning: Pruning,
    ) -> Result<Solver> {
        let geometry = Geometry::new(rules.game());
        let geometry =
            Arc::new(if options.symmetry { geometry } else { geometry.without_symmetry() });
        let (game, threads) = (rules.game(), 0..rayon::current_num_threads());
        let memory = solver_memory(options);
        let pool = Arc::new(AtomicUsize::new(memory));
        let method = if !PlainAlphaBeta::takes(game) {
            check_states(rules, geometry.permutations.len(), options)?;
            Search::ValueIteration {
                geometry,
                meter: Meter::new(options).into(),
                searched: OnceLock::new(),
            }
        } else if GravitySolver::takes(game) && pruning == Pruning::ALL {
            Search::Gravity(Box::new(GravitySolver::new(game, &geometry, memory, options)?))
        } else if AlphaBeta::takes(game) {
            let arena = Arc::new(DfpnContext::new(game, pruning, options));
            let prover =
                |_| AlphaBeta::new(geometry.clone(), arena.clone(), pool.clone(), pruning, options);
            Search::Proof(threads.map(prover).map(Mutex::new).collect())
        } else {
            let searcher =
                |_| PlainAlphaBeta::new(rules, geometry.clone(), pool.clone(), pruning, options);
            Search::Playout(threads.map(searcher).map(Mutex::new).collect())
        };
        Ok(Solver { rules: rules.clone(), method })
    }

    /// A second opinion, for games without cycles: the search that only plays the game's own moves,
    /// and knows no more than to block a threat.
    pub(crate) fn plain(rules: &Rules, options: &Options) -> Solver {
        let (geometry, pool) = (
            Arc::new(Geometry::new(rules.game())),
            Arc::new(AtomicUsize::new(solver_memory(options))),
        );
        let pruning = Pruning { threats: true, memo: true, ..Pruning::default() };
        let searcher =
            |_| PlainAlphaBeta::new(rules, geometry.clone(), pool.clone(), pruning, options).into();
        let method = Search::Playout((0..rayon::current_num_threads()).map(searcher).collect());
        Solver { rules: rules.clone(), method }
    }

    /// The game that this solver plays.
    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    /// The value for the side to move. The position must come from this solver's game.
    pub fn value(&self, position: &Position) -> Value {
        self.value_within(position, &Budget::default()).expect("no budget can run out")
    }

    /// The same, unless the budget runs out.
    pub(crate) fn value_within(&self, position: &Position, budget: &Budget) -> Option<Value> {
        let game = self.rules.game();
        match (game.finished_value(position), &self.method) {
            (Some(value), _) => Some(value),
            (_, Search::Proof(provers)) => this_threads(provers).value(masks(position), budget),
            (_, Search::Gravity(solver)) => solver.value(position, budget),
            (_, Search::Playout(searchers)) => this_threads(searchers).value(position, budget),
            (_, Search::ValueIteration { .. }) => {
                let horizon = self.horizon(budget)?;
                Some(game.value_by(position, |p| {
                    game.finished_value(p).unwrap_or_else(|| horizon.value(p))
                }))
            }
        }
    }

    fn horizon(&self, budget: &Budget) -> Option<&ValueIteration> {
        let Search::ValueIteration { geometry, meter, searched } = &self.method else {
            return None;
        };
        if searched.get().is_none() {
            let mut meter = lock(meter);
            meter.start(budget);
            let horizon = ValueIteration::search(self.rules.game(), geometry.clone(), &mut meter)?;
            searched.get_or_init(|| horizon);
        }
        searched.get()
    }

    /// Every best move, or where a mark moves, every best next step. A finished game has none.
    pub fn best_moves(&self, position: &Position) -> Cells {
        let value = self.value(position);
        let moves = self.rules.game().legal_moves(position);
        moves.filter(|&cell| self.keeps(position, value, cell)).collect()
    }

    /// One best move, which is cheaper to find than all of them.
    pub fn best_move(&self, position: &Position) -> Option<Cell> {
        let value = self.value(position);
        self.promising_moves(position).into_iter().find(|&cell| self.keeps(position, value, cell))
    }

    /// The legal steps, the likeliest first. A good move is soon proven, and it tends to lie on many
    /// lines that are well advanced.
    pub(crate) fn promising_moves(&self, position: &Position) -> Vec<Cell> {
        let (game, (mover, other)) = (self.rules.game(), masks(position));
        let mut moves: Vec<Cell> = game.legal_moves(position).collect();
        let sign = if game.has(Fact::LineWins) { -1 } else { 1 };
        let promise = |Cells(line)| -> i64 {
            let camps = [(mover, other), (other, mover)].into_iter();
            let open = camps.filter(|&(_, blockers)| line & blockers == 0);
            open.map(|(marks, _)| 1 << 32 >> (line & !marks).count_ones().min(32)).sum()
        };
        moves.sort_by_cached_key(|&cell| {
            sign * game.lines().filter(|line| line.contains(cell)).map(promise).sum::<i64>()
        });
        if let Search::Gravity(solver) = &self.method {
            solver.sort(position, &mut moves);
        }
        let urgent = game.urgent_moves(position);
        moves.sort_by_key(|&cell| !urgent.contains(cell));
        moves
    }

    /// How many positions the solver has searched so far.
    pub fn searched(&self) -> u64 {
        match &self.method {
            Search::Proof(provers) => provers.iter().map(|prover| lock(prover).meter.nodes).sum(),
            Search::Gravity(solver) => solver.searched(),
            Search::Playout(searchers) => {
                searchers.iter().map(|searcher| lock(searcher).meter.nodes).sum()
            }
            Search::ValueIteration { searched, .. } => {
                searched.get().map_or(0, ValueIteration::states)
            }
        }
    }

    /// Whether this move is worth at least `value`: whether it is best, if the position has that value.
    pub(crate) fn keeps(&self, position: &Position, value: Value, cell: Cell) -> bool {
        self.keeps_within(position, value, cell, &Budget::default()).expect("no budget can run out")
    }

    /// The same, unless the budget runs out.
    pub(crate) fn keeps_within(
        &self,
        position: &Position,
        value: Value,
        cell: Cell,
        budget: &Budget,
    ) -> Option<bool> {
        let game = self.rules.game();
        match game.play(position, cell) {
            Ok(half) if game.is_mid_turn(&half) => Some(self.value_within(&half, budget)? >= value),
            Ok(next) => self.concedes_no_more(&next, value, budget),
            Err(_) => Some(false),
        }
    }

    /// Whether a move to this position is worth at least `value` to the side that made it.
    pub(crate) fn concedes_no_more(
        &self,
        position: &Position,
        value: Value,
        budget: &Budget,
    ) -> Option<bool> {
        match (self.rules.game().finished_value(position), &self.method) {
            (None, Search::Proof(provers)) => {
                this_threads(provers).concedes_no_more(masks(position), value, budget)
            }
            (None, Search::Gravity(solver)) => solver.concedes_no_more(position, value, budget),
            (None, Search::Playout(searchers)) => {
                this_threads(searchers).concedes_no_more(position, value, budget)
            }
            _ => Some(self.value_within(position, budget)?.before_move() >= value),
        }
    }

    /// A win that is no better than any other.
    pub(crate) fn slowest_win(&self) -> Value {
        Value::Win(if self.rules.has(Fact::NoCycles) { 65 } else { u16::MAX })
    }
}

fn this_threads<T>(searches: &[Mutex<T>]) -> MutexGuard<'_, T> {
    lock(&searches[rayon::current_thread_index().unwrap_or(0) % searches.len()])
}
