//! Answers that may stop short: of the distance, or on time.

use oxo_player::rules::Move;
use oxo_player::{Cell, Cells, Outcome, Position, Scope};
use rustc_hash::FxHashSet;

use super::source::{Answer, Source, after, most_urgent, whole_moves};
use crate::rules::notation::Parsed;
use crate::solve::budget::{Budget, Limit};
use crate::solve::finding::Finding;
use crate::solve::search::solver::Solver;
use crate::solve::verdict::Verdict;
use crate::support::error::Result;
use crate::support::options::Options;

/// How far to go for an answer.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Effort {
    /// Who wins is enough.
    pub outcome_only: bool,
    /// For each position.
    pub limit: Option<Limit>,
}

/// What is known of a position.
#[derive(Default)]
pub struct Study {
    /// Its value, unless a table of moves was asked. If that is proved, so is all the rest.
    pub finding: Option<Finding>,
    /// One best move or, if nothing is proved, the likeliest. A finished game has none.
    pub chosen: Option<Move>,
    /// Every best move, where they were asked for and are proved.
    pub best: Vec<Move>,
    /// What each move is worth to the side that plays it, where that was asked for.
    pub values: Vec<(Move, Finding)>,
}

impl Source {
    /// Opens a table or a game. Under a limit it searches nothing yet, so that the limit bounds all
    /// the work, and is to be asked from one thread at a time.
    pub fn open_for(name: &str, effort: Effort, options: &Options) -> Result<Source> {
        if effort.limit.is_some() {
            Source::open_idle(name, options)
        } else {
            Source::open(name, options)
        }
    }

    /// A position's own value and one move, which is quicker than [`Source::study`].
    pub fn glance(&self, position: Position, effort: Effort) -> Result<Study> {
        self.glance_within(position, effort, &Budget::new(effort.limit))
    }

    fn glance_within(&self, position: Position, effort: Effort, budget: &Budget) -> Result<Study> {
        let Some(solver) = self.solver_for(&position, effort) else {
            return Ok(Study::of(self.brief_answer(position)?));
        };
        let found = solver.find(&position, effort.outcome_only, &budget.part(0.9));
        let is_proved = std::cell::Cell::new(true);
        let step = |here: &Position, _| {
            let chosen = solver.choose(here, found, budget);
            is_proved.set(is_proved.get() && chosen.is_some_and(|(_, is_proved)| is_proved));
            Ok(Cells::from_iter(chosen.map(|(cell, _)| cell)))
        };
        let chosen = whole_moves(solver.rules().game(), &position, step)?.first().copied();
        let (at_least, at_most) = found.bounds();
        let finding = if is_proved.get() { found } else { Finding::Open { at_least, at_most } };
        Ok(Study { finding: Some(finding), chosen, ..Study::default() })
    }

    /// A position's value and each of its moves'. `steps` lead to it, where they are known.
    pub fn study(
        &self,
        position: Position,
        steps: Option<&[Cell]>,
        effort: Effort,
    ) -> Result<Study> {
        if let Some(solver) = self.solver_for(&position, effort) {
            return Ok(study_within(solver, &position, effort, &Budget::new(effort.limit)));
        }
        if !self.has_values() || self.rules().game().finished_value(&position).is_some() {
            return Ok(Study::of(self.answer(position, steps)?));
        }
        let values = self.move_values(&position)?.into_iter();
        let values: Vec<_> = values.map(|(each, value)| (each, Finding::Proved(value))).collect();
        let mut study = Study::from_values(values, None);
        // A table without distances has one for a move that ends the game, and can't rank by that.
        if !self.is_exact() {
            let own = self.value(&position)?;
            let agreeing = study.values.iter().filter(|value| value.1.bounds().0 == own.outcome());
            (study.finding, study.best) =
                (Some(Finding::Proved(own)), agreeing.map(|value| value.0).collect());
        }
        study.chosen = most_urgent(self.rules(), &position, &study.best);
        if effort.outcome_only {
            let bare = |(each, value): (Move, Finding)| {
                (each, Finding::Proved(Verdict::new(value.bounds().0, None)))
            };
            let values = study.values.into_iter().map(bare).collect();
            study = Study { chosen: study.chosen, ..Study::from_values(values, None) };
        }
        Ok(study)
    }

    /// Best play from a position that has been studied, to the end or to a repetition. It stops short
    /// of a move that is not proved, or that a one-sided table does not have. All of it shares one limit.
    pub fn line(&self, from: &Parsed, study: &Study, effort: Effort) -> Result<Vec<Move>> {
        let (game, budget) = (self.rules().game(), Budget::new(effort.limit));
        let proved = |study: &Study| {
            study.chosen.filter(|_| study.finding.is_none_or(|value| value.verdict().is_some()))
        };
        let (mut position, mut next) = (from.position, proved(study));
        let (mut line, mut seen) = (Vec::new(), FxHashSet::from_iter([position]));
        while let Some(each) = next {
            line.push(each);
            position = after(game, &position, each);
            if !seen.insert(position) || self.scope() != Scope::Any {
                break;
            }
            next = proved(&self.glance_within(position, effort, &budget)?);
        }
        Ok(line)
    }

    /// The solver, if it is to stop short. A finished game's value is always exact.
    fn solver_for(&self, position: &Position, effort: Effort) -> Option<&Solver> {
        let Source::Solver(solver) = self else { return None };
        let is_over = solver.rules().game().finished_value(position).is_some();
        (effort != Effort::default() && !is_over).then_some(solver)
    }
}

/// [`Source::study`] for an unfinished position, with a budget in place of the effort's limit.
pub(crate) fn study_within(
    solver: &Solver,
    position: &Position,
    effort: Effort,
    budget: &Budget,
) -> Study {
    let game = solver.rules().game();
    // Without a limit, the moves will tell.
    let own = effort.limit.map(|_| solver.find(position, true, &budget.part(0.4)));
    let unknown = Finding::Open { at_least: Outcome::Loss, at_most: Outcome::Win };
    let mut values: Vec<_> = game.moves(position).map(|(each, _)| (each, unknown)).collect();
    // What the quick moves leave of their shares goes to the others, in a second pass.
    for _ in 0..2 {
        let mut open = values.iter().filter(|value| value.1.verdict().is_none()).count();
        for ((_, value), (_, next)) in values.iter_mut().zip(game.moves(position)) {
            if value.verdict().is_none() {
                *value = solver
                    .find(&next, effort.outcome_only, &budget.part(1.0 / open as f64))
                    .before_move();
                open -= 1;
            }
        }
    }
    let mut study = Study::from_values(values, own);
    // Among equals, the quickest is likeliest to come first.
    let order = solver.promising_moves(position);
    let place = |each: &Move| order.iter().position(|&cell| cell == each.from.unwrap_or(each.to));
    let merit = |value: &Finding| {
        (value.bounds(), value.verdict().filter(|_| !study.best.is_empty()).map(Verdict::merit))
    };
    let best = study
        .values
        .iter()
        .min_by_key(|(each, value)| (std::cmp::Reverse(merit(value)), place(each)));
    study.chosen = best.map(|&(each, _)| each);
    study
}

impl Study {
    fn of(Answer { best_move, analysis, .. }: Answer) -> Study {
        let (verdict, best) = analysis.unzip();
        let (finding, best) = (verdict.map(Finding::Proved), best.unwrap_or_default());
        Study { finding, chosen: best_move, best, values: Vec::new() }
    }

    /// `own` is what was found of the position itself.
    fn from_values(values: Vec<(Move, Finding)>, own: Option<Finding>) -> Study {
        let verdicts = || values.iter().map(|value| value.1.verdict());
        let greatest = verdicts().flatten().max_by_key(|verdict| verdict.merit());
        let proved = greatest.filter(|_| verdicts().all(|verdict| verdict.is_some()));
        let bounds = || values.iter().map(|value| value.1.bounds());
        let (least, most) = own.map_or((Outcome::Loss, Outcome::Win), Finding::bounds);
        let at_least = bounds().map(|bounds| bounds.0).fold(least, Outcome::max);
        let at_most = bounds().map(|bounds| bounds.1).fold(Outcome::Loss, Outcome::max).min(most);
        let best = values.iter().filter(|value| proved.is_some() && value.1.verdict() == proved);
        Study {
            finding: Some(proved.map_or(Finding::Open { at_least, at_most }, Finding::Proved)),
            chosen: None,
            best: best.map(|value| value.0).collect(),
            values,
        }
    }
}
