//! The check that needs no solver: a table that plays one side against every reply must do at least as
//! well as the value that it claims for the starting position.

use oxo_player::{Outcome, Side, Status};

use crate::solve::verdict::Verdict;

#[derive(Clone, Copy)]
pub(super) struct GuaranteeCheck {
    pub side: Side,
    outcome: Outcome,
    /// The ply by which the side wins, or before which it does not lose.
    plies: Option<usize>,
}

impl GuaranteeCheck {
    pub fn new(side: Side, start: Verdict) -> GuaranteeCheck {
        let plies = start.plies().map(usize::from);
        GuaranteeCheck { side, outcome: start.outcome().for_side(side), plies }
    }

    /// The check that the side achieves this outcome, however slowly.
    pub fn of_outcome(side: Side, outcome: Outcome) -> GuaranteeCheck {
        GuaranteeCheck { side, outcome, plies: None }
    }

    /// Whether every game has to end, so that the traversal must not cut a repetition short.
    pub fn is_win(self) -> bool {
        self.outcome == Outcome::Win
    }

    /// Describes how a game with this status at this ply violates the guarantee, if it does.
    pub fn violation(self, status: Status, ply: usize) -> Option<String> {
        let GuaranteeCheck { side, outcome, plies } = self;
        let lost = status == Status::Won(side.other());
        let broken = match (outcome, status) {
            (Outcome::Win, Status::Turn(_)) => plies.is_some_and(|plies| ply >= plies),
            (Outcome::Win, _) => status != Status::Won(side),
            (Outcome::Draw, _) => lost,
            (Outcome::Loss, _) => lost && plies.is_some_and(|plies| ply < plies),
        };
        broken.then(|| {
            let distance = plies.map(|plies| format!(" in {plies}")).unwrap_or_default();
            let fact = if lost { "has lost" } else { "has not won" };
            format!("the table claims a {outcome}{distance} for {side}, but {side} {fact} here")
        })
    }
}
