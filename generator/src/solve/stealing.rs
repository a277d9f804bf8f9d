//! The strategy-stealing argument, as a check on every solver: where an extra mark never hurts, the
//! first player could steal any winning strategy of the second.

use oxo_player::Outcome;
use oxo_player::rules::Fact;

use crate::rules::owned::Rules;
use crate::support::error::{Error, Result};

/// Fails with an internal error if a solver's outcome for the empty board contradicts that
/// argument.
pub(crate) fn check_start(rules: &Rules, start: Outcome) -> Result<()> {
    if rules.has(Fact::SecondPlayerCannotWin) && start == Outcome::Loss {
        return Err(Error::Internal(format!("the second player can't win {rules}, yet seems to")));
    }
    Ok(())
}
