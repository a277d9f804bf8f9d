//! The file in which a task leaves its blocks.
//!
//! ```text
//! the blocks | the task's seed and the blocks' index | where the blocks end, 8 bytes
//! ```

use std::fs::File;
use std::io::{self, BufReader, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use oxo_player::table::checksum;

use super::draft::Draft;
use crate::support::error::{AtPath, Error, Result};
use crate::support::work_file::{CONFIG, decode, encode};
use crate::tablebase::block::Block;
use crate::tablebase::index::Entry;

const TRAILER_BYTES: u64 = 8;

pub(super) struct Recorder {
    draft: Draft,
    index: Vec<Entry>,
}

impl Recorder {
    pub fn new(path: &Path) -> Result<Recorder> {
        Ok(Recorder { draft: Draft::new(path)?, index: Vec::new() })
    }

    pub fn push(&mut self, ply: usize, block: &Block) -> Result<()> {
        block.enter(ply, &mut self.index);
        self.draft.file.write_all(&block.bytes).at(&self.draft.path)
    }

    /// The seed tells this record from that of any other task.
    pub fn finish(mut self, seed: u64) -> Result<()> {
        let end = self.index.last().map_or(0, |last| last.end);
        let mut tail = encode(&(seed, &self.index));
        bincode::encode_into_std_write(end, &mut tail, CONFIG).expect("a vector takes any write");
        self.draft.file.write_all(&tail).at(&self.draft.path)?;
        self.draft.finish(end + tail.len() as u64)
    }
}

pub(super) struct Record {
    path: PathBuf,
    pub index: Vec<Entry>,
}

impl Record {
    /// Reads a record, and checks all of it.
    pub fn open(path: &Path, seed: u64) -> Result<Record> {
        let read = read_index(&File::open(path).at(path)?, seed).and_then(|index| {
            let record = Record { path: path.into(), index };
            record.copy_blocks(&mut io::sink()).map(|()| record)
        });
        match read {
            Err(cause) if cause.kind() == io::ErrorKind::InvalidData => {
                Err(Error::DamagedShard(path.into()))
            }
            read => read.at(path),
        }
    }

    pub fn copy_blocks(&self, out: &mut dyn Write) -> io::Result<()> {
        let (mut file, mut start) = (BufReader::new(File::open(&self.path)?), 0);
        for entry in &self.index {
            let mut block = Vec::new();
            file.by_ref().take(entry.end.saturating_sub(start)).read_to_end(&mut block)?;
            if checksum(&block) != entry.checksum {
                return Err(damage());
            }
            out.write_all(&block)?;
            start = entry.end;
        }
        Ok(())
    }
}

fn read_index(mut file: &File, seed: u64) -> io::Result<Vec<Entry>> {
    let trailer = file.metadata()?.len().checked_sub(TRAILER_BYTES).ok_or_else(damage)?;
    file.seek(SeekFrom::Start(trailer))?;
    let start: u64 = bincode::decode_from_std_read(&mut file, CONFIG).map_err(io::Error::other)?;
    let (length, mut bytes) = (trailer.checked_sub(start).ok_or_else(damage)?, Vec::new());
    file.seek(SeekFrom::Start(start))?;
    file.take(length).read_to_end(&mut bytes)?;
    let stored = decode::<(u64, Vec<Entry>)>(&mut &bytes[..]);
    stored.filter(|stored| stored.0 == seed).map(|stored| stored.1).ok_or_else(damage)
}

fn damage() -> io::Error {
    io::Error::new(io::ErrorKind::InvalidData, "a block changed on disk; run the command again")
}
