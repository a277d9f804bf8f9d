//! Alpha-beta search for any game without cycles, through the game's own moves.
//!
//! Every search has a null window. It asks: does one side, the attacker, win within so many plies?

use std::cmp::Reverse;
use std::sync::Arc;
use std::sync::atomic::AtomicUsize;

use oxo_player::rules::{Fact, masks};
use oxo_player::{Cell, Cells, Game, Outcome, Position, Value};

use super::transposition::TranspositionTable;
use crate::rules::geometry::Geometry;
use crate::rules::owned::Rules;
use crate::solve::budget::{Budget, Meter};
use crate::solve::pruning::Pruning;
use crate::support::options::Options;

/// More plies than any game has.
const EVER: u8 = 64;

/// From this many plies on, it is first asked whether a side wins at all.
const QUICK: u8 = 6;

pub(super) struct PlainAlphaBeta {
    rules: Rules,
    geometry: Arc<Geometry>,
    pruning: Pruning,
    memo: TranspositionTable,
    /// The cells, the most promising first.
    order: Vec<Cell>,
    pub meter: Meter,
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
            memo: TranspositionTable::new(memory),
            order,
            meter: Meter::new(options),
        }
    }

    /// The value of an unfinished position.
    pub fn value(&mut self, position: &Position, budget: &Budget) -> Option<Value> {
        self.meter.start(budget);
        // A quick end is cheapest to find by deepening, and a draw by unbounded searches.
        let (mut may_win, mut may_lose) = (true, true);
        for plies in 1..=EVER {
            if plies == QUICK {
                may_win = self.ask(position, true, EVER)?;
                may_lose = !may_win && self.ask(position, false, EVER)?;
            }
            if may_win && self.ask(position, true, plies)? {
                return Some(Value::Win(plies.into()));
            }
            if may_lose && self.ask(position, false, plies)? {
                return Some(Value::Loss(plies.into()));
            }
        }
        Some(Value::Draw)
    }

    /// Whether a move to this unfinished position is worth at least `value` to the side that made it.
    pub fn concedes_no_more(
        &mut self,
        position: &Position,
        value: Value,
        budget: &Budget,
    ) -> Option<bool> {
        self.meter.start(budget);
        Some(match value {
            Value::Win(plies) => self.ask(position, false, plies as u8 - 1)?,
            Value::Draw => !self.ask(position, true, EVER)?,
            Value::Loss(plies) => !self.ask(position, true, (plies as u8).saturating_sub(2))?,
        })
    }

    fn ask(&mut self, position: &Position, attacking: bool, plies: u8) -> Option<bool> {
        let wins = self.wins_within(self.rules.clone().game(), position, attacking, plies);
        self.meter.vouch(wins)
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
        if let Some(wins) = self.memo.recall(key, attacking, plies) {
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
        if self.pruning.memo && !self.meter.stopped {
            self.memo.store(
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
