//! What every stage of the compiler needs: the game, the goal, the current model, and an oracle
//! that says which moves achieve the goal.

use std::ops::Range;

use oxo_player::table::{
    CandidateMoves, Key, Model, Network, RankedMoves, ReducedPosition, Weights,
};
use oxo_player::{Cell, Cells, Game, Outcome, Position, Side};
use rustc_hash::FxHashSet;

use crate::pack::exceptions::Entry;
use crate::solve::search::solver::Solver;
use crate::support::options::Options;

/// A model with fewer rows of weights saves less than it costs.
pub(super) const MIN_ROWS: usize = 64;

/// A position in which the player queries the table, with its key. Where the rules decide the move,
/// there is no query.
pub(super) type TableQuery = (Key, Position);

/// The keys of the queries that an earlier stage has answered well enough for this stage's goal.
pub(super) type Settled = FxHashSet<Key>;

/// The rank of the move that the table plays for a query.
#[derive(Clone, Copy, bincode::Encode, bincode::Decode)]
pub(super) struct Answer {
    pub key: Key,
    pub rank: u8,
    is_last: bool,
}

impl From<Answer> for Entry {
    fn from(Answer { key, rank, is_last }: Answer) -> Entry {
        Entry::of_rank(key, rank, is_last)
    }
}

/// Finds moves that achieve the goal, and rates moves for training. It also holds the settings that
/// depend on what its searches cost.
pub(super) trait GoalOracle: Sync {
    /// Whether the goal is proved to be forced after this move. The oracle may give up after `nodes`.
    fn achieves(&self, context: &Context<'_>, position: &Position, cell: Cell, nodes: u64) -> bool;

    /// A move that achieves the goal, as early in the model's order as can be found, and its rank.
    /// Panics if the goal can't be forced.
    fn first_achieving(&self, context: &Context<'_>, position: &Position) -> (Cell, u8);

    /// The move to play in a sample game. Panics if the goal can't be forced.
    fn sample_move(&self, context: &Context<'_>, position: &Position) -> Cell {
        self.first_achieving(context, position).0
    }

    /// The factor by which the number of sampled positions may grow with each move.
    fn sample_growth(&self) -> usize;

    /// How many of this many positions, counted from the opening, are left out of training.
    fn unlabelled(&self, positions: usize) -> usize;

    /// The moves that the model must learn to compare with the one played.
    fn competing_moves(&self, candidates: CandidateMoves, played: Cell) -> Cells;

    /// A move's training reward: 0 if it is not known to achieve the goal, and more the sooner it wins.
    fn reward(&self, context: &Context<'_>, position: &Position, cell: Cell) -> f32;

    /// How many more moves to try in a position whose move costs as much as this many corrections,
    /// which is at least 1.
    fn extra_ranks(&self, corrections: u64) -> usize;
}

/// The reward for a win that takes this many moves longer, and so passes through more positions.
pub(super) fn discount(moves: usize) -> f32 {
    (0..moves).fold(1.0, |reward, _| reward * 0.6)
}

#[derive(Clone, Copy)]
pub(super) struct Context<'a> {
    pub solver: &'a Solver,
    pub oracle: &'a dyn GoalOracle,
    pub side: Side,
    /// What the side must achieve from each of the starts.
    pub goal: Outcome,
    pub starts: &'a [Position],
    pub settled: &'a Settled,
    pub model: Model<'a>,
    pub options: &'a Options,
}

impl<'a> Context<'a> {
    pub fn with_rows(self, rows: &'a [Weights]) -> Context<'a> {
        let network = Network { rows, ..self.model.network };
        Context { model: Model { network, ..self.model }, ..self }
    }

    pub fn game(&self) -> &Game<'_> {
        self.solver.rules().game()
    }

    pub fn plies(&self) -> Range<u32> {
        0..self.game().cells().len() as u32
    }

    /// How many rows of weights suit a table of this many queries.
    pub fn rows_for(&self, queries: usize) -> usize {
        let rows = queries.isqrt().min(self.model.network.encoder.input_count());
        if rows < MIN_ROWS { 0 } else { rows }
    }

    pub fn key(&self, position: &Position) -> Key {
        ReducedPosition::of(self.game(), position).key(&self.model.traversal, position).0
    }

    pub fn answer(&self, position: &Position, rank: u8) -> Answer {
        let is_last =
            usize::from(rank) + 1 == CandidateMoves::of(self.game(), position).moves.len();
        Answer { key: self.key(position), rank, is_last }
    }

    /// The moves that the table chooses among, in the model's order.
    pub fn ranked_moves<'c>(&'c self, position: &'c Position) -> RankedMoves<'c> {
        self.model.rank(self.game(), position, CandidateMoves::of(self.game(), position))
    }

    pub fn rank_of(&self, position: &Position, cell: Cell) -> u8 {
        self.ranked_moves(position).take_while(|&other| other != cell).count() as u8
    }

    /// The key of the position after a candidate move. Symmetric moves give the same key.
    pub fn key_after(&self, position: &Position, cell: Cell) -> Key {
        self.key(&self.game().play(position, cell).expect("a candidate move is legal"))
    }

    /// See [`GoalOracle::first_achieving`].
    pub fn first_achieving(&self, position: &Position) -> (Cell, u8) {
        self.oracle.first_achieving(self, position)
    }

    /// The queries that can come first from the starts.
    pub fn first_queries(&self) -> Vec<TableQuery> {
        let own_turns = |start: &Position| match start.turn() == self.side {
            true => vec![*start],
            false => self.replies(start).collect(),
        };
        self.queries_among(self.starts.iter().flat_map(own_turns).collect())
    }

    /// The queries that can come next after this move.
    pub fn queries_after(&self, position: &Position, cell: Cell) -> Vec<TableQuery> {
        let next = self.game().play(position, cell).expect("a candidate move is legal");
        self.queries_among(self.replies(&next).collect())
    }

    /// The first queries from these positions, playing on through the moves that the rules decide.
    fn queries_among(&self, mut pending: Vec<Position>) -> Vec<TableQuery> {
        let (game, mut queries, mut forced) = (self.game(), Vec::new(), FxHashSet::default());
        while let Some(position) = pending.pop() {
            let moves = CandidateMoves::of(game, &position).moves;
            if moves.len() > 1 {
                let reduced = ReducedPosition::of(game, &position);
                if self.goal == Outcome::Win || reduced.can_lose() {
                    let (key, _) = reduced.key(&self.model.traversal, &position);
                    queries.extend((!self.settled.contains(&key)).then_some((key, position)));
                }
            } else if forced.insert(position) {
                let played = game.successors_among(&position, moves);
                played.for_each(|(_, next)| pending.extend(self.replies(&next)));
            }
        }
        queries
    }

    /// The positions after the opponent's replies, except those in which the table's side can win
    /// at once.
    fn replies(&self, position: &Position) -> impl Iterator<Item = Position> {
        let urgent = self.game().urgent_moves(position);
        let moves = if urgent.is_empty() { self.game().cells() } else { urgent };
        let replies = self.game().successors_among(position, moves).map(|(_, reply)| reply);
        replies.filter(|reply| self.game().wins(reply).is_empty())
    }
}
