//! The oracle for games with gravity, and for draws: the live solver proves or refutes each move.

use oxo_player::table::CandidateMoves;
use oxo_player::{Cell, Cells, Outcome, Position, Value};

use super::context::{Context, GoalOracle, discount};

/// Training tells a win from a slower one only up to this many plies. Deeper searches take too long.
const QUICK_PLIES: u16 = 15;

pub(super) struct ExactOracle;

impl GoalOracle for ExactOracle {
    fn achieves(&self, context: &Context<'_>, position: &Position, cell: Cell, _: u64) -> bool {
        let Context { solver, goal, .. } = *context;
        let least = if goal == Outcome::Win { solver.slowest_win() } else { Value::Draw };
        solver.keeps(position, least, cell)
    }

    fn first_achieving(&self, context: &Context<'_>, position: &Position) -> (Cell, u8) {
        let list = CandidateMoves::of(context.game(), position);
        let mut ranked = context.model.rank(context.game(), position, list).zip(0..);
        // If every other move fails, the last needs no search.
        let found = ranked.find(|&(cell, rank)| {
            usize::from(rank) + 1 == list.moves.len() || self.achieves(context, position, cell, 0)
        });
        found.expect("there are several moves")
    }

    /// Until there is a model, the solver's own move order finds a good move sooner.
    fn sample_move(&self, context: &Context<'_>, position: &Position) -> Cell {
        if !context.model.network.rows.is_empty() {
            return self.first_achieving(context, position).0;
        }
        let mut moves = context.solver.promising_moves(position).into_iter();
        let found = moves.find(|&cell| self.achieves(context, position, cell, 0));
        found.expect("the goal can be forced")
    }

    fn sample_growth(&self) -> usize {
        2
    }

    /// The opening positions take the solver longest, and are too few to teach the model much.
    fn unlabelled(&self, positions: usize) -> usize {
        positions / 200
    }

    fn competing_moves(&self, candidates: CandidateMoves, _: Cell) -> Cells {
        candidates.moves
    }

    fn reward(&self, context: &Context<'_>, position: &Position, cell: Cell) -> f32 {
        if !self.achieves(context, position, cell, 0) {
            return 0.0;
        }
        // The rules play any win in under five plies, so the model never sees one.
        let is_slower = |&plies: &u16| !context.solver.keeps(position, Value::Win(plies), cell);
        discount((5..=QUICK_PLIES).step_by(2).take_while(is_slower).count())
    }

    fn extra_ranks(&self, _: u64) -> usize {
        0
    }
}
