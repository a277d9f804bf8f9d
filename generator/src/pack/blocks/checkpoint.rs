//! What a long compile keeps beside its output, so that it can be killed at any moment.
//!
//! `FILE.partial` holds the blocks so far, with no header, and is locked. `FILE.checkpoint` holds
//! their index and the last whole ply, and is replaced atomically after the blocks are on disk:
//! by `FILE.checkpoint.new`, so that a kill leaves nothing hidden, and nothing that piles up.

use std::fs::{self, File, TryLockError};
use std::io::{self, BufReader, BufWriter, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use bincode::{Decode, Encode};
use oxo_player::table::checksum;
use rayon::prelude::*;
use xxhash_rust::xxh3::xxh3_64_with_seed;

use super::index::Entry;
use crate::solve::planes::board::Board;
use crate::solve::planes::layer::Layer;
use crate::support::error::{AtPath, Result};
use crate::support::options::Options;
use crate::support::output::beside;
use crate::support::refusal::Refusal;
use crate::support::system::{compress, decompress};

const CHUNK_BYTES: usize = 1 << 20;
const CHUNKS_A_BATCH: usize = 32;
const ZSTD_LEVEL: i32 = 1;

/// Stops a damaged length from being allocated.
const MAX_RECORD_BYTES: usize = 64 << 20;

fn encoding() -> impl bincode::config::Config {
    bincode::config::standard().with_limit::<MAX_RECORD_BYTES>()
}

/// A checkpoint is a [`Summary`] and then the ply's chunks, each in one of these.
#[derive(Encode, Decode)]
struct Record {
    /// Seeded with the record's place in the file.
    hash: u64,
    bytes: Vec<u8>,
}

impl Record {
    fn write(out: &mut impl Write, place: usize, bytes: Vec<u8>) -> io::Result<()> {
        let record = Record { hash: xxh3_64_with_seed(&bytes, place as u64), bytes };
        out.write_all(&bincode::encode_to_vec(record, encoding()).map_err(io::Error::other)?)
    }

    fn read(input: &mut impl Read, place: usize) -> Option<Vec<u8>> {
        let record: Record = bincode::decode_from_std_read(input, encoding()).ok()?;
        (record.hash == xxh3_64_with_seed(&record.bytes, place as u64)).then_some(record.bytes)
    }
}

#[derive(Encode, Decode)]
struct Summary {
    release: String,
    /// The table's header with an empty index: its format version, layout and rules.
    job: Vec<u8>,
    ply: u8,
    index: Vec<Entry>,
}

pub(super) struct Workspace {
    pub index: Vec<Entry>,
    job: Vec<u8>,
    blocks: File,
    blocks_path: PathBuf,
    checkpoint_path: PathBuf,
    draft_path: PathBuf,
}

fn work_files(output: &Path) -> [PathBuf; 3] {
    [".partial", ".checkpoint", ".checkpoint.new"].map(|suffix| beside(output, suffix))
}

impl Workspace {
    /// The disk that an earlier run left in use, which this one takes over.
    pub fn bytes_held(output: &Path) -> u64 {
        work_files(output).iter().filter_map(|path| path.metadata().ok()).map(|m| m.len()).sum()
    }

    pub fn lock(output: &Path, job: Vec<u8>) -> Result<Workspace> {
        let [blocks_path, checkpoint_path, draft_path] = work_files(output);
        if let Some(link) = [&blocks_path, &draft_path].into_iter().find(|path| path.is_symlink()) {
            return Err(io::Error::other("not keeping a checkpoint behind a link")).at(link);
        }
        let mut open = File::options();
        let blocks =
            open.read(true).write(true).create(true).open(&blocks_path).at(&blocks_path)?;
        match blocks.try_lock() {
            Ok(()) => Ok(Workspace {
                index: Vec::new(),
                job,
                blocks,
                blocks_path,
                checkpoint_path,
                draft_path,
            }),
            Err(TryLockError::Error(cause)) => Err(cause).at(&blocks_path),
            Err(TryLockError::WouldBlock) => Err(Refusal::Busy(output.into()).into()),
        }
    }

    /// The last ply that an earlier run of this job saved, if all that it saved is sound.
    pub fn resume<const P: usize>(
        &mut self,
        board: &Board,
        options: &Options,
    ) -> Result<Option<Layer<P>>> {
        let mut solved = None;
        if let Ok(file) = File::open(&self.checkpoint_path) {
            let name = self.checkpoint_path.display().to_string();
            match self.load(BufReader::new(file), board) {
                Some((index, layer)) => {
                    options.note(&format!("resuming from {name}, below ply {}", layer.ply()));
                    (self.index, solved) = (index, Some(layer));
                }
                None => options.note(&format!(
                    "{name} is damaged, or of another game or release; starting afresh"
                )),
            }
        }
        let end = self.index.last().map_or(0, |last| last.end);
        self.blocks.set_len(end).at(&self.blocks_path)?;
        self.blocks.seek(SeekFrom::Start(end)).at(&self.blocks_path)?;
        Ok(solved)
    }

    fn load<const P: usize>(
        &self,
        mut input: impl Read,
        board: &Board,
    ) -> Option<(Vec<Entry>, Layer<P>)> {
        let (summary, _): (Summary, _) =
            bincode::decode_from_slice(&Record::read(&mut input, 0)?, encoding()).ok()?;
        if summary.release != env!("CARGO_PKG_VERSION") || summary.job != self.job {
            return None;
        }
        copy_checked(&self.blocks, &summary.index, &mut io::sink()).ok()?;

        let ply = Some(summary.ply.into()).filter(|&ply| ply <= board.cells)?;
        let mut layer = Layer::new(board, ply, None).ok()?;
        let bytes: &mut [u8] = bytemuck::cast_slice_mut(layer.parts().2.as_flattened_mut());
        for (number, chunk) in bytes.chunks_mut(CHUNK_BYTES).enumerate() {
            let raw = decompress(&Record::read(&mut input, number + 1)?, chunk.len()).ok()?;
            (raw.len() == chunk.len()).then(|| chunk.copy_from_slice(&raw))?;
        }
        Some((summary.index, layer))
    }

    /// Saves a ply, whose blocks are already in the index.
    pub fn save<const P: usize>(&mut self, blocks: &[u8], layer: &Layer<P>) -> Result<()> {
        self.blocks
            .write_all(blocks)
            .and_then(|()| self.blocks.sync_data())
            .at(&self.blocks_path)?;
        let draft = File::create(&self.draft_path).at(&self.draft_path)?;
        let written = self.write_checkpoint(BufWriter::new(&draft), layer);
        written.and_then(|()| draft.sync_data()).at(&self.draft_path)?;
        drop(draft);
        fs::rename(&self.draft_path, &self.checkpoint_path).at(&self.checkpoint_path)
    }

    fn write_checkpoint<const P: usize>(
        &self,
        mut out: impl Write,
        layer: &Layer<P>,
    ) -> io::Result<()> {
        let summary = Summary {
            release: env!("CARGO_PKG_VERSION").into(),
            job: self.job.clone(),
            ply: layer.ply() as u8,
            index: self.index.clone(),
        };
        Record::write(
            &mut out,
            0,
            bincode::encode_to_vec(summary, encoding()).map_err(io::Error::other)?,
        )?;
        let bytes: &[u8] = bytemuck::cast_slice(layer.codes().as_flattened());
        let mut place = 0;
        for batch in bytes.chunks(CHUNK_BYTES * CHUNKS_A_BATCH) {
            let chunks = batch.par_chunks(CHUNK_BYTES).map(|raw| compress(raw, ZSTD_LEVEL));
            for chunk in chunks.collect::<io::Result<Vec<_>>>()? {
                place += 1;
                Record::write(&mut out, place, chunk)?;
            }
        }
        out.flush()
    }

    pub fn copy_blocks(&self, out: &mut dyn Write) -> io::Result<()> {
        copy_checked(&self.blocks, &self.index, out)
    }

    pub fn remove(self) -> Result<()> {
        // Only a run that was killed leaves a draft.
        let _ = fs::remove_file(&self.draft_path);
        fs::remove_file(&self.checkpoint_path).at(&self.checkpoint_path)?;
        fs::remove_file(&self.blocks_path).at(&self.blocks_path)
    }
}

fn copy_checked(mut blocks: &File, index: &[Entry], out: &mut dyn Write) -> io::Result<()> {
    blocks.rewind()?;
    let (mut start, mut block) = (0, Vec::new());
    for entry in index {
        block.clear();
        blocks.take(entry.end.saturating_sub(start)).read_to_end(&mut block)?;
        if checksum(&block) != entry.checksum {
            return Err(io::Error::other("a block changed on disk; run the command again"));
        }
        out.write_all(&block)?;
        start = entry.end;
    }
    Ok(())
}
