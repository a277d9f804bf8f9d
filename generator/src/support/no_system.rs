//! `system.rs` for WebAssembly, which has memory and nothing else: no files, and so no tablebases.

use std::fs::File;
use std::io::{self, ErrorKind, Write};
use std::ops::{Deref, DerefMut, Range};
use std::path::{Path, PathBuf};

/// A browser does not report its free memory. Phones refuse a tab much more than this.
const MEMORY_BYTES: u64 = 1 << 30;
const CACHE_LINE_BYTES: usize = 64;

pub(crate) struct Pages {
    bytes: Vec<u8>,
    aligned: Range<usize>,
}

impl Deref for Pages {
    type Target = [u8];

    fn deref(&self) -> &[u8] {
        &self.bytes[self.aligned.clone()]
    }
}

impl DerefMut for Pages {
    fn deref_mut(&mut self) -> &mut [u8] {
        &mut self.bytes[self.aligned.clone()]
    }
}

pub(crate) fn pages(length: usize) -> io::Result<Pages> {
    let mut bytes = Vec::new();
    bytes.try_reserve_exact(length + CACHE_LINE_BYTES)?;
    bytes.resize(length + CACHE_LINE_BYTES, 0u8);
    let start = bytes.as_ptr().align_offset(CACHE_LINE_BYTES);
    Ok(Pages { bytes, aligned: start..start + length })
}

pub(crate) fn free_memory(_sparing: bool) -> u64 {
    MEMORY_BYTES
}

pub(crate) fn free_disk(_: &Path) -> io::Result<u64> {
    Err(ErrorKind::Unsupported.into())
}

pub(crate) fn replace(
    _: &Path,
    _: impl FnOnce(&mut dyn Write) -> io::Result<bool>,
) -> io::Result<()> {
    Err(ErrorKind::Unsupported.into())
}

pub(crate) fn scratch_folder() -> PathBuf {
    PathBuf::new()
}

pub(crate) fn scratch_file(_folder: &Path) -> io::Result<File> {
    Err(ErrorKind::Unsupported.into())
}

pub(crate) enum SharedFile {}

impl SharedFile {
    pub fn new(_: File) -> io::Result<SharedFile> {
        Err(ErrorKind::Unsupported.into())
    }

    pub fn read_at(&self, _offset: u64, _: &mut [u8]) -> io::Result<()> {
        match *self {}
    }

    pub fn write_at(&self, _offset: u64, _: &[u8]) -> io::Result<()> {
        match *self {}
    }
}

pub(crate) fn compress(_: &[u8], _level: i32) -> io::Result<Vec<u8>> {
    Err(ErrorKind::Unsupported.into())
}

pub(crate) fn decompress(_: &[u8], _most_bytes: usize) -> io::Result<Vec<u8>> {
    Err(ErrorKind::Unsupported.into())
}

/// The size of the transposition table. A browser touches all of it, so it is modest.
pub(crate) const DEFAULT_SOLVER_BYTES: u64 = 128 << 20;
