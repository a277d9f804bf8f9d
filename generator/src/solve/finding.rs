//! What a search has shown, when it may have been stopped.

use std::fmt;

use oxo_player::Outcome;

use super::verdict::Verdict;

/// An unproven value is a case of its own, so that it can't be taken for a proven one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Finding {
    /// All that was asked for.
    Proved(Verdict),
    /// Less. The two are the same if only the distance, or the move, is missing.
    Open {
        /// What the side to move is proved to achieve.
        at_least: Outcome,
        /// What it is proved not to better.
        at_most: Outcome,
    },
}

impl Finding {
    /// The value, if it is proved.
    pub fn verdict(self) -> Option<Verdict> {
        if let Finding::Proved(verdict) = self { Some(verdict) } else { None }
    }

    /// The worst and the best outcome that it allows.
    pub fn bounds(self) -> (Outcome, Outcome) {
        match self {
            Finding::Proved(verdict) => (verdict.outcome(), verdict.outcome()),
            Finding::Open { at_least, at_most } => (at_least, at_most),
        }
    }

    /// An outcome that is known to lie between these, with no distance.
    pub(crate) fn between(at_least: Outcome, at_most: Outcome) -> Finding {
        if at_least == at_most {
            Finding::Proved(Verdict::new(at_least, None))
        } else {
            Finding::Open { at_least, at_most }
        }
    }

    /// `W5`, `L4` or `D`, as it stands on a board. What is not proved is `W`, `L`, `D+`, `D-` or `?`.
    pub fn label(self) -> String {
        let plies = self.verdict().and_then(Verdict::plies);
        let plies = plies.map(|plies| plies.to_string()).unwrap_or_default();
        match self.bounds() {
            (Outcome::Win, _) => format!("W{plies}"),
            (_, Outcome::Loss) => format!("L{plies}"),
            (Outcome::Draw, Outcome::Draw) => "D".into(),
            (Outcome::Draw, _) => "D+".into(),
            (_, Outcome::Draw) => "D-".into(),
            _ => "?".into(),
        }
    }

    /// What a move that leads to such a position is worth to the side that plays it.
    pub(crate) fn before_move(self) -> Finding {
        match self {
            Finding::Proved(verdict) => Finding::Proved(verdict.before_move()),
            Finding::Open { at_least, at_most } => {
                Finding::Open { at_least: at_most.reversed(), at_most: at_least.reversed() }
            }
        }
    }
}

impl fmt::Display for Finding {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.verdict(), self.bounds()) {
            (Some(verdict), _) => verdict.fmt(f),
            (_, (Outcome::Loss, Outcome::Win)) => f.write_str("nothing proved"),
            (_, (least, most)) if least == most => {
                write!(f, "a {least}, and the rest is not proved")
            }
            (_, (least, most)) => write!(f, "a {least} or a {most}, not proved which"),
        }
    }
}
