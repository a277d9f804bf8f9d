//! The questions that a table is asked, each with its move and the questions that follow, and what
//! they cost. Many lines of play meet again, so a question counts the branches in use that reach it.

use std::ops::Range;

use oxo_player::rules::{masks, unfinished};
use oxo_player::table::Key;
use oxo_player::{Cell, Position};
use rustc_hash::FxHashMap;

use super::guide::Question;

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

pub(super) type Id = u32;

/// A move that achieves the goal.
#[derive(Clone, Copy)]
pub(super) struct Branch {
    pub cell: Cell,
    /// Its place in the model's order.
    pub rank: u8,
    /// Where its questions are in the list of edges.
    edges: [u32; 2],
}

pub(super) struct Node {
    marks: (u64, u64),
    pub branch: Option<Branch>,
    /// How many branches in use lead here.
    pub uses: u32,
}

impl Node {
    pub fn position(&self) -> Position {
        unfinished(self.marks.0, self.marks.1)
    }

    pub fn ply(&self) -> u32 {
        (self.marks.0 | self.marks.1).count_ones()
    }
}

#[derive(Default)]
pub(super) struct Graph {
    /// In the order in which they were found. Those of a branch that was given up stay, unused.
    pub nodes: Vec<Node>,
    edges: Vec<Id>,
    ids: FxHashMap<Key, Id>,
}

impl Graph {
    /// A branch that is not yet in use. The new ones among its questions have no move.
    pub fn branch(&mut self, cell: Cell, rank: u8, questions: &[Question]) -> Branch {
        let start = self.edges.len() as u32;
        for (key, position) in questions {
            self.edges.push(*self.ids.entry(*key).or_insert_with(|| {
                self.nodes.push(Node { marks: masks(position), branch: None, uses: 0 });
                self.nodes.len() as Id - 1
            }));
        }
        Branch { cell, rank, edges: [start, self.edges.len() as u32] }
    }

    pub fn questions(&self, branch: Branch) -> &[Id] {
        &self.edges[edges(branch)]
    }

    /// The questions in use, with their moves.
    pub fn in_use(&self) -> impl Iterator<Item = (Id, &Node, Branch)> {
        let used = (0..).zip(&self.nodes).filter(|(_, node)| node.uses > 0);
        used.map(|(id, node)| (id, node, node.branch.expect("no branch in use has a loose end")))
    }

    /// Puts a branch to use. Returns what it adds to the table.
    pub fn retain(&mut self, branch: Branch) -> Cost {
        self.count::<true>(branch)
    }

    /// Takes a branch out of use. Returns what that saves.
    pub fn release(&mut self, branch: Branch) -> Cost {
        self.count::<false>(branch)
    }

    fn count<const UP: bool>(&mut self, branch: Branch) -> Cost {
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
        let ids = self.ids.capacity() * size_of::<(Key, Id)>();
        (ids + size_of_val(&self.nodes[..]) + size_of_val(&self.edges[..])) as u64
    }
}

fn edges(Branch { edges: [start, end], .. }: Branch) -> Range<usize> {
    start as usize..end as usize
}
