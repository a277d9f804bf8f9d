//! Counts a game's positions.

use std::ops::Add;

use oxo_player::rules::transform;
use oxo_player::table::Key;
use oxo_player::{Outcome, Position, Side, Status};
use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};
use serde::Serialize;

use super::counts::Counts;
use super::general::Graph;
use super::planes::code::OUTCOMES;
use super::planes::count::count_layer;
use super::planes::sweep::Sweep;
use super::stealing::check_start;
use crate::rules::geometry::Geometry;
use crate::rules::owned::Rules;
use crate::support::error::Result;
use crate::support::limits::MAX_IN_PLACE_CELLS;
use crate::support::options::Options;

/// How many positions a game has, and how they end.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Census {
    /// Over the whole game.
    #[serde(flatten)]
    pub total: Counts,
    /// The positions up to symmetry. Not counted above 16 cells, where marks stay.
    pub up_to_symmetry: Option<u64>,
    /// From ply 0, where the game has no cycles.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub by_ply: Option<Vec<Counts>>,
    /// Up to 16 cells, where the game has no cycles.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub games: Option<Games>,
}

/// Numbers of distinct sequences of moves, by their result.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Games {
    /// X wins.
    pub x: u64,
    /// O wins.
    pub o: u64,
    /// Nobody does.
    pub draw: u64,
}

/// Solves every position of a game by retrograde analysis, and counts them.
pub fn census(rules: &Rules, options: &Options) -> Result<Census> {
    if !Sweep::<OUTCOMES>::takes(rules.game()) {
        return Ok(count_states(rules, &Graph::solve(rules, options)?));
    }
    let sweep = Sweep::<OUTCOMES>::new(rules, options)?;
    let mut by_ply = Vec::new();
    sweep.run(&format!("solving {rules}"), None, |layer| {
        by_ply.insert(0, count_layer(&sweep, layer));
        Ok(())
    })?;
    if by_ply[0].losses > 0 {
        check_start(rules, Outcome::Loss)?;
    }
    let total = by_ply.iter().copied().fold(Counts::default(), Counts::add);
    let (up_to_symmetry, games) =
        (rules.cell_count() <= MAX_IN_PLACE_CELLS).then(|| count_games(rules)).unzip();
    Ok(Census { total, up_to_symmetry, by_ply: Some(by_ply), games })
}

fn count_states(rules: &Rules, graph: &Graph) -> Census {
    let (game, states) = (rules.game(), graph.with_colours());
    let symmetries = Geometry::new(game).symmetries;
    let counts = states.par_iter().map(|&(position, value)| {
        let images = symmetries.iter().map(|&s| transform(game.columns(), position, s));
        let unfinished = u64::from(!game.legal_moves(position).is_empty());
        let ending = |outcome| unfinished * u64::from(value.outcome() == outcome);
        let (wins, losses) = (ending(Outcome::Win), ending(Outcome::Loss));
        let orbit = images.collect::<FxHashSet<_>>().len() as u64;
        Counts { positions: 1, unfinished, wins, losses }.times(orbit)
    });
    let total = counts.reduce(Counts::default, Counts::add);
    Census { total, up_to_symmetry: Some(states.len() as u64), by_ply: None, games: None }
}

/// Walks forward, counting the positions up to symmetry and the ways to reach each.
fn count_games(rules: &Rules) -> (u64, Games) {
    let (game, geometry) = (rules.game(), Geometry::new(rules.game()));
    let (mut classes, mut games) = (0, Games::default());
    let mut layer = vec![(Position::START, 1)];
    while !layer.is_empty() {
        classes += layer.len() as u64;
        let mut next = FxHashMap::<Key, (Position, u64)>::default();
        for (position, ways) in &layer {
            match game.status(position) {
                Status::Won(Side::X) => games.x += ways,
                Status::Won(Side::O) => games.o += ways,
                Status::Drawn => games.draw += ways,
                Status::Turn(_) => game.successors(position).for_each(|(_, child)| {
                    next.entry(geometry.class(&child)).or_insert((child, 0)).1 += ways;
                }),
            }
        }
        layer = next.into_values().collect();
    }
    (classes, games)
}
