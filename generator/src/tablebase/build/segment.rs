//! A segment is a sequence of consecutive blocks with its own index. A tablebase is a join of
//! segments. Each task writes one to a file:
//!
//! ```text
//! the blocks | the task's seed and the blocks' index | where the blocks end, 8 bytes
//! ```

use std::fs::File;
use std::io::{self, BufReader, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use oxo_player::table::checksum;

use super::partial_file::PartialFile;
use crate::support::error::{AtPath, Error, Result};
use crate::support::work_file::{CONFIG, decode, encode};
use crate::tablebase::block::CompressedBlock;
use crate::tablebase::index::{IndexEntry, total_bytes};

const TRAILER_BYTES: u64 = 8;

pub(super) struct SegmentWriter {
    partial: PartialFile,
    index: Vec<IndexEntry>,
}

impl SegmentWriter {
    pub(super) fn new(path: &Path) -> Result<SegmentWriter> {
        Ok(SegmentWriter { partial: PartialFile::new(path)?, index: Vec::new() })
    }

    pub(super) fn push(&mut self, block: &CompressedBlock) -> Result<()> {
        block.add_to(&mut self.index);
        self.partial.file.write_all(&block.bytes).at(&self.partial.path)
    }

    /// The seed distinguishes this segment from that of any other task.
    pub(super) fn finish(mut self, seed: u64) -> Result<()> {
        let end = total_bytes(&self.index);
        let mut tail = encode(&(seed, &self.index));
        bincode::encode_into_std_write(end, &mut tail, CONFIG).expect("a vector takes any write");
        self.partial.file.write_all(&tail).at(&self.partial.path)?;
        self.partial.finish(end + tail.len() as u64)
    }
}

pub(super) struct Segment {
    pub index: Vec<IndexEntry>,
    blocks: SegmentBlocks,
}

enum SegmentBlocks {
    Memory(Vec<CompressedBlock>),
    File(PathBuf),
}

impl Segment {
    pub(super) fn in_memory(blocks: Vec<CompressedBlock>) -> Segment {
        let mut index = Vec::new();
        blocks.iter().for_each(|block| block.add_to(&mut index));
        Segment { index, blocks: SegmentBlocks::Memory(blocks) }
    }

    /// Reads a file's index and checks every block. Any mismatch is [`Error::DamagedShard`].
    pub(super) fn open(path: &Path, seed: u64) -> Result<Segment> {
        let read = read_index(&File::open(path).at(path)?, seed).and_then(|index| {
            let segment = Segment { index, blocks: SegmentBlocks::File(path.into()) };
            segment.copy_blocks(&mut io::sink()).map(|()| segment)
        });
        match read {
            Err(cause) if cause.kind() == io::ErrorKind::InvalidData => {
                Err(Error::DamagedShard(path.into()))
            }
            read => read.at(path),
        }
    }

    pub(super) fn copy_blocks(&self, out: &mut dyn Write) -> io::Result<()> {
        let path = match &self.blocks {
            SegmentBlocks::Memory(all) => {
                return all.iter().try_for_each(|b| out.write_all(&b.bytes));
            }
            SegmentBlocks::File(path) => path,
        };
        let (mut file, mut start) = (BufReader::new(File::open(path)?), 0);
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

fn read_index(mut file: &File, seed: u64) -> io::Result<Vec<IndexEntry>> {
    let trailer = file.metadata()?.len().checked_sub(TRAILER_BYTES).ok_or_else(damage)?;
    file.seek(SeekFrom::Start(trailer))?;
    let start: u64 = bincode::decode_from_std_read(&mut file, CONFIG).map_err(io::Error::other)?;
    let (length, mut bytes) = (trailer.checked_sub(start).ok_or_else(damage)?, Vec::new());
    file.seek(SeekFrom::Start(start))?;
    file.take(length).read_to_end(&mut bytes)?;
    let stored = decode::<(u64, Vec<IndexEntry>)>(&mut &bytes[..]);
    stored.filter(|stored| stored.0 == seed).map(|stored| stored.1).ok_or_else(damage)
}

fn damage() -> io::Error {
    io::Error::new(io::ErrorKind::InvalidData, "a block changed on disk; run the command again")
}
