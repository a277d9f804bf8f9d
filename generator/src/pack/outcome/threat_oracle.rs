//! The oracle for wins in games without gravity, where every empty cell is a move.
//!
//! Refuting a move can take far too long in these games, so this oracle only looks for proofs, by
//! threat sequences and bounded proof-number searches. Each search starts with an empty
//! transposition table, so its result depends on no other search, thread or setting.

use std::sync::{Arc, Mutex};

use oxo_player::rules::masks;
use oxo_player::table::CandidateMoves;
use oxo_player::{Cell, Cells, Game, Position};
use rustc_hash::FxHashMap;

use super::context::{Context, GoalOracle, discount};
use crate::solve::budget::{Budget, Limit, Meter};
use crate::solve::dfpn::context::DfpnContext;
use crate::solve::dfpn::search::Dfpn;
use crate::solve::pruning::Pruning;
use crate::support::lock::lock;
use crate::support::options::Options;

/// The memory limit of each search. It is fixed, because evicting nodes changes which move is found.
const MEMORY: usize = 1 << 30;

pub(super) struct ThreatOracle {
    dfpn: Arc<DfpnContext>,
    /// The results of [`ThreatOracle::winning_move`], which every round needs again.
    cache: Mutex<FxHashMap<Position, Cell>>,
}

impl ThreatOracle {
    pub fn new(game: &Game<'_>, options: &Options) -> Self {
        let options = Options { portable: options.portable, ..Options::default() };
        let dfpn = DfpnContext::new(game, Pruning::ALL, &options).into();
        ThreatOracle { dfpn, cache: Mutex::default() }
    }

    /// An unbounded search for a winning move. Panics unless the position is won.
    fn winning_move(&self, position: &Position) -> Cell {
        if let Some(&cell) = lock(&self.cache).get(position) {
            return cell;
        }
        let (mut search, mut meter) = self.new_search();
        let found = search.winning_move(masks(position), &mut meter);
        let cell = Cell(found.expect("the position is won"));
        lock(&self.cache).insert(*position, cell);
        cell
    }

    fn new_search(&self) -> (Dfpn, Meter) {
        (Dfpn::new(self.dfpn.clone(), Arc::new(MEMORY.into())), Meter::new(&Options::default()))
    }
}

impl GoalOracle for ThreatOracle {
    fn achieves(&self, _: &Context<'_>, position: &Position, cell: Cell, nodes: u64) -> bool {
        let ((mine, theirs), (mut search, mut meter)) = (masks(position), self.new_search());
        meter.start(&Budget::new(Some(Limit::Nodes(nodes))));
        search.wins((mine | 1 << cell.0, theirs), false, &mut meter) == Some(true)
    }

    fn first_achieving(&self, context: &Context<'_>, position: &Position) -> (Cell, u8) {
        let list = CandidateMoves::of(context.game(), position);
        let ranked = context.model.rank(context.game(), position, list).zip(0..);
        let mut forcing = ranked.take(list.forcing.len());
        let found = forcing
            .find(|(cell, _)| self.dfpn.threats_to_win(masks(position), 1 << cell.0).is_some());
        found.unwrap_or_else(|| {
            let cell = self.winning_move(position);
            (cell, context.rank_of(position, cell))
        })
    }

    /// These games are short, and have many moves in each position.
    fn sample_growth(&self) -> usize {
        4
    }

    fn unlabelled(&self, _: usize) -> usize {
        0
    }

    /// Forcing moves always rank first, so they compete only with each other, as do the quiet moves.
    fn competing_moves(&self, candidates: CandidateMoves, played: Cell) -> Cells {
        let CandidateMoves { moves, forcing } = candidates;
        if forcing.contains(played) { forcing } else { Cells(moves.0 & !forcing.0) }
    }

    fn reward(&self, _: &Context<'_>, position: &Position, cell: Cell) -> f32 {
        let threats = self.dfpn.threats_to_win(masks(position), 1 << cell.0);
        threats.map_or(0.0, |threats| discount(threats.into()))
    }

    /// There are too many moves to try them all, so more are tried where there is more to save.
    fn extra_ranks(&self, corrections: u64) -> usize {
        corrections.ilog2() as usize
    }
}
