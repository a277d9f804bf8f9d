//! Alpha-beta search for any game without cycles, using the game's own move generator.
//!
//! Every search has a null window: it tests whether one side, the attacker, wins within a given
//! number of plies.

use std::cmp::Reverse;
use std::sync::Arc;
use std::sync::atomic::AtomicUsize;

use oxo_player::rules::{Fact, masks};
use oxo_player::{Cell, Cells, Game, Outcome, Position, Value};

use super::transposition::TranspositionTable;
use crate::rules::geometry::Geometry;
use crate::rules::owned::Rules;
use crate::solve::budget::{Budget, Meter};
use crate::solve::live_search::{LiveSearch, PerThread};
use crate::solve::pruning::Pruning;
use crate::support::options::Options;

/// A depth limit that no game reaches.
const UNBOUNDED: u8 = 64;

/// Before deepening to this many plies, the search tests whether either side wins at all.
const QUICK: u8 = 6;

pub(super) struct PlainAlphaBeta {
    rules: Rules,
    geometry: Arc<Geometry>,
    pruning: Pruning,
    table: TranspositionTable,
    /// The cells, the most promising first.
    order: Vec<Cell>,
    meter: Meter,
}

impl PlainAlphaBeta {
    pub fn takes(game: &Game<'_>) -> bool {
        game.has(Fact::NoCycles)
    }

    pub fn new(
        rules: &Rules,
        geometry: Arc<Geometry>,
        memory: Arc<AtomicUsize>,
        pruning: Pruning,
        options: &Options,
    ) -> Self {
        let mut order: Vec<Cell> = rules.game().cells().collect();
        order.sort_by_key(|&cell| {
            Reverse(rules.game().lines().filter(|line| line.contains(cell)).count())
        });
        if !rules.has(Fact::LineWins) {
            order.reverse();
        }
        PlainAlphaBeta {
            rules: rules.clone(),
            geometry,
            pruning,
            table: TranspositionTable::new(memory),
            order,
            meter: Meter::new(options),
        }
    }

    fn ask(&mut self, position: &Position, attacking: bool, plies: u8) -> Option<bool> {
        let wins = self.wins_within(self.rules.clone().game(), position, attacking, plies);
        self.meter.unless_stopped(wins)
    }

    /// `attacking` says whether the attacker is the side to move.
    fn wins_within(
        &mut self,
        game: &Game<'_>,
        position: &Position,
        attacking: bool,
        plies: u8,
    ) -> bool {
        self.meter.count(1);
        if let Some(value) = game.finished_value(position) {
            return value.outcome() == if attacking { Outcome::Win } else { Outcome::Loss };
        } else if plies == 0 || self.meter.stopped {
            return false;
        }
        let mut moves = game.legal_moves(position);
        if self.pruning.threats {
            if !game.wins(position).is_empty() {
                return attacking;
            }
            // Against several threats, one block is as good as any.
            moves = game.blocks(position).next().map_or(moves, |block| Cells::from_iter([block]));
        }

        let (mover, other) = masks(position);
        let plies = plies.min(Cells(self.geometry.cells & !(mover | other)).len() as u8);
        let key = self.geometry.class(position);
        if let Some(wins) = self.table.probe(key, attacking, plies) {
            return wins;
        }
        let nodes_before = self.meter.nodes;
        // The attacker needs one move that wins, and the defender one that does not lose.
        let found = (0..self.order.len()).any(|place| {
            let cell = self.order[place];
            moves.contains(cell)
                && game.play(position, cell).is_ok_and(|next| {
                    self.wins_within(game, &next, !attacking, plies - 1) == attacking
                })
        });
        if self.pruning.transpositions && !self.meter.stopped {
            self.table.store(
                key,
                attacking,
                plies,
                found == attacking,
                self.meter.nodes - nodes_before,
            );
        }
        found == attacking
    }
}

impl LiveSearch for PerThread<PlainAlphaBeta> {
    fn value(&self, position: &Position, budget: &Budget) -> Option<Value> {
        let search = &mut *self.current();
        search.meter.start(budget);
        // A quick end is cheapest to find by deepening, and a draw by unbounded searches.
        let (mut may_win, mut may_lose) = (true, true);
        for plies in 1..=UNBOUNDED {
            if plies == QUICK {
                may_win = search.ask(position, true, UNBOUNDED)?;
                may_lose = !may_win && search.ask(position, false, UNBOUNDED)?;
            }
            if may_win && search.ask(position, true, plies)? {
                return Some(Value::Win(plies.into()));
            }
            if may_lose && search.ask(position, false, plies)? {
                return Some(Value::Loss(plies.into()));
            }
        }
        Some(Value::Draw)
    }

    fn concedes_no_more(&self, position: &Position, value: Value, budget: &Budget) -> Option<bool> {
        let search = &mut *self.current();
        search.meter.start(budget);
        Some(match value {
            Value::Win(plies) => search.ask(position, false, plies as u8 - 1)?,
            Value::Draw => !search.ask(position, true, UNBOUNDED)?,
            Value::Loss(plies) => !search.ask(position, true, (plies as u8).saturating_sub(2))?,
        })
    }

    fn searched(&self) -> u64 {
        self.sum(|search| search.meter.nodes)
    }
}
