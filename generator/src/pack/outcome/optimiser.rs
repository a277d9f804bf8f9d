//! Builds the graph of queries, and reduces its cost by local search. Each alternative to a query's
//! move is played out until it costs more than dropping the present move would save.

use oxo_player::{Cell, Position};
use rayon::prelude::*;
use rustc_hash::FxHashSet;

use super::context::{Answer, Context, TableQuery};
use super::graph::{ChosenMove, Cost, QueryGraph, QueryId, cost_of};
use crate::rules::size::keep_walk_to_limit;
use crate::support::error::{Error, Result};
use crate::support::limits::MAX_OUTCOME_POSITIONS;
use crate::support::resources::need_memory;

/// How many queries are processed in parallel.
const BATCH: usize = 2048;

/// How many of the model's first moves are tried in each position.
const RANKS: usize = 4;

/// The node budget for proving an alternative move, per unit of cost that it might save. Longer
/// proofs seldom make a smaller table.
const NODES_PER_COST: u64 = 2;

/// A move, its rank, and the queries that can follow it.
type Expansion = (Cell, u8, Vec<TableQuery>);

/// An alternative move that is being played out.
struct Rollout {
    chosen: ChosenMove,
    /// What it may still cost, or `None` once it is abandoned.
    budget: Option<Cost>,
}

pub(super) struct Optimiser<'a> {
    pub context: Context<'a>,
    pub graph: QueryGraph,
}

impl<'a> Optimiser<'a> {
    /// Builds the graph by playing against every reply. `choose` gives a move that achieves the
    /// goal, and its rank. Fails if the graph exceeds the limit on positions or on memory.
    pub fn walk(
        context: Context<'a>,
        choose: impl Fn(&Position) -> (Cell, u8) + Sync,
    ) -> Result<Self> {
        let mut optimiser = Optimiser { context, graph: QueryGraph::default() };
        let start = optimiser.graph.add_move(Cell(0), 0, &context.first_queries());
        optimiser.play_out(&mut [Rollout { chosen: start, budget: Some(Cost::MAX) }], choose)?;
        optimiser.graph.retain(start);
        Ok(optimiser)
    }

    /// Switches to another model. The moves stay, and their ranks are recomputed.
    pub fn with_context<'b>(self, context: Context<'b>) -> Optimiser<'b> {
        let mut graph = self.graph;
        graph.nodes.par_iter_mut().for_each(|node| {
            let position = node.position();
            if let Some(chosen) = &mut node.chosen {
                chosen.rank = context.rank_of(&position, chosen.cell);
            }
        });
        Optimiser { context, graph }
    }

    /// Looks for cheaper moves, from the opening on. Abandoned moves are often needed again, so they
    /// are dropped only once the graph has more than `max_nodes`. Fails as [`Optimiser::walk`] does.
    pub fn improve_all(&mut self, max_nodes: usize) -> Result<()> {
        for ply in self.context.plies() {
            self.improve(ply, RANKS)?;
            if self.graph.nodes.len() > max_nodes {
                self.graph.compact();
            }
        }
        Ok(())
    }

    /// What the table must answer to each query in use.
    pub fn answers(&self) -> Vec<Answer> {
        let used = Vec::from_iter(self.graph.in_use().map(|(_, node, chosen)| (node, chosen.rank)));
        used.par_iter().map(|&(node, rank)| self.context.answer(&node.position(), rank)).collect()
    }

    /// Gives each query of this ply the cheapest of its present move and the model's first `ranks`
    /// moves. Fails as [`Optimiser::walk`] does.
    pub fn improve(&mut self, ply: u32, ranks: usize) -> Result<()> {
        let of_ply = self.graph.in_use().filter(|(_, node, _)| node.ply() == ply);
        let queries: Vec<(QueryId, ChosenMove)> =
            of_ply.map(|(id, _, chosen)| (id, chosen)).collect();
        for batch in queries.chunks(BATCH) {
            let (owners, mut rollouts) = self.other_moves(batch, ranks);
            let context = self.context;
            self.play_out(&mut rollouts, |position| context.first_achieving(position))?;
            for (id, rollout) in owners.into_iter().zip(rollouts) {
                if rollout.budget.is_some() {
                    self.switch_if_cheaper(id, rollout.chosen);
                }
            }
        }
        Ok(())
    }

    /// A rollout for each alternative that achieves the goal and might cost less, and the query of
    /// each.
    fn other_moves(
        &mut self,
        queries: &[(QueryId, ChosenMove)],
        ranks: usize,
    ) -> (Vec<QueryId>, Vec<Rollout>) {
        let mut costly = Vec::new();
        for &(id, chosen) in queries {
            let cost = self.graph.release(chosen);
            self.graph.retain(chosen);
            if cost >= cost_of(1) {
                costly.push((id, chosen.cell, cost));
            }
        }
        let (context, nodes) = (self.context, &self.graph.nodes);
        let others = |&(id, present, cost): &(QueryId, Cell, Cost)| {
            let position = nodes[id as usize].position();
            let widening =
                if ranks > 1 { context.oracle.extra_ranks(cost / cost_of(1)) } else { 0 };
            let order = (0..).zip(context.ranked_moves(&position)).take(ranks + widening);
            let mut tried: Vec<_> =
                order.filter(|&(rank, cell)| cell != present && cost_of(rank) < cost).collect();
            if widening > 0 {
                let mut seen = FxHashSet::default();
                tried.retain(|&(_, cell)| seen.insert(context.key_after(&position, cell)));
            }
            let achieving = tried.into_par_iter().filter(move |&(_, cell)| {
                context.oracle.achieves(&context, &position, cell, NODES_PER_COST * cost)
            });
            achieving.map(move |(rank, cell)| {
                (id, cost, (cell, rank, context.queries_after(&position, cell)))
            })
        };
        let found: Vec<(QueryId, Cost, Expansion)> = costly.par_iter().flat_map(others).collect();
        let rollout = |(id, cost, (cell, rank, next)): (QueryId, Cost, Expansion)| {
            let chosen = self.graph.add_move(cell, rank, &next);
            (id, Rollout { chosen, budget: Some(cost - cost_of(rank)) })
        };
        found.into_iter().map(rollout).unzip()
    }

    /// Chooses moves, breadth first, for the unused queries that the rollouts reach. A query that
    /// several rollouts reach is charged to the first.
    fn play_out(
        &mut self,
        rollouts: &mut [Rollout],
        choose: impl Fn(&Position) -> (Cell, u8) + Sync,
    ) -> Result<()> {
        let (context, mut seen) = (self.context, FxHashSet::default());
        let mut follow =
            |graph: &QueryGraph, chosen, rollout: usize, queue: &mut Vec<(QueryId, usize)>| {
                let unused =
                    graph.queries(chosen).iter().filter(|&&id| graph.nodes[id as usize].uses == 0);
                queue.extend(unused.filter(|&&id| seen.insert(id)).map(|&id| (id, rollout)));
            };
        let mut queue = Vec::new();
        for (number, rollout) in rollouts.iter().enumerate() {
            follow(&self.graph, rollout.chosen, number, &mut queue);
        }
        let mut done = 0;
        while done < queue.len() {
            let mut batch = queue[done..queue.len().min(done + BATCH)].to_vec();
            done += batch.len();
            batch.retain(|&(_, rollout)| rollouts[rollout].budget.is_some());
            let answer = |&(id, _): &(QueryId, usize)| {
                let node = &self.graph.nodes[id as usize];
                node.chosen.is_none().then(|| {
                    let (cell, rank) = choose(&node.position());
                    (cell, rank, context.queries_after(&node.position(), cell))
                })
            };
            let answers: Vec<Option<Expansion>> =
                batch.par_iter().with_max_len(1).map(answer).collect();
            for (&(id, rollout), answer) in batch.iter().zip(answers) {
                let found = answer.map(|(cell, rank, next)| self.graph.add_move(cell, rank, &next));
                let node = &mut self.graph.nodes[id as usize];
                node.chosen = node.chosen.or(found);
                let chosen = node.chosen.expect("the query had a move, or has just been given one");
                let budget = &mut rollouts[rollout].budget;
                *budget = budget.and_then(|left| left.checked_sub(cost_of(chosen.rank)));
                follow(&self.graph, chosen, rollout, &mut queue);
            }
            context.options.advance(batch.len());
            self.check_limits()?;
        }
        Ok(())
    }

    fn switch_if_cheaper(&mut self, id: QueryId, other: ChosenMove) {
        let present = self.graph.nodes[id as usize].chosen.expect("a query in use has a move");
        let (saved, added) = (self.graph.release(present), self.graph.retain(other));
        if added < saved {
            self.graph.nodes[id as usize].chosen = Some(other);
        } else {
            self.graph.release(other);
            self.graph.retain(present);
        }
    }

    fn check_limits(&self) -> Result<()> {
        let game = self.context.solver.rules().to_string();
        if self.graph.nodes.len() > MAX_OUTCOME_POSITIONS {
            let limit = MAX_OUTCOME_POSITIONS;
            return Err(Error::StrategyTooLarge { game, limit, outcome_may_do: false });
        }
        // The graph's vectors and map are each held twice while they grow.
        let bytes = 2 * self.graph.bytes() as usize;
        keep_walk_to_limit(self.context.solver.rules(), bytes, self.context.options)?;
        need_memory(&format!("compiling {game}"), self.graph.bytes(), self.context.options)
    }
}
