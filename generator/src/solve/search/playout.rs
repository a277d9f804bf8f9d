//! Alpha-beta search for any game without cycles, through the game's own moves.
//!
//! Every search has a null window. It asks: does one side, the attacker, win within so many plies?

use std::cmp::Reverse;
use std::sync::Arc;
use std::sync::atomic::AtomicUsize;

use oxo_player::rules::{Fact, masks};
use oxo_player::{Cell, Cells, Game, Outcome, Position, Value};

use super::memo::Memo;
use super::proof::{NODES_A_REPORT, Pruning};
use crate::rules::geometry::Geometry;
use crate::rules::owned::Rules;
use crate::support::options::Options;

/// More plies than any game has.
const EVER: u8 = 64;

pub(super) struct Searcher {
    rules: Rules,
    geometry: Arc<Geometry>,
    pruning: Pruning,
    options: Options,
    memo: Memo,
    /// The cells, the most promising first.
    order: Vec<Cell>,
    pub nodes: u64,
}

impl Searcher {
    pub fn takes(game: &Game<'_>) -> bool {
        game.has(Fact::NoCycles)
    }

    pub fn new(
        rules: &Rules,
        geometry: Arc<Geometry>,
        budget: Arc<AtomicUsize>,
        pruning: Pruning,
        options: Options,
    ) -> Self {
        let mut order: Vec<Cell> = rules.game().cells().collect();
        order.sort_by_key(|&cell| {
            Reverse(rules.game().lines().filter(|line| line.contains(cell)).count())
        });
        if !rules.has(Fact::LineWins) {
            order.reverse();
        }
        Searcher {
            rules: rules.clone(),
            geometry,
            pruning,
            options,
            memo: Memo::new(budget),
            order,
            nodes: 0,
        }
    }

    /// The value of an unfinished position.
    pub fn value(&mut self, position: &Position) -> Value {
        let rules = self.rules.clone();
        let mut ask = |attacking, plies| self.wins_within(rules.game(), position, attacking, plies);
        // A quick end is cheapest to find by deepening, and a draw by unbounded searches.
        let mut attackers = vec![true, false];
        for plies in 1..=EVER {
            if plies == 6 {
                attackers =
                    Vec::from_iter(attackers.into_iter().find(|&attacking| ask(attacking, EVER)));
            }
            match attackers.iter().find(|&&attacking| ask(attacking, plies)) {
                Some(true) => return Value::Win(plies.into()),
                Some(false) => return Value::Loss(plies.into()),
                None => {}
            }
        }
        Value::Draw
    }

    /// Whether a move to this unfinished position is worth at least `value` to the side that made it.
    pub fn concedes_no_more(&mut self, position: &Position, value: Value) -> bool {
        let rules = self.rules.clone();
        let mut ask = |attacking, plies| self.wins_within(rules.game(), position, attacking, plies);
        match value {
            Value::Win(plies) => ask(false, plies as u8 - 1),
            Value::Draw => !ask(true, EVER),
            Value::Loss(plies) => !ask(true, (plies as u8).saturating_sub(2)),
        }
    }

    /// `attacking` says whether the attacker is the side to move.
    fn wins_within(
        &mut self,
        game: &Game<'_>,
        position: &Position,
        attacking: bool,
        plies: u8,
    ) -> bool {
        self.nodes += 1;
        if self.nodes.is_multiple_of(NODES_A_REPORT) {
            self.options.advance(NODES_A_REPORT as usize);
        }
        if let Some(value) = game.finished_value(position) {
            return value.outcome() == if attacking { Outcome::Win } else { Outcome::Loss };
        } else if plies == 0 {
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
        let nodes_before = self.nodes;
        // The attacker needs one move that wins, and the defender one that does not lose.
        let found = (0..self.order.len()).any(|place| {
            let cell = self.order[place];
            moves.contains(cell)
                && game.play(position, cell).is_ok_and(|next| {
                    self.wins_within(game, &next, !attacking, plies - 1) == attacking
                })
        });
        if self.pruning.memo {
            self.memo.store(key, attacking, plies, found == attacking, self.nodes - nodes_before);
        }
        found == attacking
    }
}
