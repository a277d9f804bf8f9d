//! How large a game is, before it is solved.

use oxo_player::rules::Fact;

use super::geometry::Geometry;
use super::owned::Rules;
use crate::support::error::Result;
use crate::support::limits::{MAX_IN_PLACE_CELLS, MAX_STATES};
use crate::support::options::Options;
use crate::support::refusal::Refusal;
use crate::support::room::need_memory;

/// Whether a game has too many positions for one table that the player reads in place.
pub(crate) fn too_large_in_place(rules: &Rules) -> bool {
    rules.has(Fact::OnlyPlacing) && rules.cell_count() > MAX_IN_PLACE_CELLS
}

/// Refuses to list a game's states if they are too many, when this many symmetries fold.
pub(crate) fn check_states(rules: &Rules, symmetries: usize, options: &Options) -> Result<()> {
    let cells = rules.cell_count() as u64;
    let marks = rules.game().mark_limit().map_or(cells, |(marks, _)| 2 * u64::from(marks));
    let (mut arrangements, mut states) = (1.0, 1.0);
    for placed in 0..marks.min(cells) {
        // Without ages, the new mark may be any of its side's.
        let alike = if rules.has(Fact::NoAges) { placed / 2 + 1 } else { 1 };
        arrangements *= (cells - placed) as f64 / alike as f64;
        states += arrangements;
    }
    let (game, states) = (rules.to_string(), (states / symmetries as f64) as u64);
    if states > MAX_STATES {
        let symmetry_is_off = symmetries < Geometry::new(rules.game()).shuffles.len();
        return Err(
            Refusal::TooManyStates { game, states, limit: MAX_STATES, symmetry_is_off }.into()
        );
    }
    // Each state has a position, a hash entry, and two links for each move.
    let moves = cells.saturating_sub(marks) + 1;
    need_memory(&format!("solving {game}"), states * (140 + 12 * moves), options)
}
