//! Evaluates a new node: an immediate proof if there is one, and otherwise its moves and its
//! initial proof numbers.

use oxo_player::Cells;

use super::context::DfpnContext;
use super::open_lines::{DfpnPosition, ONE, OpenLines, Proof, cell_weights, span, weight};
use super::pairing;
use super::threat_sequence::{SequenceSearch, ThreatSequence};
use crate::solve::budget::Meter;
use crate::support::exp::exp;

/// The disproof and proof numbers: estimates of the work to show that the defender holds, and that
/// the attacker wins.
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
pub(super) fn evaluate(
    open: &OpenLines,
    context: &DfpnContext,
    sequences: &mut SequenceSearch,
    meter: &mut Meter,
) -> Evaluation {
    let pruning = context.pruning;
    let (attacks, defences) = (&open.attacks[..], &open.defences[..]);
    let attacker_to_move = open.position.attacker_to_move;
    let holds = |zone| Evaluation::Proved(Proof { wins: false, zone });
    if attacks.is_empty() {
        return holds(0);
    }
    if attacker_to_move && pruning.pairings {
        let (zone, steps) = pairing::find(attacks, context.has_pairing);
        meter.count(6 * steps);
        if let Some(zone) = zone {
            return holds(zone);
        }
    }
    if attacker_to_move && pruning.potential && pairing::are_light(attacks) {
        return holds(span(attacks));
    }

    let (mut moves, mut zone) = open.moves();
    if pruning.sequences {
        let (before, mover) = (sequences.steps, attacker_to_move);
        let (own, other) = if mover { (attacks, defences) } else { (defences, attacks) };
        let DfpnPosition { attacker, defender, .. } = open.position;
        let (mine, theirs) = if mover { (attacker, defender) } else { (defender, attacker) };
        // Extra marks would let the attacker answer the defender's threats with its own.
        let zone_of =
            |sequence: ThreatSequence, is_attack| if is_attack { sequence.cells } else { !0 };
        let win = sequences.shortest((mine, theirs), own, !0);
        // Null move: if the opponent would win after a pass, only moves that disturb that win need
        // a search.
        let threat = win.is_none().then(|| sequences.shortest((theirs, mine), other, !0)).flatten();
        meter.count((sequences.steps - before) / 2);
        if let Some(win) = win {
            return Evaluation::Proved(Proof { wins: mover, zone: zone_of(win, mover) });
        }
        if let Some(threat) = threat {
            (moves, zone) = (moves & threat.refutation_cells(own), zone | zone_of(threat, !mover));
        }
        if moves == 0 {
            return Evaluation::Proved(Proof { wins: !mover, zone });
        }
    }
    Evaluation::Open { moves, zone }
}

// These constants were tuned on 8,4,4, 7,7,5, 9,4,4 and Qubic together.

/// The weight of a defender's line, relative to an attacker's.
const DEFENCE_WEIGHT: f32 = 0.8;

/// How fast the disproof number grows, and the proof number shrinks, with the attacker's lead in
/// potential.
const STEEPNESS: f32 = 4.0;

/// The assumed number of replies to an unexpanded move by the defender, and to one by the attacker.
const UNSEEN_MOVES: [f32; 2] = [3.0, 16.0];

/// The attacker's lead in Erdős–Selfridge potential, from which proof numbers are initialised.
pub(super) struct Heuristic {
    total: f32,
    /// For each cell, what an attacker's mark there adds to the lead. A defender's mark subtracts
    /// as much.
    of_cell: [f32; 64],
    attacker_to_move: bool,
}

impl Heuristic {
    #[inline(always)]
    pub fn new(open: &OpenLines) -> Heuristic {
        let total =
            |gaps: &[u64]| gaps.iter().map(|&line| weight(line)).sum::<u64>() as f32 / ONE as f32;
        let (attacked, defended) = (cell_weights(&open.attacks), cell_weights(&open.defences));
        Heuristic {
            total: total(&open.attacks) - DEFENCE_WEIGHT * total(&open.defences),
            of_cell: std::array::from_fn(|cell| {
                (attacked[cell] as f32 + DEFENCE_WEIGHT * defended[cell] as f32) / ONE as f32
            }),
            attacker_to_move: open.position.attacker_to_move,
        }
    }

    /// The initial numbers of this position, given the moves to try.
    pub fn numbers(&self, moves: u64) -> ProofNumbers {
        let lead = if self.attacker_to_move { self.heaviest(moves) } else { 0.0 };
        numbers(self.total + lead, self.attacker_to_move, moves.count_ones() as f32)
    }

    /// Estimated numbers for the position after each move, without evaluating it.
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

/// A proof against the side to move must refute each of its moves, so that number is multiplied by
/// `moves`.
fn numbers(pressure: f32, attacker_to_move: bool, moves: f32) -> ProofNumbers {
    let (hold, win) = (exp(STEEPNESS * pressure), exp(-STEEPNESS * pressure));
    if attacker_to_move { [moves * hold, win] } else { [hold, moves * win] }
}
