//! Each round's table, appended to `FILE.checkpoint` so that a compile can be killed at any moment.
//! A round starts from nothing but the table before it, so a compile that resumes makes the same bytes.
//!
//! The file is never replaced, so it also serves as the lock that keeps a second run out.

use std::fs::{self, File};
use std::io::{Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use oxo_player::table::{Header, Layout};
use oxo_player::{Side, Table};

use crate::rules::owned::Rules;
use crate::support::error::{AtPath, Error, Result};
use crate::support::options::Options;
use crate::support::output::beside;
use crate::support::work_file::{STAMP, decode, encode, open_locked};

#[derive(bincode::Encode, bincode::Decode)]
pub(super) struct Saved {
    /// How many rounds are done.
    pub rounds: u8,
    pub table: Vec<u8>,
}

pub(crate) struct Checkpoint {
    path: PathBuf,
    file: File,
}

impl Checkpoint {
    /// Opens or creates the checkpoint for this output file.
    ///
    /// # Errors
    /// If the file can't be opened, another run has it open, or it is not a checkpoint of this
    /// version.
    pub fn beside(output: &Path) -> Result<Checkpoint> {
        let path = beside(output, ".checkpoint");
        let (file, mut stamp) = (open_locked(&path, output)?, Vec::new());
        (&file).take(STAMP.len() as u64).read_to_end(&mut stamp).at(&path)?;
        if !stamp.is_empty() && stamp != STAMP {
            return Err(Error::ForeignWork(path));
        }
        Ok(Checkpoint { path, file })
    }

    /// The last intact round of this job. Anything after it is dropped, with a note. Fails on an
    /// I/O error.
    pub(super) fn resume(
        &self,
        rules: &Rules,
        side: Side,
        options: &Options,
    ) -> Result<Option<Saved>> {
        let (Checkpoint { path, file }, mut bytes) = (self, Vec::new());
        let mut file: &File = file;
        file.rewind().and_then(|()| file.read_to_end(&mut bytes)).at(path)?;
        let mut rest = bytes.strip_prefix(STAMP).unwrap_or_default();
        let last = std::iter::from_fn(|| decode::<Saved>(&mut rest)).last();
        let fault = match last.as_ref().and_then(|saved| other_job(&saved.table, rules, side)) {
            Some(what) => Some(Error::OtherWork { path: path.clone(), what }.to_string()),
            None if last.is_none() && !bytes.is_empty() => {
                Some(format!("{} is damaged", path.display()))
            }
            None => None,
        };
        if let Some(fault) = fault {
            options.note(&format!("{fault}; starting afresh"));
            return file.set_len(0).map(|()| None).at(path);
        }
        if let Some(Saved { rounds, .. }) = &last {
            let lost = if rest.is_empty() { "" } else { ", as the rest of it is damaged" };
            options.note(&format!("resuming from {}, after round {rounds}{lost}", path.display()));
        }
        file.set_len((bytes.len() - rest.len()) as u64).map(|()| last).at(path)
    }

    /// Appends a round, and syncs the file. Fails on an I/O error.
    pub(super) fn save(&self, saved: &Saved) -> Result<()> {
        let mut file = &self.file;
        let is_first = file.seek(SeekFrom::End(0)).at(&self.path)? == 0;
        let bytes = [if is_first { STAMP } else { &[] }, &encode(saved)].concat();
        file.write_all(&bytes).and_then(|()| file.sync_data()).at(&self.path)
    }

    /// Discards the saved rounds, once the table is written. Fails on an I/O error.
    pub fn finish(self) -> Result<()> {
        self.file.set_len(0).at(&self.path)
    }
}

/// An empty checkpoint is only a lock, so its file is removed.
impl Drop for Checkpoint {
    fn drop(&mut self) {
        if self.file.metadata().is_ok_and(|file| file.len() == 0) {
            // An empty file that is left behind does no harm.
            let _ = fs::remove_file(&self.path);
        }
    }
}

/// Describes the job that a saved table belongs to, unless it is this one.
fn other_job(table: &[u8], rules: &Rules, side: Side) -> Option<String> {
    let (Ok(header), Ok(table)) = (Header::read(table), Table::from_bytes(table)) else {
        return Some("a table that can't be read".into());
    };
    let is_this_job = header.layout == Layout::Strategy(side) && header.rules == rules.bytes();
    let game = Rules::of_table(&table).name_beside(rules);
    (!is_this_job).then(|| format!("{game} with --scope {}", table.scope()))
}
