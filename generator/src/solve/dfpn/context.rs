//! A game's lines and symmetries, as the search needs them.

use std::sync::Arc;

use oxo_player::Game;

use super::open_lines::DfpnPosition;
use super::pairing;
use super::threat_sequence::{LinesByCell, SequenceSearch, through};
use crate::rules::automorphisms::{Permutation, automorphisms};
use crate::solve::cpu::Cpu;
use crate::solve::pruning::Pruning;
use crate::support::options::Options;

/// Positions are put in canonical orientation only while at most this many cells are marked or
/// dead. Later, symmetric positions seldom occur in one search.
const FOLDED_CELLS: u32 = 12;

/// The read-only data that all the threads' searches share.
pub(crate) struct DfpnContext {
    pub(super) cells: u64,
    pub(super) lines: Vec<u64>,
    pub(super) through: Arc<LinesByCell>,
    /// Whether the empty board has a pairing, in which case most positions have one too.
    pub(super) has_pairing: bool,
    symmetries: Vec<Permutation>,
    pub(super) pruning: Pruning,
    pub(super) cpu: Cpu,
}

impl DfpnContext {
    pub fn new(game: &Game<'_>, pruning: Pruning, options: &Options) -> DfpnContext {
        let symmetries =
            if options.symmetry { automorphisms(game) } else { vec![Permutation::identity()] };
        let lines = Vec::from_iter(game.lines().map(|line| line.0));
        DfpnContext {
            cells: game.cells().0,
            through: Arc::new(through(&lines)),
            has_pairing: pairing::covers_board(&lines),
            lines,
            symmetries,
            pruning,
            cpu: Cpu::detect(options.portable),
        }
    }

    /// The length of a winning threat sequence that starts on a cell of `first`, if one is found. Neither
    /// side may have a threat yet.
    pub fn threats_to_win(&self, (mover, blocker): (u64, u64), first: u64) -> Option<u8> {
        let open = self.lines.iter().filter(|&line| line & blocker == 0);
        let gaps = Vec::from_iter(open.map(|line| line & !mover));
        let found =
            SequenceSearch::new(self.through.clone()).shortest((mover, blocker), &gaps, first)?;
        Some(found.threats)
    }

    /// A position's canonical orientation, and the symmetry that gives it.
    pub(super) fn least(&self, position: DfpnPosition) -> (DfpnPosition, &Permutation) {
        let is_early = (position.attacker | position.defender).count_ones() <= FOLDED_CELLS;
        let mut least = (position, &self.symmetries[0]);
        for symmetry in self.symmetries.iter().skip(1).take_while(|_| is_early) {
            let attacker = symmetry.apply(position.attacker);
            if attacker <= least.0.attacker {
                let defender = symmetry.apply(position.defender);
                if (attacker, defender) < (least.0.attacker, least.0.defender) {
                    least = (DfpnPosition { attacker, defender, ..position }, symmetry);
                }
            }
        }
        least
    }
}
