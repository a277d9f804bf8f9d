//! Grows the graph, and makes it cheaper: a question's other moves are each played out, for as long
//! as they cost less than what depends on its present move alone.

use oxo_player::{Cell, Position};
use rayon::prelude::*;
use rustc_hash::FxHashSet;

use super::context::{Context, TableQuery};
use super::graph::{ChosenMove, Cost, QueryGraph, QueryId, cost_of};
use crate::rules::size::keep_walk_to_limit;
use crate::support::error::{Error, Result};
use crate::support::limits::MAX_OUTCOME_POSITIONS;
use crate::support::resources::need_memory;

/// So many questions are answered side by side, or have their other moves tried.
const BATCH: usize = 2048;

/// A proof that takes longer, for what it might save, seldom makes a smaller table.
const NODES_A_COST: u64 = 2;

/// A move, its rank, and what it leads to.
type Expansion = (Cell, u8, Vec<TableQuery>);

/// A branch that is being played out.
struct Rollout {
    branch: ChosenMove,
    /// What it may still cost, or `None` once it is given up.
    budget: Option<Cost>,
}

pub(super) struct Optimiser<'a> {
    pub guide: Context<'a>,
    pub graph: QueryGraph,
}

impl<'a> Optimiser<'a> {
    /// Plays against every reply. `choose` gives a move that achieves the goal, and its rank.
    pub fn walk(
        guide: Context<'a>,
        choose: impl Fn(&Position) -> (Cell, u8) + Sync,
    ) -> Result<Self> {
        let mut scout = Optimiser { guide, graph: QueryGraph::default() };
        let start = scout.graph.branch(Cell(0), 0, &guide.first_questions());
        scout.play_out(&mut [Rollout { branch: start, budget: Some(Cost::MAX) }], choose)?;
        scout.graph.retain(start);
        Ok(scout)
    }

    /// Keeps the moves, under another model.
    pub fn guided_by<'b>(self, guide: Context<'b>) -> Optimiser<'b> {
        let mut graph = self.graph;
        graph.nodes.par_iter_mut().for_each(|node| {
            let position = node.position();
            if let Some(branch) = &mut node.branch {
                branch.rank = guide.rank_of(&position, branch.cell);
            }
        });
        Optimiser { guide, graph }
    }

    /// Gives each question of this ply the cheapest of the model's first `ranks` moves, or its own.
    pub fn improve(&mut self, ply: u32, ranks: usize) -> Result<()> {
        let of_ply = self.graph.in_use().filter(|(_, node, _)| node.ply() == ply);
        let questions: Vec<(QueryId, ChosenMove)> =
            of_ply.map(|(id, _, branch)| (id, branch)).collect();
        for batch in questions.chunks(BATCH) {
            let (owners, mut trials) = self.other_moves(batch, ranks);
            let guide = self.guide;
            self.play_out(&mut trials, |position| guide.first_achieving(position))?;
            for (id, trial) in owners.into_iter().zip(trials) {
                if trial.budget.is_some() {
                    self.switch_if_cheaper(id, trial.branch);
                }
            }
        }
        Ok(())
    }

    /// A trial for each move that achieves the goal and might cost less, and whose question it is.
    fn other_moves(
        &mut self,
        questions: &[(QueryId, ChosenMove)],
        ranks: usize,
    ) -> (Vec<QueryId>, Vec<Rollout>) {
        let mut dear = Vec::new();
        for &(id, branch) in questions {
            let cost = self.graph.release(branch);
            self.graph.retain(branch);
            if cost >= cost_of(1) {
                dear.push((id, branch.cell, cost));
            }
        }
        let (guide, nodes) = (self.guide, &self.graph.nodes);
        let others = |&(id, present, cost): &(QueryId, Cell, Cost)| {
            let position = nodes[id as usize].position();
            // Where there are many moves, the more there is to save, the more are tried.
            let widening =
                if ranks > 1 && guide.attack.is_some() { (cost / cost_of(1)).ilog2() } else { 0 };
            let order = (0..).zip(guide.choices(&position)).take(ranks + widening as usize);
            let mut tried: Vec<_> =
                order.filter(|&(rank, cell)| cell != present && cost_of(rank) < cost).collect();
            if widening > 0 {
                let mut seen = FxHashSet::default();
                tried.retain(|&(_, cell)| seen.insert(guide.key_after(&position, cell)));
            }
            let achieving = tried
                .into_par_iter()
                .filter(move |&(_, cell)| guide.achieves(&position, cell, NODES_A_COST * cost));
            achieving.map(move |(rank, cell)| {
                (id, cost, (cell, rank, guide.questions_after(&position, cell)))
            })
        };
        let found: Vec<(QueryId, Cost, Expansion)> = dear.par_iter().flat_map(others).collect();
        let trial = |(id, cost, (cell, rank, next)): (QueryId, Cost, Expansion)| {
            let branch = self.graph.branch(cell, rank, &next);
            (id, Rollout { branch, budget: Some(cost - cost_of(rank)) })
        };
        found.into_iter().map(trial).unzip()
    }

    /// Answers the unused questions that the trials lead to, branching first. One that several reach
    /// is charged to the first.
    fn play_out(
        &mut self,
        trials: &mut [Rollout],
        choose: impl Fn(&Position) -> (Cell, u8) + Sync,
    ) -> Result<()> {
        let (guide, mut seen) = (self.guide, FxHashSet::default());
        let mut follow = |graph: &QueryGraph,
                          branch,
                          trial: usize,
                          queue: &mut Vec<(QueryId, usize)>| {
            let unused =
                graph.questions(branch).iter().filter(|&&id| graph.nodes[id as usize].uses == 0);
            queue.extend(unused.filter(|&&id| seen.insert(id)).map(|&id| (id, trial)));
        };
        let mut queue = Vec::new();
        for (number, trial) in trials.iter().enumerate() {
            follow(&self.graph, trial.branch, number, &mut queue);
        }
        let mut done = 0;
        while done < queue.len() {
            let mut batch = queue[done..queue.len().min(done + BATCH)].to_vec();
            done += batch.len();
            batch.retain(|&(_, trial)| trials[trial].budget.is_some());
            let answer = |&(id, _): &(QueryId, usize)| {
                let node = &self.graph.nodes[id as usize];
                node.branch.is_none().then(|| {
                    let (cell, rank) = choose(&node.position());
                    (cell, rank, guide.questions_after(&node.position(), cell))
                })
            };
            let answers: Vec<Option<Expansion>> =
                batch.par_iter().with_max_len(1).map(answer).collect();
            for (&(id, trial), answer) in batch.iter().zip(answers) {
                let found = answer.map(|(cell, rank, next)| self.graph.branch(cell, rank, &next));
                let node = &mut self.graph.nodes[id as usize];
                node.branch = node.branch.or(found);
                let branch = node.branch.expect("it was known, or is answered now");
                let budget = &mut trials[trial].budget;
                *budget = budget.and_then(|left| left.checked_sub(cost_of(branch.rank)));
                follow(&self.graph, branch, trial, &mut queue);
            }
            guide.options.advance(batch.len());
            self.check_limits()?;
        }
        Ok(())
    }

    fn switch_if_cheaper(&mut self, id: QueryId, other: ChosenMove) {
        let present = self.graph.nodes[id as usize].branch.expect("it is in use");
        let (saved, added) = (self.graph.release(present), self.graph.retain(other));
        if added < saved {
            self.graph.nodes[id as usize].branch = Some(other);
        } else {
            self.graph.release(other);
            self.graph.retain(present);
        }
    }

    fn check_limits(&self) -> Result<()> {
        let game = self.guide.solver.rules().to_string();
        if self.graph.nodes.len() > MAX_OUTCOME_POSITIONS {
            let limit = MAX_OUTCOME_POSITIONS;
            return Err(Error::StrategyTooLarge { game, limit, outcome_may_do: false });
        }
        // Its lists and its map are each held twice while they grow.
        let bytes = 2 * self.graph.bytes() as usize;
        keep_walk_to_limit(self.guide.solver.rules(), bytes, self.guide.options)?;
        need_memory(&format!("compiling {game}"), self.graph.bytes(), self.guide.options)
    }
}
