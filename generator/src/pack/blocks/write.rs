//! Solves a board ply by ply, and compresses each ply as it is done.

use std::io;
use std::path::Path;

use oxo_player::Guarantee;
use oxo_player::table::{Layout, checksum};
use rayon::prelude::*;

use super::block::{Draft, PLAYED_OUT, Quiet};
use super::checkpoint::Workspace;
use super::index::Entry;
use crate::pack::container::seal;
use crate::rules::owned::Rules;
use crate::solve::planes::code::{self, DISTANCES, OUTCOMES};
use crate::solve::planes::layer::Layer;
use crate::solve::planes::sweep::Sweep;
use crate::solve::stealing::check_start;
use crate::support::error::{AtPath, Error, Result};
use crate::support::limits::MAX_DISTANCE_CELLS;
use crate::support::options::Options;
use crate::support::output;
use crate::support::room::need_disk;
use crate::support::system::compress;

const ZSTD_LEVEL: i32 = 1;

/// The blocks are cut within runs of about this many words, so that no thread count moves a cut.
const WORDS_A_RUN: usize = 1 << 20;

pub(crate) fn to_memory(rules: &Rules, options: &Options) -> Result<Vec<u8>> {
    match guarantee(rules) {
        Guarantee::Perfect => Job::<DISTANCES>::new(rules, options)?.to_memory(),
        _ => Job::<OUTCOMES>::new(rules, options)?.to_memory(),
    }
}

pub(crate) fn to_file(rules: &Rules, path: &Path, options: &Options) -> Result<u64> {
    match guarantee(rules) {
        Guarantee::Perfect => Job::<DISTANCES>::new(rules, options)?.to_file(path, options),
        _ => Job::<OUTCOMES>::new(rules, options)?.to_file(path, options),
    }
}

fn guarantee(rules: &Rules) -> Guarantee {
    if rules.cell_count() <= MAX_DISTANCE_CELLS { Guarantee::Perfect } else { Guarantee::Outcome }
}

struct Job<'a, const P: usize> {
    rules: &'a Rules,
    sweep: Sweep<P>,
    task: String,
}

impl<'a, const P: usize> Job<'a, P> {
    fn new(rules: &'a Rules, options: &Options) -> Result<Self> {
        Ok(Job { rules, sweep: Sweep::new(rules, options)?, task: format!("compiling {rules}") })
    }

    fn to_memory(&self) -> Result<Vec<u8>> {
        let (mut index, mut blocks) = (Vec::new(), Vec::new());
        self.sweep.run(&self.task, None, |layer| {
            blocks.extend(self.compress(layer, &mut index)?);
            Ok(())
        })?;
        Ok([self.head(&index)?, blocks].concat())
    }

    fn to_file(&self, path: &Path, options: &Options) -> Result<u64> {
        // Generous for a table and its copy, and for two checkpoints, all compressed.
        let layers = self.sweep.layer_bytes();
        let disk = layers.iter().sum::<u64>() / 8 + layers.iter().max().unwrap_or(&0);
        let folder = std::path::absolute(path).at(path)?.with_file_name("");
        need_disk(&self.task, disk.saturating_sub(Workspace::bytes_held(path)), &folder)?;

        let mut workspace = Workspace::lock(path, self.head(&[])?)?;
        let solved = workspace.resume(&self.sweep.board, options)?;
        self.sweep.run(&self.task, solved, |layer| {
            let blocks = self.compress(layer, &mut workspace.index)?;
            workspace.save(&blocks, layer)
        })?;

        let head = self.head(&workspace.index)?;
        output::write(path, |table| {
            table.write_all(&head).and_then(|()| workspace.copy_blocks(table))
        })?;
        let bytes = head.len() as u64 + workspace.index.last().map_or(0, |last| last.end);
        workspace.remove()?;
        Ok(bytes)
    }

    fn head(&self, index: &[Entry]) -> Result<Vec<u8>> {
        let body: Vec<u8> = index.iter().flat_map(|entry| entry.to_bytes()).collect();
        seal(Layout::Blocks(guarantee(self.rules)), self.rules, &body)
    }

    /// A ply's blocks, which are added to the index.
    fn compress(&self, layer: &Layer<P>, index: &mut Vec<Entry>) -> Result<Vec<u8>> {
        let ply = layer.ply();
        if ply == 0 {
            check_start(self.rules, code::verdict(P, code::at(layer.row(0), 0), 0).outcome())?;
        }
        if ply + PLAYED_OUT >= self.sweep.board.cells {
            return Ok(Vec::new());
        }
        let runs = layer.sets.par_chunks(WORDS_A_RUN.div_ceil(layer.colourings.words).min(1 << 14));
        let runs: io::Result<Vec<_>> = runs.map(|sets| self.compress_run(layer, sets)).collect();
        let mut bytes = Vec::new();
        for (first_set, block) in runs.map_err(|e| Error::Internal(e.to_string()))?.concat() {
            let end = index.last().map_or(0, |last| last.end) + block.len() as u64;
            index.push(Entry { ply: ply as u8, first_set, end, checksum: checksum(&block) });
            bytes.extend(block);
        }
        Ok(bytes)
    }

    fn compress_run(&self, layer: &Layer<P>, sets: &[u32]) -> io::Result<Vec<(u32, Vec<u8>)>> {
        let (mut draft, mut quiet) = (Draft::new(&layer.colourings), Quiet::default());
        let mut blocks = Vec::new();
        self.sweep.cpu.run(
            #[inline(always)]
            |cpu| {
                for &set in sets {
                    let mask = quiet.mask(&self.sweep.board, &layer.colourings, set.into());
                    draft.push(cpu, set, layer.row(set.into()), mask);
                    if draft.is_full() {
                        blocks.extend(draft.take());
                    }
                }
            },
        );
        blocks.extend(draft.take());
        blocks
            .into_iter()
            .map(|(first_set, raw)| Ok((first_set, compress(&raw, ZSTD_LEVEL)?)))
            .collect()
    }
}
