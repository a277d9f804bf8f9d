//! Proof-number search, depth first. Each position has an estimate of the work that each of the two
//! proofs would take, and the search goes where both of the root's estimates can fall.

use std::sync::Arc;
use std::sync::atomic::AtomicUsize;

use oxo_player::Cells;

use super::context::DfpnContext;
use super::evaluation::{Evaluation, Heuristic, ProofNumbers, judge};
use super::graph::{Edge, NodeId, ProofGraph, ProofNode};
use super::open_lines::{DfpnPosition, OpenLines, Proof};
use super::threat_sequence::SequenceSearch;
use crate::solve::budget::{Budget, Limit, Meter};

/// The search stays with a move until it looks this many times as hard as the next.
const LOYALTY: f32 = 2.0;

/// Moves that must all be met share much of their proofs. So the hardest counts whole, and each of
/// the others only this much.
const UNSHARED: f32 = 0.5;

/// A look at a position costs about as much as this many nodes of a plain search.
const LOOK: u64 = 15;

pub(crate) struct Dfpn {
    arena: Arc<DfpnContext>,
    graph: ProofGraph,
    finder: SequenceSearch,
}

/// A position is proved, or has this node.
type Lookup = Result<Proof, NodeId>;

impl Dfpn {
    pub fn new(arena: Arc<DfpnContext>, memory: Arc<AtomicUsize>) -> Dfpn {
        Dfpn {
            finder: SequenceSearch::new(arena.through.clone()),
            arena,
            graph: ProofGraph::new(memory),
        }
    }

    /// Whether the attacker wins an unfinished position, unless the meter stops first.
    pub fn wins(
        &mut self,
        (attacker, defender): (u64, u64),
        attacker_to_move: bool,
        meter: &mut Meter,
    ) -> Option<bool> {
        let root = DfpnPosition { attacker, defender, attacker_to_move };
        loop {
            if self.graph.is_full() {
                self.graph.thin_out();
            }
            match self.look(root, meter) {
                Ok(proof) => return Some(proof.wins),
                Err(_) if meter.stopped => return None,
                Err(id) => self.deepen(id, [f32::INFINITY; 2], meter),
            }
        }
    }

    /// A move with which the attacker wins, if it does. Neither side has a threat.
    pub fn winning_move(&mut self, marks: (u64, u64), meter: &mut Meter) -> Option<u8> {
        self.wins(marks, true, meter).filter(|&wins| wins)?;
        let root = DfpnPosition { attacker: marks.0, defender: marks.1, attacker_to_move: true };
        let empty = Cells(self.arena.cells & !(marks.0 | marks.1));
        // The proof is mostly at hand. If a sequence made it, or it was forgotten, it is soon found again.
        (0..u64::BITS).find_map(|doublings| {
            empty.map(|cell| cell.0).find(|cell| {
                let next = root.after(1 << cell);
                meter.start(&Budget::new(Some(Limit::Nodes(1 << doublings << 10))));
                match doublings {
                    0 => self.look(next, meter).is_ok_and(|proof| proof.wins),
                    _ => self.wins((next.attacker, next.defender), false, meter) == Some(true),
                }
            })
        })
    }

    /// Finds a position's node, or makes it.
    fn look(&mut self, stance: DfpnPosition, meter: &mut Meter) -> Lookup {
        self.arena.cpu.run(
            #[inline(always)]
            || self.look_inline(stance, meter),
        )
    }

    #[inline(always)]
    fn look_inline(&mut self, stance: DfpnPosition, meter: &mut Meter) -> Lookup {
        let (arena, started) = (&*self.arena, meter.nodes);
        meter.count(LOOK);
        let (mut duel, ended) = OpenLines::new(&arena.lines, stance);
        let proof = match ended {
            Some(proof) => proof,
            None => {
                if arena.pruning.reductions {
                    duel.reduce();
                }
                duel.fold(&arena.lines, arena.cells);
                let (stance, symmetry) = arena.least(duel.stance);
                let id = if let Some(id) = self.graph.find(&stance) {
                    id
                } else {
                    let (wins, moves, zone) = match judge(&duel, arena, &mut self.finder, meter) {
                        Evaluation::Proved(Proof { wins, zone }) => (Some(wins), 0, zone),
                        Evaluation::Open { moves, zone } => (None, moves, zone),
                    };
                    let numbers = if wins.is_none() {
                        Heuristic::new(&duel).numbers(moves)
                    } else {
                        [0.0; 2]
                    };
                    let (moves, zone) = (symmetry.apply(moves), symmetry.apply(zone));
                    let work = (meter.nodes - started) as u32;
                    self.graph.add(ProofNode {
                        stance,
                        wins,
                        zone,
                        moves,
                        edges: Vec::new(),
                        numbers,
                        work,
                    })
                };
                let node = &self.graph.nodes[id as usize];
                Proof { wins: node.wins.ok_or(id)?, zone: symmetry.undo(node.zone) }
            }
        };
        Ok(Proof { zone: proof.zone | duel.zones[usize::from(proof.wins)], ..proof })
    }

    /// Searches below a node until it is proved, or one of its numbers reaches its limit.
    fn deepen(&mut self, id: NodeId, limits: ProofNumbers, meter: &mut Meter) {
        let (started, stance) = (meter.nodes, self.graph.nodes[id as usize].stance);
        let (own, other) =
            (usize::from(stance.attacker_to_move), usize::from(!stance.attacker_to_move));
        self.expand(id, meter);
        while let Some((best, runner_up)) = self.choose(id, meter) {
            let node = &self.graph.nodes[id as usize];
            let (numbers, edge) = (node.numbers, &node.edges[best]);
            let is_over_limit = numbers[0] >= limits[0] || numbers[1] >= limits[1];
            // One step is always taken, so that no rounding can make the search stand still.
            let has_moved = meter.nodes > started + LOOK + 2;
            if has_moved && (is_over_limit || meter.stopped) {
                break;
            }
            match edge.child {
                None => self.follow(id, best, meter),
                Some(child) => {
                    let mut below = [0.0; 2];
                    below[own] = limits[own].min(LOYALTY * runner_up);
                    below[other] = limits[other] - numbers[other] + edge.numbers[other];
                    self.deepen(child, below, meter);
                }
            }
            if self.graph.is_full() {
                break;
            }
        }
        let work = &mut self.graph.nodes[id as usize].work;
        *work = work.saturating_add((meter.nodes - started).try_into().unwrap_or(u32::MAX));
    }

    fn expand(&mut self, id: NodeId, meter: &mut Meter) {
        let node = &mut self.graph.nodes[id as usize];
        if node.edges.is_empty() {
            meter.count(LOOK);
            let mut duel = OpenLines::new(&self.arena.lines, node.stance).0;
            if self.arena.pruning.reductions {
                duel.reduce();
            }
            let edge = |(cell, numbers)| Edge { cell, is_repeat: false, child: None, numbers };
            node.edges = Heuristic::new(&duel).after_each(node.moves).map(edge).collect();
            self.graph.edge_count += node.edges.capacity();
        }
    }

    /// Brings a node up to date with its children. Unless that proves it, gives the mover's most
    /// hopeful edge, and the number of the next.
    fn choose(&mut self, id: NodeId, meter: &mut Meter) -> Option<(usize, f32)> {
        meter.count(2);
        let mut index = 0;
        while let Some(edge) = self.graph.nodes[id as usize].edges.get(index) {
            let child = edge.child.map(|child| &self.graph.nodes[child as usize]);
            match child.map(|child| (child.wins, child.numbers)) {
                Some((Some(_), _)) => {
                    self.follow(id, index, meter);
                    index = 0;
                    continue;
                }
                Some((None, numbers)) => {
                    self.graph.nodes[id as usize].edges[index].numbers = numbers
                }
                None => {}
            }
            index += 1;
        }
        let node = &mut self.graph.nodes[id as usize];
        let own = usize::from(node.stance.attacker_to_move);
        let (mut best, mut least, mut runner_up, mut sum) =
            (None, f32::INFINITY, f32::INFINITY, 0.0);
        let mut most = 0.0f32;
        for (index, edge) in node.edges.iter().enumerate().filter(|(_, edge)| !edge.is_repeat) {
            sum += edge.numbers[1 - own];
            most = most.max(edge.numbers[1 - own]);
            runner_up = runner_up.min(edge.numbers[own].max(least));
            if best.is_none() || edge.numbers[own] < least {
                (best, least) = (Some(index), edge.numbers[own]);
            }
        }
        (node.numbers[own], node.numbers[1 - own]) =
            (least, (most + UNSHARED * (sum - most)).min(f32::MAX));
        Some((best?, runner_up))
    }

    /// Looks where an edge leads, and draws the consequences of a proof there.
    fn follow(&mut self, id: NodeId, index: usize, meter: &mut Meter) {
        let node = &self.graph.nodes[id as usize];
        let (stance, cell) = (node.stance, 1 << node.edges[index].cell);
        let look = self.look(stance.after(cell), meter);
        let node = &mut self.graph.nodes[id as usize];
        match look {
            Err(child) => {
                node.edges[index].is_repeat =
                    node.edges.iter().any(|edge| edge.child == Some(child));
                node.edges[index].child = Some(child);
            }
            Ok(Proof { wins, zone }) if wins == stance.attacker_to_move => {
                self.graph.settle(id, wins, zone | cell);
            }
            Ok(Proof { wins, zone }) => {
                node.zone |= zone;
                node.moves &= !cell & if self.arena.pruning.zones { zone } else { !0 };
                let (moves, zone) = (node.moves, node.zone);
                node.edges.retain(|edge| moves >> edge.cell & 1 != 0);
                for index in 0..node.edges.len() {
                    let (earlier, edge) = node.edges.split_at_mut(index);
                    edge[0].is_repeat &=
                        !edge[0].is_repeat || earlier.iter().any(|e| e.child == edge[0].child);
                }
                if moves == 0 {
                    self.graph.settle(id, wins, zone);
                }
            }
        }
    }
}
