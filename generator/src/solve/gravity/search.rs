//! Parallel null-window search: tests whether a node's score is at least a threshold.
//!
//! It is fail-soft: the result is a lower bound that reaches the threshold, or an upper bound below
//! it.

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};

use rayon::prelude::*;

use super::board::ColumnBoard;
use super::node::{GravityNode, ScoreBounds};
use super::position::{GravityPosition, Score};
use super::transposition::SharedTranspositionTable;
use crate::solve::budget::Budget;
use crate::solve::cpu::Cpu;
use crate::support::options::Options;

/// A node with at least this many empty cells is worth splitting between threads.
const SHARED_FROM_EMPTY: u32 = 28;

const NODES_PER_REPORT: u64 = 1 << 14;

/// A node costs about as much as this many nodes of a plain search.
const NODE: u64 = 4;

/// What all the threads' searches share.
pub(super) struct SharedState {
    pub board: ColumnBoard,
    pub table: SharedTranspositionTable,
    pub cpu: Cpu,
    pub options: Options,
    pub nodes: AtomicU64,
}

/// Tells the threads that are searching one node's moves that one of the moves has caused a cutoff.
struct Cutoff<'a> {
    found: AtomicBool,
    outer: Option<&'a Cutoff<'a>>,
}

/// One thread's search.
pub(super) struct ThreadSearch<'a> {
    shared: &'a SharedState,
    budget: &'a Budget,
    cutoff: Option<&'a Cutoff<'a>>,
    /// A stack of the moves still to try, for every node on the current path.
    children: Vec<Child>,
    /// The nodes searched, including those that other threads searched on this one's behalf.
    nodes: u64,
    unreported: u64,
}

/// Where a move leads.
#[derive(Clone, Copy)]
pub(super) struct Child {
    node: GravityNode,
    /// Moves with a higher priority are tried first.
    pub priority: i32,
}

impl Child {
    #[inline(always)]
    pub fn new(board: &ColumnBoard, parent: &GravityPosition, cell: u64) -> Child {
        let next = parent.after(board, cell);
        let node = GravityNode::new(board, next);
        let (threats, playable) = (next.other_threats, board.playable(next.all()));
        let lasting = threats & !playable & !board.above(next.mover_threats);
        // When the board fills, odd cells fall to the side that started.
        let own_parity =
            if parent.all().count_ones().is_multiple_of(2) { board.odd } else { !board.odd };
        let count = |cells: u64| cells.count_ones() as i32;
        let any = |cells: u64| i32::from(cells != 0);
        // These weights made the fewest nodes on openings of 7×6.
        let priority = 3 * i32::from(board.crossings[cell.trailing_zeros() as usize % 64])
            + 28 * count(lasting)
            + 10 * count(lasting & own_parity)
            + 48 * any(threats & playable)
            + 28 * any(lasting & board.above(lasting))
            - 50 * any(parent.mover_threats & board.above(cell))
            - 16 * count(node.moves);
        Child { node, priority }
    }

    /// The bounds, for the side that made the move.
    #[inline(always)]
    fn bounds(&self) -> ScoreBounds {
        let ScoreBounds { low, high } = self.node.bounds;
        if self.node.side_swapped {
            self.node.bounds
        } else {
            ScoreBounds { low: -high, high: -low }
        }
    }
}

impl<'a> ThreadSearch<'a> {
    pub fn new(shared: &'a SharedState, budget: &'a Budget) -> Self {
        ThreadSearch { shared, budget, cutoff: None, children: Vec::new(), nodes: 0, unreported: 0 }
    }

    /// The bound for a node, or `None` if another thread has found a cutoff above it or the budget
    /// is spent.
    #[inline(always)]
    pub fn bound(&mut self, mut node: GravityNode, threshold: Score) -> Option<Score> {
        if node.bounds.decide(threshold).is_none() {
            self.shared.table.probe(node.key, &mut node.bounds);
        }
        node.bounds.decide(threshold).or_else(|| self.search(&mut node, threshold))
    }

    /// The recursion passes through here, so that all the rest can be inlined for each kind of CPU.
    #[inline(never)]
    fn search(&mut self, node: &mut GravityNode, threshold: Score) -> Option<Score> {
        let SharedState { table, cpu, .. } = self.shared;
        cpu.run(
            #[inline(always)]
            || {
                let (base, nodes_before) = (self.children.len(), self.nodes);
                let bound = self.best_of_moves(node, threshold);
                self.children.truncate(base);
                *if bound? >= threshold { &mut node.bounds.low } else { &mut node.bounds.high } =
                    bound?;
                table.store(node.key, node.bounds, self.nodes - nodes_before);
                bound
            },
        )
    }

    #[inline(always)]
    fn best_of_moves(&mut self, node: &GravityNode, threshold: Score) -> Option<Score> {
        let SharedState { board, table, .. } = self.shared;
        self.nodes += 1;
        self.unreported += 1;
        if self.unreported == NODES_PER_REPORT && !self.report() {
            return None;
        }
        let is_shared = (board.cells & !node.marks.all()).count_ones() >= SHARED_FROM_EMPTY;
        if is_shared && self.is_aborted() {
            return None;
        }

        // Enhanced transposition cutoff: a child's static or stored bounds may cut off before any
        // search.
        let (base, mut best, mut moves) = (self.children.len(), Score::MIN, node.moves);
        while moves != 0 {
            let child = Child::new(board, &node.marks, 1 << moves.trailing_zeros());
            moves &= moves - 1;
            match child.bounds().decide(threshold) {
                Some(bound) if bound >= threshold => return Some(bound),
                Some(bound) => best = best.max(bound),
                None => {
                    table.prefetch(child.node.key);
                    self.children.push(child);
                }
            }
        }
        for child in &mut self.children[base..] {
            table.probe(child.node.key, &mut child.node.bounds);
            if child.bounds().low >= threshold {
                return Some(child.bounds().low);
            }
        }

        while let Some(next) =
            (base..self.children.len()).max_by_key(|&at| self.children[at].priority)
        {
            let child = self.children.swap_remove(next);
            best = best.max(self.bound_of_move(&child, threshold)?);
            if best >= threshold {
                break;
            }
            // Young brothers wait: once the first move has failed low, the rest probably will too,
            // so they are searched in parallel.
            if is_shared && child.bounds().high >= threshold {
                return Some(best.max(self.best_in_parallel(base, threshold)?));
            }
        }
        Some(best)
    }

    #[inline(always)]
    fn bound_of_move(&mut self, child: &Child, threshold: Score) -> Option<Score> {
        let sign = if child.node.side_swapped { 1 } else { -1 };
        let threshold = if child.node.side_swapped { threshold } else { 1 - threshold };
        Some(sign * self.bound(child.node, threshold)?)
    }

    /// Searches the moves from `base` on, and lets idle threads take some.
    #[inline(never)]
    fn best_in_parallel(&mut self, base: usize, threshold: Score) -> Option<Score> {
        self.children[base..].sort_by_key(|child| -child.priority);
        let (shared, cutoff) = (self.shared, Cutoff { found: false.into(), outer: self.cutoff });
        let search = |child: &Child| {
            let mut search = ThreadSearch::new(shared, self.budget);
            search.cutoff = Some(&cutoff);
            let bound = search.bound_of_move(child, threshold);
            cutoff.found.fetch_or(bound >= Some(threshold), Relaxed);
            (bound, search.nodes)
        };
        let results: Vec<_> =
            self.children[base..].par_iter().with_max_len(1).map(search).collect();
        self.nodes += results.iter().map(|&(_, nodes)| nodes).sum::<u64>();
        let mut bounds = results.iter().map(|&(bound, _)| bound);
        if cutoff.found.into_inner() {
            bounds.max()?
        } else {
            bounds.try_fold(Score::MIN, |best, bound| Some(best.max(bound?)))
        }
    }

    /// Returns whether any of the budget is left.
    fn report(&mut self) -> bool {
        let nodes = std::mem::take(&mut self.unreported);
        self.shared.count(nodes);
        self.budget.spend(NODE * nodes)
    }

    fn is_aborted(&self) -> bool {
        self.budget.is_spent()
            || std::iter::successors(self.cutoff, |cutoff| cutoff.outer)
                .any(|cutoff| cutoff.found.load(Relaxed))
    }
}

impl Drop for ThreadSearch<'_> {
    fn drop(&mut self) {
        self.report();
    }
}

impl SharedState {
    fn count(&self, nodes: u64) {
        let before = self.nodes.fetch_add(nodes, Relaxed);
        if (before + nodes) / NODES_PER_REPORT > before / NODES_PER_REPORT {
            self.options.advance(NODES_PER_REPORT as usize);
            self.table.make_room(before);
        }
    }
}
