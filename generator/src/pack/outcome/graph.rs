//! A strategy as a graph: each query that the table must answer, its move, and the queries that can
//! follow. Lines of play transpose, so nodes are reference-counted, and a shared node is paid for
//! once.

use std::ops::Range;

use oxo_player::rules::{masks, unfinished};
use oxo_player::table::Key;
use oxo_player::{Cell, Position};
use rustc_hash::FxHashMap;

use super::context::TableQuery;

/// An estimate of table size, in 64ths of a bit.
pub(super) type Cost = u64;

/// Every query takes a share of the gate (the filter in front of the corrections), and time to
/// verify.
const QUERY: Cost = 2;

/// A correction takes about nine bits, and one more for each move that it passes over.
pub(super) fn cost_of(rank: u8) -> Cost {
    QUERY + if rank == 0 { 0 } else { 64 * (9 + Cost::from(rank)) }
}

/// A query without a move costs more than any table.
const UNANSWERED: Cost = 1 << 32;

pub(super) type QueryId = u32;

/// A move that achieves the goal.
#[derive(Clone, Copy)]
pub(super) struct ChosenMove {
    pub cell: Cell,
    /// The move's index in the model's order.
    pub rank: u8,
    /// The range of [`QueryGraph::edges`] that lists the queries that can follow.
    edges: [u32; 2],
}

pub(super) struct QueryNode {
    marks: (u64, u64),
    pub chosen: Option<ChosenMove>,
    /// How many moves in use lead to this query.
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
    /// In order of discovery. The nodes of an abandoned move stay, unused.
    pub nodes: Vec<QueryNode>,
    edges: Vec<QueryId>,
    ids: FxHashMap<Key, QueryId>,
}

impl QueryGraph {
    /// Adds a move that is not yet in use, and a node without a move for each of its queries that
    /// is new.
    pub fn add_move(&mut self, cell: Cell, rank: u8, queries: &[TableQuery]) -> ChosenMove {
        let start = self.edges.len() as u32;
        for (key, position) in queries {
            self.edges.push(*self.ids.entry(*key).or_insert_with(|| {
                self.nodes.push(QueryNode { marks: masks(position), chosen: None, uses: 0 });
                self.nodes.len() as QueryId - 1
            }));
        }
        ChosenMove { cell, rank, edges: [start, self.edges.len() as u32] }
    }

    pub fn queries(&self, chosen: ChosenMove) -> &[QueryId] {
        &self.edges[edges(chosen)]
    }

    /// The queries in use, with their moves.
    pub fn in_use(&self) -> impl Iterator<Item = (QueryId, &QueryNode, ChosenMove)> {
        let used = (0..).zip(&self.nodes).filter(|(_, node)| node.uses > 0);
        used.map(|(id, node)| (id, node, node.chosen.expect("every query in use has a move")))
    }

    /// Puts a move to use. Returns the cost that it adds to the table.
    pub fn retain(&mut self, chosen: ChosenMove) -> Cost {
        self.count::<true>(chosen)
    }

    /// Takes a move out of use. Returns the cost that this saves.
    pub fn release(&mut self, chosen: ChosenMove) -> Cost {
        self.count::<false>(chosen)
    }

    fn count<const UP: bool>(&mut self, chosen: ChosenMove) -> Cost {
        let mut cost = cost_of(chosen.rank);
        for edge in edges(chosen) {
            let node = &mut self.nodes[self.edges[edge] as usize];
            node.uses = if UP { node.uses + 1 } else { node.uses - 1 };
            if node.uses == u32::from(UP) {
                cost += node.chosen.map_or(UNANSWERED, |next| self.count::<UP>(next));
            }
        }
        cost
    }

    /// Drops the nodes that are not in use. The others keep their order, and get new numbers.
    pub fn compact(&mut self) {
        let mut kept = 0;
        let number = |node: &QueryNode| {
            kept += QueryId::from(node.uses > 0);
            (node.uses > 0).then(|| kept - 1)
        };
        let (numbers, mut edges) = (Vec::from_iter(self.nodes.iter().map(number)), Vec::new());
        self.nodes.retain(|node| node.uses > 0);
        for chosen in self.nodes.iter_mut().filter_map(|node| node.chosen.as_mut()) {
            let start = edges.len() as u32;
            edges.extend(
                self.edges[self::edges(*chosen)].iter().filter_map(|&id| numbers[id as usize]),
            );
            chosen.edges = [start, edges.len() as u32];
        }
        self.edges = edges;
        self.ids.retain(|_, id| numbers[*id as usize].inspect(|&new| *id = new).is_some());
    }

    /// The graph's approximate size in memory.
    pub fn bytes(&self) -> u64 {
        let ids = self.ids.capacity() * size_of::<(Key, QueryId)>();
        (ids + size_of_val(&self.nodes[..]) + size_of_val(&self.edges[..])) as u64
    }
}

fn edges(ChosenMove { edges: [start, end], .. }: ChosenMove) -> Range<usize> {
    start as usize..end as usize
}
