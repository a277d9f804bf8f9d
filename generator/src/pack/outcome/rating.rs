//! Rates the moves of any position, won or not, as rewards for the fallback model.

use oxo_player::rules::{Fact, masks};
use oxo_player::table::CandidateMoves;
use oxo_player::{Cell, Game, Position, Value};

use super::context::Context;
use crate::solve::dfpn::context::DfpnContext;
use crate::solve::pruning::Pruning;
use crate::support::options::Options;
use crate::support::random::Random;

/// The solver is quick with up to this many empty cells. For each cell more, half as many positions
/// are rated, and beyond the second limit none.
const QUICK_EMPTY_CELLS: usize = 28;
const MAX_EMPTY_CELLS: usize = 32;

/// Rewards, where a win is 1: for a draw, a move that prepares a threat sequence, any other quiet
/// move, and a threat that leads nowhere.
const DRAW: f32 = 0.3;
const ATTACK: f32 = 0.2;
const QUIET: f32 = 0.05;
const WASTED_THREAT: f32 = 0.01;

/// What is left of a reward if the opponent then has a winning sequence of 1, 2, 3, or more threats.
/// People seldom find a long one, and the model can't learn to foresee it.
const RISKS: [f32; 4] = [0.0, 0.1, 0.3, 0.5];

/// Of a position's many moves, training sees the model's first few, a few of the best, and one in
/// so many of the rest.
const FIRST_MOVES: usize = 8;
const BEST_MOVES: usize = 3;
const OTHER_MOVES: u64 = 13;

pub(super) enum Rater {
    /// With gravity, the live solver gives each move's outcome.
    Solver,
    /// Without gravity that can take far too long, so a move is rated by the threat sequences that
    /// it starts, prepares or allows.
    Threats(DfpnContext),
}

impl Rater {
    pub fn new(game: &Game<'_>) -> Rater {
        match game.has(Fact::AnyOrder) {
            true => Rater::Threats(DfpnContext::new(game, Pruning::ALL, &Options::default())),
            false => Rater::Solver,
        }
    }

    /// Whether to rate this position, which may be a matter of chance.
    pub fn can_afford(
        &self,
        context: &Context<'_>,
        position: &Position,
        random: &mut Random,
    ) -> bool {
        let (mine, theirs) = masks(position);
        let empty = (context.game().cells().0 & !(mine | theirs)).count_ones() as usize;
        matches!(self, Rater::Threats(_))
            || empty <= MAX_EMPTY_CELLS
                && random.below(1 << empty.saturating_sub(QUICK_EMPTY_CELLS)) == 0
    }

    /// The first move of the shortest threat sequence that wins, if this rater finds those.
    pub fn winning_threat(&self, position: &Position, candidates: CandidateMoves) -> Option<Cell> {
        let Rater::Threats(search) = self else { return None };
        let length =
            |cell: Cell| Some((search.threats_to_win(masks(position), 1 << cell.0)?, cell));
        candidates.forcing.filter_map(length).min().map(|(_, cell)| cell)
    }

    /// Moves with their rewards, of which the best is 1. There are none if every move is worthless.
    pub fn rate(&self, context: &Context<'_>, position: &Position) -> Vec<(Cell, f32)> {
        let rated = match self {
            Rater::Solver => by_outcome(context, position),
            Rater::Threats(search) => by_threats(context, search, position),
        };
        let best = best_reward(&rated);
        rated
            .into_iter()
            .filter(|_| best > 0.0)
            .map(|(cell, reward)| (cell, reward / best))
            .collect()
    }
}

fn best_reward(rated: &[(Cell, f32)]) -> f32 {
    rated.iter().map(|&(_, reward)| reward).fold(0.0, f32::max)
}

fn by_outcome(context: &Context<'_>, position: &Position) -> Vec<(Cell, f32)> {
    let keeps = |value, cell| context.solver.keeps(position, value, cell);
    let rate = |cell| match keeps(Value::Draw, cell) {
        false => (cell, 0.0),
        true if keeps(context.solver.slowest_win(), cell) => (cell, 1.0),
        true => (cell, DRAW),
    };
    CandidateMoves::of(context.game(), position).moves.map(rate).collect()
}

fn by_threats(
    context: &Context<'_>,
    search: &DfpnContext,
    position: &Position,
) -> Vec<(Cell, f32)> {
    let (game, (mine, theirs)) = (context.game(), masks(position));
    let list = CandidateMoves::of(game, position);
    let most = list.moves.map(|cell| influence(game, position, cell)).fold(0.0, f32::max);
    let rate = |cell: Cell| {
        if list.forcing.contains(cell) {
            let found = search.threats_to_win((mine, theirs), 1 << cell.0);
            return found.map_or(WASTED_THREAT, |threats| 1.0 / (1.0 + 0.3 * f32::from(threats)));
        }
        let (after, share) = (mine | 1 << cell.0, influence(game, position, cell) / most);
        let gain =
            if search.threats_to_win((after, theirs), !0).is_some() { ATTACK } else { QUIET };
        let risk = search.threats_to_win((theirs, after), !0);
        let reward =
            gain * risk.map_or(1.0, |threats| RISKS[usize::from(threats).min(RISKS.len()) - 1]);
        // No sequence is in sight in the opening, so there only this tells the moves apart.
        reward * share * share * share
    };
    let mut rated = Vec::from_iter(context.ranked_moves(position).map(|cell| (cell, rate(cell))));
    let (best, mut rank, mut best_seen) = (best_reward(&rated), 0, 0);
    rated.retain(|&(_, reward)| {
        (rank, best_seen) = (rank + 1, best_seen + usize::from(reward == best));
        rank <= FIRST_MOVES
            || reward == best && best_seen <= BEST_MOVES
            || rank as u64 % OTHER_MOVES == (mine ^ theirs >> 7) % OTHER_MOVES
    });
    rated
}

/// How many open lines run through a cell. Marks make a line count for more, above all the mover's.
fn influence(game: &Game<'_>, position: &Position, cell: Cell) -> f32 {
    let (mine, theirs) = masks(position);
    let weight = |line: u64| match ((line & mine).count_ones(), (line & theirs).count_ones()) {
        (own, 0) => 1.0 + 2.0 * own as f32,
        (0, other) => 1.0 + 0.5 * other as f32,
        _ => 0.0,
    };
    game.lines().filter(|line| line.contains(cell)).fold(1.0, |sum, line| sum + weight(line.0))
}
