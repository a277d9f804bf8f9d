//! The questions that a table is asked, each with its move and the questions that follow, and what
//! they cost. Many lines of play meet again, so a question counts the branches in use that reach it.

use std::ops::Range;

use oxo_player::rules::{masks, unfinished};
use oxo_player::table::Key;
use oxo_player::{Cell, Position};
use rustc_hash::FxHashMap;

use super::context::TableQuery;

/// In 64ths of a bit.
pub(super) type Cost = u64;

/// A question takes a share of the gate, and time to verify.
const QUESTION: Cost = 2;

/// A correction takes about nine bits, and one more for each move that it passes over.
pub(super) fn cost_of(rank: u8) -> Cost {
    QUESTION + if rank == 0 { 0 } else { 64 * (9 + Cost::from(rank)) }
}

/// A question without a move costs more than any table.
const UNANSWERED: Cost = 1 << 32;

pub(super) type QueryId = u32;

/// A move that achieves the goal.
#[derive(Clone, Copy)]
pub(super) struct ChosenMove {
    pub cell: Cell,
    /// Its place in the model's order.
    pub rank: u8,
    /// Where its questions are in the list of edges.
    edges: [u32; 2],
}

pub(super) struct QueryNode {
    marks: (u64, u64),
    pub branch: Option<ChosenMove>,
    /// How many branches in use lead here.
    pub uses: u32,
}

impl QueryNode {
    pub fn position(&self) -> Position {
        unfinished(self.marks.0, self.marks.1)
    }

    pub fn ply(&self) -> u32 {
        (self.marks.0 | self.marks.1).count_ones()
    }
}

#[derive(Default)]
pub(super) struct QueryGraph {
    /// In the order in which they were found. Those of a branch that was given up stay, unused.
    pub nodes: Vec<QueryNode>,
    edges: Vec<QueryId>,
    ids: FxHashMap<Key, QueryId>,
}

impl QueryGraph {
    /// A branch that is not yet in use. The new ones among its questions have no move.
    pub fn branch(&mut self, cell: Cell, rank: u8, questions: &[TableQuery]) -> ChosenMove {
        let start = self.edges.len() as u32;
        for (key, position) in questions {
            self.edges.push(*self.ids.entry(*key).or_insert_with(|| {
                self.nodes.push(QueryNode { marks: masks(position), branch: None, uses: 0 });
                self.nodes.len() as QueryId - 1
            }));
        }
        ChosenMove { cell, rank, edges: [start, self.edges.len() as u32] }
    }

    pub fn questions(&self, branch: ChosenMove) -> &[QueryId] {
        &self.edges[edges(branch)]
    }

    /// The questions in use, with their moves.
    pub fn in_use(&self) -> impl Iterator<Item = (QueryId, &QueryNode, ChosenMove)> {
        let used = (0..).zip(&self.nodes).filter(|(_, node)| node.uses > 0);
        used.map(|(id, node)| (id, node, node.branch.expect("no branch in use has a loose end")))
    }

    /// Puts a branch to use. Returns what it adds to the table.
    pub fn retain(&mut self, branch: ChosenMove) -> Cost {
        self.count::<true>(branch)
    }

    /// Takes a branch out of use. Returns what that saves.
    pub fn release(&mut self, branch: ChosenMove) -> Cost {
        self.count::<false>(branch)
    }

    fn count<const UP: bool>(&mut self, branch: ChosenMove) -> Cost {
        let mut cost = cost_of(branch.rank);
        for edge in edges(branch) {
            let node = &mut self.nodes[self.edges[edge] as usize];
            node.uses = if UP { node.uses + 1 } else { node.uses - 1 };
            if node.uses == u32::from(UP) {
                cost += node.branch.map_or(UNANSWERED, |next| self.count::<UP>(next));
            }
        }
        cost
    }

    /// About how much memory it holds.
    pub fn bytes(&self) -> u64 {
        let ids = self.ids.capacity() * size_of::<(Key, QueryId)>();
        (ids + size_of_val(&self.nodes[..]) + size_of_val(&self.edges[..])) as u64
    }
}

fn edges(ChosenMove { edges: [start, end], .. }: ChosenMove) -> Range<usize> {
    start as usize..end as usize
}
