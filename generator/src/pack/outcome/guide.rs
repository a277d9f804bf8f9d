//! What the compiler asks about one position: of the rules, of the model and of the solver.

use oxo_player::table::{Key, Model, Outlook, Ranking, Weights, shortlist};
use oxo_player::{Cell, Game, Outcome, Position, Side, Value};
use rustc_hash::FxHashSet;

use crate::solve::search::solver::Solver;
use crate::support::options::Options;

/// Longer than any game.
const EVER: u16 = 65;

/// A position in which the player asks the table, with its key.
pub(super) type Question = (Key, Position);

#[derive(Clone, Copy)]
pub(super) struct Guide<'a> {
    pub solver: &'a Solver,
    pub side: Side,
    /// What the side can force from the start.
    pub goal: Outcome,
    pub model: Model<'a>,
    pub options: &'a Options,
}

impl<'a> Guide<'a> {
    pub fn with_rows(self, rows: &'a [Weights]) -> Guide<'a> {
        Guide { model: Model { rows, ..self.model }, ..self }
    }

    pub fn game(&self) -> &Game<'_> {
        self.solver.rules().game()
    }

    pub fn ranking(&self, position: &Position) -> Ranking {
        self.model.rank(self.game(), position, shortlist(self.game(), position))
    }

    /// The moves that the table chooses among, in the model's order.
    pub fn order(&self, position: &Position) -> Vec<Cell> {
        self.ranking(position).moves().collect()
    }

    /// The same moves, those on the most lines first. They tend to be good, and are soon proven so.
    pub fn order_by_lines(&self, position: &Position) -> Vec<Cell> {
        let mut order = self.order(position);
        order.sort_by_cached_key(|&cell| {
            self.game().lines().filter(|line| !line.contains(cell)).count()
        });
        order
    }

    /// Whether the goal can still be forced after this move.
    pub fn achieves(&self, position: &Position, cell: Cell) -> bool {
        let least = if self.goal == Outcome::Win { Value::Win(EVER) } else { Value::Draw };
        self.solver.keeps(position, least, cell)
    }

    /// The rank of the first of these moves that achieves the goal. One of them does.
    pub fn first_achieving(&self, position: &Position, order: &[Cell]) -> usize {
        let last = order.len() - 1;
        order[..last].iter().position(|&cell| self.achieves(position, cell)).unwrap_or(last)
    }

    /// The first questions of any game. A side that loses has none, as any move achieves that.
    pub fn first_questions(&self) -> Vec<Question> {
        match (self.goal, self.side) {
            (Outcome::Loss, _) => Vec::new(),
            (_, Side::X) => self.questions_among(vec![Position::START]),
            (_, Side::O) => self.questions_among(self.replies(&Position::START).collect()),
        }
    }

    /// The questions that can come next after this move.
    pub fn questions_after(&self, position: &Position, cell: Cell) -> Vec<Question> {
        let next = self.game().play(position, cell).expect("it is on the shortlist");
        self.questions_among(self.replies(&next).collect())
    }

    /// Plays on through the moves that the rules decide.
    fn questions_among(&self, mut pending: Vec<Position>) -> Vec<Question> {
        let (game, mut questions, mut forced) = (self.game(), Vec::new(), FxHashSet::default());
        while let Some(position) = pending.pop() {
            let moves = shortlist(game, &position);
            if moves.len() > 1 {
                let outlook = Outlook::of(game, &position);
                if self.goal == Outcome::Win || outlook.can_lose() {
                    questions.push((outlook.key(game, &position).0, position));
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
        let replies = self.game().successors(position).map(|(_, reply)| reply);
        replies.filter(|reply| self.game().wins(reply).is_empty())
    }
}
