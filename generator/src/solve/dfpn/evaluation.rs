//! A first look at a position: a proof if one is at hand, and else its moves and how hard it seems.

use oxo_player::Cells;

use super::context::DfpnContext;
use super::open_lines::{DfpnPosition, ONE, OpenLines, Proof, cell_weights, span, weight};
use super::pairing;
use super::threat_sequence::{SequenceSearch, ThreatSequence};
use crate::solve::budget::Meter;
use crate::support::exp::exp;

/// Estimates of the work to prove that the defender holds out, and that the attacker wins.
pub(super) type ProofNumbers = [f32; 2];

pub(super) enum Evaluation {
    Proved(Proof),
    /// The moves that are left, and the zone in which all the others fail.
    Open {
        moves: u64,
        zone: u64,
    },
}

#[inline(always)]
pub(super) fn judge(
    duel: &OpenLines,
    arena: &DfpnContext,
    finder: &mut SequenceSearch,
    meter: &mut Meter,
) -> Evaluation {
    let pruning = arena.pruning;
    let (attacks, defences) = (&duel.attacks[..], &duel.defences[..]);
    let attacker_to_move = duel.stance.attacker_to_move;
    let holds = |zone| Evaluation::Proved(Proof { wins: false, zone });
    if attacks.is_empty() {
        return holds(0);
    }
    if attacker_to_move && pruning.pairings {
        let (zone, steps) = pairing::find(attacks, arena.has_pairing);
        meter.count(6 * steps);
        if let Some(zone) = zone {
            return holds(zone);
        }
    }
    if attacker_to_move && pruning.potential && pairing::are_light(attacks) {
        return holds(span(attacks));
    }

    let (mut moves, mut zone) = duel.moves();
    if pruning.sequences {
        let (before, mover) = (finder.steps, attacker_to_move);
        let (own, other) = if mover { (attacks, defences) } else { (defences, attacks) };
        let DfpnPosition { attacker, defender, .. } = duel.stance;
        let (mine, theirs) = if mover { (attacker, defender) } else { (defender, attacker) };
        // Extra marks would let the attacker answer the defender's threats with its own.
        let zone_of =
            |sequence: ThreatSequence, is_attack| if is_attack { sequence.cells } else { !0 };
        let win = finder.shortest((mine, theirs), own, !0);
        // What would follow a pass rules out every move that does not disturb it.
        let threat = win.is_none().then(|| finder.shortest((theirs, mine), other, !0)).flatten();
        meter.count((finder.steps - before) / 2);
        if let Some(win) = win {
            return Evaluation::Proved(Proof { wins: mover, zone: zone_of(win, mover) });
        }
        if let Some(threat) = threat {
            (moves, zone) = (moves & threat.weak_spots(own), zone | zone_of(threat, !mover));
        }
        if moves == 0 {
            return Evaluation::Proved(Proof { wins: !mover, zone });
        }
    }
    Evaluation::Open { moves, zone }
}

// These numbers did best on 8,4,4, 7,7,5, 9,4,4 and Qubic together.

/// What a line of the defender's weighs, beside one of the attacker's.
const COUNTERWEIGHT: f32 = 0.8;

/// How fast one proof gets harder with the pressure, and the other easier.
const STEEPNESS: f32 = 4.0;

/// How many moves are taken to follow an unseen one of the defender's, and one of the attacker's.
const UNSEEN_MOVES: [f32; 2] = [3.0, 16.0];

/// How heavy the attacker's lines are beside the defender's, which tells which proof is near.
pub(super) struct Heuristic {
    total: f32,
    /// What a mark of the attacker's adds on each cell. One of the defender's takes as much away.
    of_cell: [f32; 64],
    attacker_to_move: bool,
}

impl Heuristic {
    #[inline(always)]
    pub fn new(duel: &OpenLines) -> Heuristic {
        let total =
            |gaps: &[u64]| gaps.iter().map(|&line| weight(line)).sum::<u64>() as f32 / ONE as f32;
        let (attacked, defended) = (cell_weights(&duel.attacks), cell_weights(&duel.defences));
        Heuristic {
            total: total(&duel.attacks) - COUNTERWEIGHT * total(&duel.defences),
            of_cell: std::array::from_fn(|cell| {
                (attacked[cell] as f32 + COUNTERWEIGHT * defended[cell] as f32) / ONE as f32
            }),
            attacker_to_move: duel.stance.attacker_to_move,
        }
    }

    /// Of this position, with so many moves to try.
    pub fn numbers(&self, moves: u64) -> ProofNumbers {
        let lead = if self.attacker_to_move { self.heaviest(moves) } else { 0.0 };
        numbers(self.total + lead, self.attacker_to_move, moves.count_ones() as f32)
    }

    /// Of the positions after these moves, before any is looked at.
    pub fn after_each(&self, moves: u64) -> impl Iterator<Item = (u8, ProofNumbers)> {
        let lead = self.heaviest(moves);
        Cells(moves).map(move |cell| {
            let gain = self.of_cell[usize::from(cell.0)];
            let total = self.total + if self.attacker_to_move { gain } else { lead - gain };
            (
                cell.0,
                numbers(
                    total,
                    !self.attacker_to_move,
                    UNSEEN_MOVES[usize::from(self.attacker_to_move)],
                ),
            )
        })
    }

    fn heaviest(&self, cells: u64) -> f32 {
        Cells(cells).map(|cell| self.of_cell[usize::from(cell.0)]).fold(0.0, f32::max)
    }
}

/// A proof against the side to move has to meet each of its moves.
fn numbers(pressure: f32, attacker_to_move: bool, moves: f32) -> ProofNumbers {
    let (hold, win) = (exp(STEEPNESS * pressure), exp(-STEEPNESS * pressure));
    if attacker_to_move { [moves * hold, win] } else { [hold, moves * win] }
}
