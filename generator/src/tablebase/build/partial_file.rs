//! A task's output file, which is written as `NAME.new` and renamed when complete.
//!
//! Every run of a task writes the same bytes at the same offsets, and none truncates the file
//! first. Runs may therefore overlap, and killed runs leave no growing pile of temporary files.

use std::fs::{self, File};
use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use same_file::Handle;

use crate::support::error::{AtPath, Result};
use crate::support::output::beside;
use crate::support::work_file::refuse_link;

/// Work that took this long is worth syncing to disk. Shorter work is redone if a power cut damages
/// it.
pub(super) const SAVE_INTERVAL: Duration = Duration::from_secs(60);

pub(super) const SUFFIX: &str = ".new";

pub(super) struct PartialFile {
    pub file: File,
    pub path: PathBuf,
    name: PathBuf,
    started: Instant,
}

impl PartialFile {
    pub(super) fn new(name: &Path) -> Result<PartialFile> {
        let path = beside(name, SUFFIX);
        refuse_link(&path)?;
        let mut open = File::options();
        let file = open.read(true).write(true).create(true).open(&path).at(&path)?;
        Ok(PartialFile { file, path, name: name.into(), started: Instant::now() })
    }

    pub(super) fn finish(self, length: u64) -> Result<()> {
        let PartialFile { file, path, name, started } = self;
        file.set_len(length).at(&path)?;
        if started.elapsed() >= SAVE_INTERVAL {
            file.sync_data().at(&path)?;
        }
        // Another run may have renamed this file already, and a third may have started a new one.
        let is_mine = Handle::from_path(&path).and_then(|now| Ok(now == Handle::from_file(file)?));
        match is_mine.and_then(|is_mine| if is_mine { fs::rename(&path, name) } else { Ok(()) }) {
            Err(cause) if cause.kind() == ErrorKind::NotFound => Ok(()),
            renamed => renamed.at(&path),
        }
    }
}
