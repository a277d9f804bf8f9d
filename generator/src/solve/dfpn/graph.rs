//! The search's nodes, indexed by position as a transposition table. When memory runs short, the
//! half that took more work is kept.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use rustc_hash::FxHashMap;

use super::evaluation::ProofNumbers;
use super::open_lines::DfpnPosition;

/// Memory is claimed in steps of this much. The first is taken even if none is left.
const CLAIM_BYTES: usize = 16 << 20;

/// A node with its index entry, doubled for the spare capacity of both containers.
const NODE_BYTES: usize = 2 * size_of::<ProofNode>() + 2 * size_of::<(DfpnPosition, NodeId)>();

pub(super) type NodeId = u32;

pub(super) struct Edge {
    pub cell: u8,
    /// An earlier edge leads to the same position.
    pub is_duplicate: bool,
    pub child: Option<NodeId>,
    /// The child's numbers, as last seen or estimated.
    pub numbers: ProofNumbers,
}

pub(super) struct ProofNode {
    pub position: DfpnPosition,
    /// Whether the attacker wins, once that is proved.
    pub wins: Option<bool>,
    /// The proof's zone. Until there is a proof, the union of the refuted moves' zones.
    pub zone: u64,
    /// The moves that are not yet refuted.
    pub moves: u64,
    /// An edge for each of `moves`, once the node is expanded.
    pub edges: Vec<Edge>,
    pub numbers: ProofNumbers,
    /// How many nodes were searched below this one.
    pub work: u32,
}

pub(super) struct ProofGraph {
    pub nodes: Vec<ProofNode>,
    ids: FxHashMap<DfpnPosition, NodeId>,
    pub edge_count: usize,
    claimed: usize,
    /// The bytes that all the threads' searches may still take.
    pool: Arc<AtomicUsize>,
}

impl ProofGraph {
    pub fn new(pool: Arc<AtomicUsize>) -> ProofGraph {
        ProofGraph {
            nodes: Vec::new(),
            ids: FxHashMap::default(),
            edge_count: 0,
            claimed: CLAIM_BYTES,
            pool,
        }
    }

    pub fn find(&self, position: &DfpnPosition) -> Option<NodeId> {
        self.ids.get(position).copied()
    }

    pub fn add(&mut self, node: ProofNode) -> NodeId {
        self.ids.insert(node.position, self.nodes.len() as NodeId);
        self.nodes.push(node);
        self.nodes.len() as NodeId - 1
    }

    /// Records a proof, and frees the node's edges.
    pub fn settle(&mut self, id: NodeId, wins: bool, zone: u64) {
        let node = &mut self.nodes[id as usize];
        self.edge_count -= std::mem::take(&mut node.edges).capacity();
        (node.wins, node.zone) = (Some(wins), zone);
    }

    /// Whether the graph has outgrown its memory, and can claim no more from the pool.
    pub fn is_full(&mut self) -> bool {
        let bytes = self.nodes.len() * NODE_BYTES + self.edge_count * size_of::<Edge>();
        let claim = |left: usize| left.checked_sub(CLAIM_BYTES);
        if bytes > self.claimed && self.pool.fetch_update(Relaxed, Relaxed, claim).is_ok() {
            self.claimed += CLAIM_BYTES;
        }
        bytes > self.claimed
    }

    /// Evicts the half of the nodes that took least work. The ids of the others change.
    pub fn evict_half(&mut self) {
        let mut works: Vec<u32> = self.nodes.iter().map(|node| node.work).collect();
        let median = *works.select_nth_unstable(self.nodes.len() / 2).1;
        self.ids.clear();
        let old = std::mem::take(&mut self.nodes).into_iter();
        let ids: Vec<Option<NodeId>> =
            old.map(|node| (node.work > median).then(|| self.add(node))).collect();
        for edge in self.nodes.iter_mut().flat_map(|node| &mut node.edges) {
            edge.child = edge.child.and_then(|child| ids[child as usize]);
            edge.is_duplicate &= edge.child.is_some();
        }
        self.edge_count = self.nodes.iter().map(|node| node.edges.capacity()).sum();
    }
}
