//! A table's bytes. Another program may truncate or overwrite the file at any time.
//!
//! A table is therefore copied into memory, except for the blocks of a large tablebase, which are
//! read on demand and have their own checksums. Nothing is memory-mapped, because a mapping of a
//! changed file could return other bytes or crash the process.

use std::borrow::Cow;
use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom};
use std::ops::Range;
use std::path::Path;
use std::sync::Mutex;

use oxo_player::table::{MAGIC, take_number};

use crate::support::lock::lock;

/// A file of at most this size is read whole.
const SMALL_BYTES: u64 = 1 << 20;

/// The offset of the content's length, after the magic, the version and the checksum.
const LENGTH_OFFSET: usize = MAGIC.len() + 1 + 4;

pub(crate) struct Storage {
    /// The start of the table: at least what its checksum covers.
    head: Vec<u8>,
    /// The file and its size, if it holds more than the head.
    large: Option<(Mutex<File>, u64)>,
}

impl Storage {
    pub fn in_memory(bytes: Vec<u8>) -> Storage {
        Storage { head: bytes, large: None }
    }

    /// Opens a table's file, without validating it.
    ///
    /// # Errors
    /// If the path is not a readable regular file.
    pub fn open(path: &Path) -> io::Result<Storage> {
        if !path.metadata()?.is_file() {
            return Err(io::Error::other("not a regular file"));
        }
        let (file, mut head) = (File::open(path)?, Vec::new());
        if file.metadata()?.len() <= SMALL_BYTES {
            (&file).read_to_end(&mut head)?;
            return Ok(Storage::in_memory(head));
        }
        (&file).take(LENGTH_OFFSET as u64 + 4).read_to_end(&mut head)?;
        let mut length = head.get(LENGTH_OFFSET..).filter(|_| head.starts_with(&MAGIC));
        let content = length.as_mut().and_then(take_number).unwrap_or(0);
        (&file).take(content as u64).read_to_end(&mut head)?;
        let length = file.metadata()?.len().max(head.len() as u64);
        Ok(Storage { head, large: Some((Mutex::new(file), length)) })
    }

    pub fn head(&self) -> &[u8] {
        &self.head
    }

    /// The format version.
    ///
    /// # Panics
    /// If the file is too short for a header, which `Header::read` rules out.
    pub fn format_version(&self) -> u8 {
        self.head[MAGIC.len()]
    }

    /// The size of the file when it was opened.
    pub fn len(&self) -> u64 {
        self.large.as_ref().map_or(self.head.len() as u64, |&(_, length)| length)
    }

    /// Reads a range of bytes.
    ///
    /// # Errors
    /// If the read fails, or the file has been truncated since it was opened.
    ///
    /// # Panics
    /// May panic if the range extends past [`Storage::len`].
    pub fn read(&self, part: Range<u64>) -> io::Result<Cow<'_, [u8]>> {
        let Some((file, _)) = &self.large else {
            return Ok(self.head[part.start as usize..part.end as usize].into());
        };
        let mut file = lock(file);
        let mut bytes = vec![0; (part.end - part.start) as usize];
        file.seek(SeekFrom::Start(part.start))?;
        file.read_exact(&mut bytes)?;
        Ok(bytes.into())
    }
}
