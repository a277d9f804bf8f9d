//! Packs a table of moves.

use oxo_player::Position;
use oxo_player::rules::Fact;
use oxo_player::table::Layout;

use super::container::seal;
use super::exceptions::{self, Entry};
use super::strategy::{Coverage, Strategist, Strategy};
use super::tune::{FIRST_GUESS, Tuner};
use crate::solve::stealing::check_start;
use crate::support::bytes::{put_counted, put_number};
use crate::support::error::Result;

/// About how many positions the trials of other weights take together.
const TUNING_POSITIONS: usize = 8_000_000;
const MAX_TRIALS: usize = 32;

pub(crate) fn pack(strategist: &Strategist<'_>) -> Result<Vec<u8>> {
    let rules = strategist.rules;
    let claim = strategist.oracle.value(&Position::START);
    check_start(rules, claim.outcome())?;
    // The predictor's features know nothing of marks that vanish or move, so there it gets no weights.
    let (weights, entries) = if rules.has(Fact::NoCycles) {
        tuned(strategist)?
    } else {
        (Vec::new(), strategist.strategy(&[])?.entries())
    };

    let mut body = Vec::new();
    put_number(&mut body, claim.plies().unwrap_or(0).into());
    put_counted(&mut body, &weights);
    exceptions::put(&mut body, &entries)?;
    seal(Layout::Moves(strategist.coverage.scope()), rules, &body)
}

/// The weights that make the smallest table, and that table's entries.
///
/// New weights lead a one-sided table to new positions, so each proposal is tried in earnest. A table
/// for both sides has the same positions under any, and only the last are put to the player.
fn tuned(strategist: &Strategist<'_>) -> Result<(Vec<u8>, Vec<Entry>)> {
    let bits = |strategy: &Strategy| exceptions::best_gate(&strategy.entries()).1;
    let mut weights = FIRST_GUESS;
    if !strategist.rules.has(Fact::LineWins) {
        weights = weights.map(u8::wrapping_neg);
    }
    let mut best = strategist.strategy(&weights)?;
    let (mut tuner, mut is_new) = (Tuner::new(strategist), true);
    let is_foreseen = matches!(strategist.coverage, Coverage::Any(_));
    for trial in 0..(TUNING_POSITIONS / best.walked.max(1)).min(MAX_TRIALS) {
        let corrections = best.decisions.iter().filter(|d| d.entry.exceptional).count();
        if corrections == 0 {
            break;
        } else if std::mem::take(&mut is_new) {
            tuner.learn(&best.decisions, trial as u64);
        }
        let proposal = tuner.propose(weights);
        let tried = if is_foreseen {
            Some(Strategy { decisions: tuner.foresee(&best.decisions, &proposal), ..best })
        } else {
            strategist.try_strategy(&proposal, corrections + corrections / 8)?
        };
        if let Some(tried) = tried.filter(|tried| bits(tried) < bits(&best)) {
            (weights, best, is_new) = (proposal, tried, true);
        }
    }
    if is_foreseen {
        best = strategist.strategy(&weights)?;
    }
    Ok((weights.to_vec(), best.entries()))
}
