//! Finds wins where every empty cell is a move. There it can take far too long to show that a move
//! does not win, so these searches give up. Each starts afresh, so that what it finds depends on no
//! other search, thread or setting.

use std::sync::{Arc, Mutex};

use oxo_player::rules::masks;
use oxo_player::{Cell, Game, Position};
use rustc_hash::FxHashMap;

use crate::solve::budget::{Budget, Limit, Meter};
use crate::solve::dfpn::context::DfpnContext;
use crate::solve::dfpn::search::Dfpn;
use crate::solve::pruning::Pruning;
use crate::support::lock::lock;
use crate::support::options::Options;

pub(super) struct Attack {
    arena: Arc<DfpnContext>,
    /// The answers of [`Attack::winning_move`], which each round asks for again.
    known: Mutex<FxHashMap<Position, Cell>>,
}

impl Attack {
    pub fn new(game: &Game<'_>, options: &Options) -> Attack {
        let options = Options { portable: options.portable, ..Options::default() };
        Attack {
            arena: DfpnContext::new(game, Pruning::ALL, &options).into(),
            known: Mutex::default(),
        }
    }

    /// How many threats win, starting with this move, if such a sequence is found.
    pub fn threats_to_win(&self, position: &Position, cell: Cell) -> Option<u8> {
        self.arena.threats_to_win(masks(position), cell.0)
    }

    /// Whether this move is proved to win in so many nodes.
    pub fn proves(&self, position: &Position, cell: Cell, nodes: u64) -> bool {
        let ((mine, theirs), (mut decider, mut meter)) = (masks(position), self.afresh());
        meter.start(&Budget::new(Some(Limit::Nodes(nodes))));
        decider.wins((mine | 1 << cell.0, theirs), false, &mut meter) == Some(true)
    }

    /// For a position that is won.
    pub fn winning_move(&self, position: &Position) -> Cell {
        let known = || lock(&self.known);
        if let Some(&cell) = known().get(position) {
            return cell;
        }
        let (mut decider, mut meter) = self.afresh();
        let cell =
            Cell(decider.winning_move(masks(position), &mut meter).expect("the position is won"));
        known().insert(*position, cell);
        cell
    }

    fn afresh(&self) -> (Dfpn, Meter) {
        (Dfpn::new(self.arena.clone(), Arc::new(MEMORY.into())), Meter::new(&Options::default()))
    }
}

/// For each search. It is fixed, as what is forgotten changes what is found.
const MEMORY: usize = 1 << 30;
