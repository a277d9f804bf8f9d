//! What a check found.

use oxo_player::Cell;

use crate::open::table_file::TableFile;
use crate::rules::notation;

/// The result of [`crate::verify()`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Report {
    /// How many positions were looked up in the table.
    pub checked: u64,
    /// Whether the check accounts for every position in the table's scope, by a lookup or as
    /// a continuation of one of the [`Report::dead_ends`].
    pub exhaustive: bool,
    /// How many positions, up to symmetry, the check of a one-sided table stopped at because every
    /// line that matters is blocked. The rules keep the guarantee there, so their continuations were not
    /// looked up.
    /// [`crate::Check::Full`] stops at none.
    pub dead_ends: u64,
    /// The first mistake, if there is one.
    pub failure: Option<Failure>,
}

impl Report {
    pub(super) fn blank(exhaustive: bool) -> Report {
        Report { checked: 0, exhaustive, dead_ends: 0, failure: None }
    }

    /// Adds the counts and the failure of a further check.
    pub(super) fn add(&mut self, further: Report) {
        self.checked += further.checked;
        self.dead_ends += further.dead_ends;
        self.failure = self.failure.take().or(further.failure);
    }
}

/// A table's mistake.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Failure {
    /// The moves that reach the mistake, as [`crate::parse_position`] reads them.
    pub position: String,
    /// The table's answer, and the correct one.
    pub cause: String,
}

impl Failure {
    pub(super) fn after(file: &TableFile, steps: &[Cell], cause: String) -> Failure {
        Failure { position: notation::format_steps(file.rules().game(), steps), cause }
    }
}
