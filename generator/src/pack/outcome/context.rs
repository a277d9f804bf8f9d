//! What the compiler asks about one position: of the rules, of the model and of the solver.

use oxo_player::table::{
    CandidateMoves, Key, Model, Network, RankedMoves, ReducedPosition, Weights,
};
use oxo_player::{Cell, Game, Outcome, Position, Side, Value};
use rustc_hash::FxHashSet;

use super::oracle::Attack;
use crate::solve::search::solver::Solver;
use crate::support::options::Options;

/// A position in which the player asks the table, with its key.
pub(super) type TableQuery = (Key, Position);

#[derive(Clone, Copy)]
pub(super) struct Context<'a> {
    pub solver: &'a Solver,
    /// It stands in for the solver, if the model puts forcing moves first.
    pub attack: Option<&'a Attack>,
    pub side: Side,
    /// What the side can force from the start.
    pub goal: Outcome,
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

    /// The moves that the table chooses among, in the model's order.
    pub fn choices<'c>(&'c self, position: &'c Position) -> RankedMoves<'c> {
        self.model.choices(self.game(), position, CandidateMoves::of(self.game(), position))
    }

    pub fn rank_of(&self, position: &Position, cell: Cell) -> u8 {
        self.choices(position).take_while(|&other| other != cell).count() as u8
    }

    /// The same for moves that a symmetry relates.
    pub fn key_after(&self, position: &Position, cell: Cell) -> Key {
        let next = self.game().play(position, cell).expect("it is on the shortlist");
        ReducedPosition::of(self.game(), &next).key(&self.model.traversal, &next).0
    }

    /// Whether the goal can still be forced after this move. An attack gives up after so many nodes.
    pub fn achieves(&self, position: &Position, cell: Cell, nodes: u64) -> bool {
        let least = if self.goal == Outcome::Win { self.solver.slowest_win() } else { Value::Draw };
        match self.attack {
            Some(attack) => attack.proves(position, cell, nodes),
            None => self.solver.keeps(position, least, cell),
        }
    }

    /// The model's first move that is known to achieve the goal, and its rank.
    pub fn first_achieving(&self, position: &Position) -> (Cell, u8) {
        let list = CandidateMoves::of(self.game(), position);
        let mut order = self.model.choices(self.game(), position, list).zip(0..);
        let found = match self.attack {
            Some(attack) => {
                let mut forcing = order.take(list.forcing.len());
                forcing.find(|&(cell, _)| attack.threats_to_win(position, cell).is_some()).or_else(
                    || {
                        let cell = attack.winning_move(position);
                        Some((cell, self.rank_of(position, cell)))
                    },
                )
            }
            None => order.find(|&(cell, rank)| {
                usize::from(rank) + 1 == list.moves.len() || self.achieves(position, cell, 0)
            }),
        };
        found.expect("there are several moves")
    }

    /// The first questions of any game. A side that loses has none, as any move achieves that.
    pub fn first_questions(&self) -> Vec<TableQuery> {
        match (self.goal, self.side) {
            (Outcome::Loss, _) => Vec::new(),
            (_, Side::X) => self.questions_among(vec![Position::START]),
            (_, Side::O) => self.questions_among(self.replies(&Position::START).collect()),
        }
    }

    /// The questions that can come next after this move.
    pub fn questions_after(&self, position: &Position, cell: Cell) -> Vec<TableQuery> {
        let next = self.game().play(position, cell).expect("it is on the shortlist");
        self.questions_among(self.replies(&next).collect())
    }

    /// Plays on through the moves that the rules decide.
    fn questions_among(&self, mut pending: Vec<Position>) -> Vec<TableQuery> {
        let (game, mut questions, mut forced) = (self.game(), Vec::new(), FxHashSet::default());
        while let Some(position) = pending.pop() {
            let moves = CandidateMoves::of(game, &position).moves;
            if moves.len() > 1 {
                let outlook = ReducedPosition::of(game, &position);
                if self.goal == Outcome::Win || outlook.can_lose() {
                    questions.push((outlook.key(&self.model.traversal, &position).0, position));
                }
            } else if forced.insert(position) {
                let played = game.successors_among(&position, moves);
                played.for_each(|(_, next)| pending.extend(self.replies(&next)));
            }
        }
        questions
    }

    /// Where the other side's moves lead, unless that is to a win at once.
    fn replies(&self, position: &Position) -> impl Iterator<Item = Position> {
        let urgent = self.game().urgent_moves(position);
        let moves = if urgent.is_empty() { self.game().cells() } else { urgent };
        let replies = self.game().successors_among(position, moves).map(|(_, reply)| reply);
        replies.filter(|reply| self.game().wins(reply).is_empty())
    }
}
