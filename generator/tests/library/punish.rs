//! Tables that punish the opponent's first mistake.

use std::collections::HashSet;

use oxo_generator::pack::compile::modelled_table;
use oxo_generator::{Check, Error, Options, Rules, Solver, TableFile, verify};
use oxo_player::{Guarantee, Outcome, Position, Round, Side, Status};

use crate::verifier::{failure, resealed};
use crate::{falling, open, rules};

fn modelled(rules: &Rules, side: Side, guarantee: Guarantee) -> TableFile {
    open(modelled_table(rules, side, guarantee, &Options::default()).unwrap())
}

/// Plays every game through a `Round`, as users do, and counts the mistakes that were punished.
struct Referee<'a> {
    solver: &'a Solver,
    side: Side,
    seen: HashSet<(Position, Outcome, bool)>,
    mistakes: usize,
}

impl Referee<'_> {
    fn play(&mut self, round: Round<'_>, mut goal: Outcome, mut has_erred: bool) {
        let position = *round.position();
        if !has_erred && position.turn() == self.side {
            let outcome = self.solver.value(&position).outcome();
            (has_erred, goal) = (outcome > goal, goal.max(outcome));
            self.mistakes += usize::from(has_erred);
        }
        let moves = match round.status() {
            _ if !self.seen.insert((position, goal, has_erred)) => return,
            Status::Turn(side) if side == self.side => round.best_moves().unwrap(),
            Status::Turn(_) => round.game().legal_moves(&position),
            Status::Drawn => return assert!(goal <= Outcome::Draw),
            Status::Won(side) => return assert!(side == self.side || goal == Outcome::Loss),
        };
        for cell in moves {
            let mut next = round;
            next.play(cell).unwrap();
            self.play(next, goal, has_erred);
        }
    }
}

#[test]
fn every_first_mistake_is_punished_whether_the_side_draws_or_loses() {
    let three =
        Rules::from_toml("line = 3\ngravity = true\nboard = '..../..../..../....'", "three");
    for (rules, side, start) in [
        (three.unwrap(), Side::O, Outcome::Loss),
        (rules("4,3,3"), Side::O, Outcome::Loss),
        (rules("3,3,3"), Side::X, Outcome::Draw),
        (falling(4, 4), Side::O, Outcome::Draw),
    ] {
        let (file, solver) =
            (modelled(&rules, side, Guarantee::Punish), Solver::new(&rules, &Options::default()));
        assert_eq!(
            (file.guarantee(side), failure(&file, Check::Solver)),
            (Some(Guarantee::Punish), None)
        );
        let mut referee =
            Referee { solver: &solver.unwrap(), side, seen: HashSet::new(), mistakes: 0 };
        referee.play(Round::against(file.in_place().unwrap(), side.other()), start, false);
        assert!(referee.mistakes > 10, "{rules}");
    }
}

#[test]
fn a_table_that_only_claims_to_punish_is_found() {
    for (rules, side, layout, cause) in [
        (rules("4,3,3"), Side::O, 9, "for O, but O has"),
        (falling(5, 4), Side::X, 8, "the table claims a win for X, but X has not won here"),
    ] {
        let honest = modelled(&rules, side, Guarantee::Outcome);
        assert_eq!(failure(&honest, Check::Solver), None);
        let wrong = resealed(&honest.bytes().unwrap(), |content| content[0] = layout);
        for check in [Check::Solver, Check::Plain(None)] {
            let found = failure(&wrong, check).unwrap();
            assert!(found.cause.contains(cause), "{found:?}");
        }
        let refusal = verify(&wrong, Check::NoSolver, &Options::default());
        assert!(matches!(refusal, Err(Error::PunishNeedsSolver(_))));
    }
}

#[test]
fn a_side_that_wins_has_nothing_to_punish() {
    let [punish, outcome] = [Guarantee::Punish, Guarantee::Outcome]
        .map(|each| modelled(&rules("4,3,3"), Side::X, each));
    assert_eq!(punish.bytes().unwrap(), outcome.bytes().unwrap());
}
