//! Retrograde analysis: from the finished games back to the start, over every position.

use oxo_player::table::Key;
use oxo_player::{Position, Value};
use rayon::prelude::*;

use super::general::Graph;
use super::planes::solution::Solution;
use super::stealing::check_start;
use crate::rules::geometry::Geometry;
use crate::rules::owned::Rules;
use crate::support::error::Result;
use crate::support::options::Options;

/// The value of every position of a game, in memory.
pub(crate) enum Retrograde {
    Graph(Graph),
    Planes(Solution),
}

impl Retrograde {
    pub fn solve(rules: &Rules, options: &Options) -> Result<Retrograde> {
        if !Solution::takes(rules.game()) {
            return Ok(Retrograde::Graph(Graph::solve(rules, options)?));
        }
        let solution = Solution::solve(rules, options)?;
        check_start(rules, solution.value(&Position::START).outcome())?;
        Ok(Retrograde::Planes(solution))
    }

    pub fn value(&self, position: &Position) -> Value {
        match self {
            Retrograde::Graph(graph) => graph.value(position),
            Retrograde::Planes(solution) => solution.value(position),
        }
    }

    /// The longest distance of any position.
    pub fn longest(&self) -> u16 {
        match self {
            Retrograde::Graph(graph) => graph.longest(),
            Retrograde::Planes(solution) => solution.longest(),
        }
    }

    /// For each of the player's keys whose value is not evident, one position, in order of key.
    pub fn keyed_positions(&self, rules: &Rules) -> Vec<(Key, Position)> {
        let (game, geometry) = (rules.game(), Geometry::new(rules.game()));
        let keyed = |position: Position| {
            let stored = game.evident_value(&position).is_none();
            stored.then(|| (geometry.key(game, &position), position))
        };
        let mut all: Vec<_> = match self {
            Retrograde::Graph(graph) => graph.positions().filter_map(keyed).collect(),
            Retrograde::Planes(solution) => solution.positions().filter_map(keyed).collect(),
        };
        // Which of a key's positions is kept makes no difference to a table.
        all.par_sort_unstable_by_key(|&(key, _)| key);
        all.dedup_by_key(|&mut (key, _)| key);
        all
    }
}
