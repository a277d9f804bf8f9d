//! The df-pn search itself. Each node has a disproof and a proof number, which estimate the work to
//! show that the attacker fails or wins. The search expands the most-proving node, and backs up
//! only when a threshold is exceeded.

use std::sync::Arc;
use std::sync::atomic::AtomicUsize;

use oxo_player::Cells;

use super::context::DfpnContext;
use super::evaluation::{Evaluation, Heuristic, ProofNumbers, evaluate};
use super::graph::{Edge, NodeId, ProofGraph, ProofNode};
use super::open_lines::{DfpnPosition, OpenLines, Proof};
use super::threat_sequence::SequenceSearch;
use crate::solve::budget::{Budget, Limit, Meter};

/// The 1 + ε trick: the search stays with a move until its number is this many times the
/// runner-up's.
const SWITCH_FACTOR: f32 = 2.0;

/// The proofs of sibling moves overlap. So in a sum of their numbers the largest counts in full,
/// and each of the others only this much.
const SIBLING_WEIGHT: f32 = 0.5;

/// Looking up a position costs about as much as this many nodes of a plain search.
const LOOKUP_NODES: u64 = 15;

pub(crate) struct Dfpn {
    context: Arc<DfpnContext>,
    graph: ProofGraph,
    sequences: SequenceSearch,
}

/// A position's proof or, if it has none yet, its node.
type Lookup = Result<Proof, NodeId>;

impl Dfpn {
    pub fn new(context: Arc<DfpnContext>, memory: Arc<AtomicUsize>) -> Dfpn {
        Dfpn {
            sequences: SequenceSearch::new(context.through.clone()),
            context,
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
                self.graph.evict_half();
            }
            match self.look_up(root, meter) {
                Ok(proof) => return Some(proof.wins),
                Err(_) if meter.stopped => return None,
                Err(id) => self.deepen(id, [f32::INFINITY; 2], meter),
            }
        }
    }

    /// A winning move for the attacker, who is to move, or `None` if it does not win. Neither side
    /// may have a threat.
    pub fn winning_move(&mut self, marks: (u64, u64), meter: &mut Meter) -> Option<u8> {
        self.wins(marks, true, meter).filter(|&wins| wins)?;
        let root = DfpnPosition { attacker: marks.0, defender: marks.1, attacker_to_move: true };
        let empty = Cells(self.context.cells & !(marks.0 | marks.1));
        // The winning child is usually still in the graph. If it was evicted, or a threat sequence
        // proved the root, searches with doubling budgets soon find it.
        (0..u64::BITS).find_map(|doublings| {
            empty.map(|cell| cell.0).find(|cell| {
                let next = root.after(1 << cell);
                meter.start(&Budget::new(Some(Limit::Nodes(1 << doublings << 10))));
                match doublings {
                    0 => self.look_up(next, meter).is_ok_and(|proof| proof.wins),
                    _ => self.wins((next.attacker, next.defender), false, meter) == Some(true),
                }
            })
        })
    }

    /// Returns a position's proof or its node, which is created and evaluated if it is new.
    fn look_up(&mut self, position: DfpnPosition, meter: &mut Meter) -> Lookup {
        self.context.cpu.run(
            #[inline(always)]
            || self.look_up_inline(position, meter),
        )
    }

    #[inline(always)]
    fn look_up_inline(&mut self, position: DfpnPosition, meter: &mut Meter) -> Lookup {
        let (context, started) = (&*self.context, meter.nodes);
        meter.count(LOOKUP_NODES);
        let (mut open, ended) = OpenLines::new(&context.lines, position);
        let proof = match ended {
            Some(proof) => proof,
            None => {
                if context.pruning.reductions {
                    open.reduce();
                }
                open.mark_dead_cells(&context.lines, context.cells);
                let (position, symmetry) = context.least(open.position);
                let id = if let Some(id) = self.graph.find(&position) {
                    id
                } else {
                    let (wins, moves, zone) =
                        match evaluate(&open, context, &mut self.sequences, meter) {
                            Evaluation::Proved(Proof { wins, zone }) => (Some(wins), 0, zone),
                            Evaluation::Open { moves, zone } => (None, moves, zone),
                        };
                    let numbers = if wins.is_none() {
                        Heuristic::new(&open).numbers(moves)
                    } else {
                        [0.0; 2]
                    };
                    let (moves, zone) = (symmetry.apply(moves), symmetry.apply(zone));
                    let work = (meter.nodes - started) as u32;
                    self.graph.add(ProofNode {
                        position,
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
        Ok(Proof { zone: proof.zone | open.zones[usize::from(proof.wins)], ..proof })
    }

    /// Searches below a node until it is proved, or one of its numbers reaches its limit.
    fn deepen(&mut self, id: NodeId, limits: ProofNumbers, meter: &mut Meter) {
        let (started, position) = (meter.nodes, self.graph.nodes[id as usize].position);
        let (own, other) =
            (usize::from(position.attacker_to_move), usize::from(!position.attacker_to_move));
        self.expand(id, meter);
        while let Some((best, runner_up)) = self.choose(id, meter) {
            let node = &self.graph.nodes[id as usize];
            let (numbers, edge) = (node.numbers, &node.edges[best]);
            let is_over_limit = numbers[0] >= limits[0] || numbers[1] >= limits[1];
            // One step is always taken, so that no rounding can make the search stand still.
            let has_moved = meter.nodes > started + LOOKUP_NODES + 2;
            if has_moved && (is_over_limit || meter.stopped) {
                break;
            }
            match edge.child {
                None => self.follow(id, best, meter),
                Some(child) => {
                    let mut below = [0.0; 2];
                    below[own] = limits[own].min(SWITCH_FACTOR * runner_up);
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
            meter.count(LOOKUP_NODES);
            let mut open = OpenLines::new(&self.context.lines, node.position).0;
            if self.context.pruning.reductions {
                open.reduce();
            }
            let edge = |(cell, numbers)| Edge { cell, is_duplicate: false, child: None, numbers };
            node.edges = Heuristic::new(&open).after_each(node.moves).map(edge).collect();
            self.graph.edge_count += node.edges.capacity();
        }
    }

    /// Updates a node's numbers from its children. Unless that solves the node, returns the mover's
    /// best edge and the runner-up's number.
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
        let own = usize::from(node.position.attacker_to_move);
        let (mut best, mut least, mut runner_up, mut sum) =
            (None, f32::INFINITY, f32::INFINITY, 0.0);
        let mut most = 0.0f32;
        for (index, edge) in node.edges.iter().enumerate().filter(|(_, edge)| !edge.is_duplicate) {
            sum += edge.numbers[1 - own];
            most = most.max(edge.numbers[1 - own]);
            runner_up = runner_up.min(edge.numbers[own].max(least));
            if best.is_none() || edge.numbers[own] < least {
                (best, least) = (Some(index), edge.numbers[own]);
            }
        }
        (node.numbers[own], node.numbers[1 - own]) =
            (least, (most + SIBLING_WEIGHT * (sum - most)).min(f32::MAX));
        Some((best?, runner_up))
    }

    /// Looks up an edge's child. A win for the mover solves the node, and a refutation removes the
    /// edge and every move outside its zone.
    fn follow(&mut self, id: NodeId, index: usize, meter: &mut Meter) {
        let node = &self.graph.nodes[id as usize];
        let (position, cell) = (node.position, 1 << node.edges[index].cell);
        let found = self.look_up(position.after(cell), meter);
        let node = &mut self.graph.nodes[id as usize];
        match found {
            Err(child) => {
                node.edges[index].is_duplicate =
                    node.edges.iter().any(|edge| edge.child == Some(child));
                node.edges[index].child = Some(child);
            }
            Ok(Proof { wins, zone }) if wins == position.attacker_to_move => {
                self.graph.settle(id, wins, zone | cell);
            }
            Ok(Proof { wins, zone }) => {
                node.zone |= zone;
                node.moves &= !cell & if self.context.pruning.zones { zone } else { !0 };
                let (moves, zone) = (node.moves, node.zone);
                node.edges.retain(|edge| moves >> edge.cell & 1 != 0);
                for index in 0..node.edges.len() {
                    let (earlier, edge) = node.edges.split_at_mut(index);
                    edge[0].is_duplicate &=
                        !edge[0].is_duplicate || earlier.iter().any(|e| e.child == edge[0].child);
                }
                if moves == 0 {
                    self.graph.settle(id, wins, zone);
                }
            }
        }
    }
}
