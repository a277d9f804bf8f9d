//! A task's file while it is written. It gets its name when it is whole.
//!
//! Every run of a task writes the same bytes to the same places of `NAME.new`, and none empties it
//! first. So runs may overlap, and those that were killed leave nothing that piles up.

use std::fs::{self, File};
use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use same_file::Handle;

use crate::support::error::{AtPath, Result};
use crate::support::output::beside;
use crate::support::work_file::refuse_link;

/// Work of this length is worth waiting for the disk. Less is redone if a power cut damages it.
pub(super) const WORTH_SAVING: Duration = Duration::from_secs(60);

pub(super) const SUFFIX: &str = ".new";

pub(super) struct Draft {
    pub file: File,
    pub path: PathBuf,
    name: PathBuf,
    started: Instant,
}

impl Draft {
    pub fn new(name: &Path) -> Result<Draft> {
        let path = beside(name, SUFFIX);
        refuse_link(&path)?;
        let mut open = File::options();
        let file = open.read(true).write(true).create(true).open(&path).at(&path)?;
        Ok(Draft { file, path, name: name.into(), started: Instant::now() })
    }

    pub fn finish(self, length: u64) -> Result<()> {
        let Draft { file, path, name, started } = self;
        file.set_len(length).at(&path)?;
        if started.elapsed() >= WORTH_SAVING {
            file.sync_data().at(&path)?;
        }
        // Another run may have named this file already, and a third have started a new one.
        let is_mine = Handle::from_path(&path).and_then(|now| Ok(now == Handle::from_file(file)?));
        match is_mine.and_then(|is_mine| if is_mine { fs::rename(&path, name) } else { Ok(()) }) {
            Err(cause) if cause.kind() == ErrorKind::NotFound => Ok(()),
            renamed => renamed.at(&path),
        }
    }
}
