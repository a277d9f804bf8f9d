//! The last round's table, kept in `FILE.checkpoint` so that a compile can be killed at any moment.
//! A round starts from nothing else, so a compile that resumes makes the same bytes.

use std::fs;
use std::path::{Path, PathBuf};

use oxo_player::table::{Header, Layout};
use oxo_player::{Side, Table};

use crate::rules::owned::Rules;
use crate::support::error::Result;
use crate::support::output;

/// The file is this, a byte for the rounds that are done, its complement, and the table.
const STAMP: &[u8] = concat!("oxo ", env!("CARGO_PKG_VERSION"), " round ").as_bytes();

pub(crate) struct Checkpoint {
    pub path: PathBuf,
}

impl Checkpoint {
    pub fn beside(output: &Path) -> Checkpoint {
        Checkpoint { path: output::beside(output, ".checkpoint") }
    }

    /// How many rounds are done, and their table, if a sound one of this job is there.
    pub(super) fn load(&self, rules: &Rules, side: Side) -> Option<(u8, Vec<u8>)> {
        let bytes = fs::read(&self.path).ok()?;
        let &[done, check, ref table @ ..] = bytes.strip_prefix(STAMP)? else { return None };
        let is_this_job = Header::read(table).ok().is_some_and(|header| {
            header.layout == Layout::Strategy(side) && header.rules == rules.bytes()
        });
        (is_this_job && check == !done && Table::from_bytes(table).is_ok())
            .then(|| (done, table.to_vec()))
    }

    pub(super) fn save(&self, done: u8, table: &[u8]) -> Result<()> {
        output::write(&self.path, |file| file.write_all(&[STAMP, &[done, !done], table].concat()))
    }

    /// Once the table is written.
    pub fn remove(&self) {
        // If it stays, it does no harm.
        let _ = fs::remove_file(&self.path);
    }
}
