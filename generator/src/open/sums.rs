//! The list of a manifest's tables with their sizes and hashes, which several runs may write at once.

use std::collections::HashMap;
use std::fs::{self, File};
use std::io::{self, Read};
use std::path::Path;

use same_file::Handle;
use xxhash_rust::xxh3::xxh3_64;

use crate::support::error::{AtPath, Result};
use crate::support::output;

/// Each line, under its file's name.
#[derive(Default)]
pub(super) struct Sums(HashMap<String, String>);

impl Sums {
    /// A list that is missing or unreadable holds no line worth keeping.
    pub fn read(path: &Path) -> Sums {
        Sums::parse(&fs::read(path).unwrap_or_default())
    }

    fn parse(text: &[u8]) -> Sums {
        let entry = |line: &str| Some((line.split_once(".bin ")?.0.into(), line.into()));
        Sums(String::from_utf8_lossy(text).lines().filter_map(entry).collect())
    }

    pub fn len(&self) -> usize {
        self.0.len()
    }

    pub fn add(&mut self, name: &str, table: &[u8]) {
        self.0.insert(name.into(), line(name, table));
    }

    pub fn vouch_for(&self, name: &str, table: &[u8]) -> bool {
        self.0.get(name) == Some(&line(name, table))
    }

    /// Moves these lines into the file, which keeps the lines of `names` only, in that order.
    pub fn save<'n>(&mut self, path: &Path, names: impl Iterator<Item = &'n str>) -> Result<()> {
        if self.0.is_empty() {
            return Ok(());
        }
        let (mut locked, mut text) = (lock(path).at(path)?, Vec::new());
        locked.as_file_mut().read_to_end(&mut text).at(path)?;
        let Sums(mut all) = Sums::parse(&text);
        all.extend(self.0.drain());
        let new: String = names.filter_map(|name| Some(all.remove(name)? + "\n")).collect();
        // A build script that watches the file should run again only if a table has changed.
        if new.as_bytes() == text {
            return Ok(());
        }
        output::write(path, |file| file.write_all(new.as_bytes()))
    }
}

fn line(name: &str, table: &[u8]) -> String {
    format!("{:<28} {:>6} {:016x}", format!("{name}.bin"), table.len(), xxh3_64(table))
}

/// Locks the file. The previous holder may have replaced it, in which case the new file is locked.
fn lock(path: &Path) -> io::Result<Handle> {
    loop {
        let file = File::options().read(true).append(true).create(true).open(path)?;
        file.lock()?;
        let locked = Handle::from_file(file)?;
        if locked == Handle::from_path(path)? {
            return Ok(locked);
        }
    }
}
