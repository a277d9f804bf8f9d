//! Solves a game into blocks, and joins the blocks into a tablebase.

use std::io::{self, Write};
use std::ops::Range;

use oxo_player::Guarantee;
use oxo_player::rules::Fact;
use oxo_player::table::Layout;

use super::segment::Segment;
use crate::rules::container::seal;
use crate::rules::geometry::Geometry;
use crate::rules::owned::Rules;
use crate::rules::size::{check_state_count, check_table};
use crate::solve::planes::code::{Code, Distances, ForcedOutcomes};
use crate::solve::planes::layout::{TileSink, TileSource};
use crate::solve::planes::strip::Strip;
use crate::solve::planes::sweep::Sweep;
use crate::solve::stealing::check_start;
use crate::support::error::{Error, Result, check_count};
use crate::support::limits::{MAX_BLOCKS, MAX_DISTANCE_CELLS};
use crate::support::options::Options;
use crate::tablebase::block::CompressedBlock;
use crate::tablebase::index::total_bytes;

/// A job's tiles are, in total, at least this many times the size of its table.
const TILE_BYTES_PER_TABLE_BYTE: u64 = 128;

pub(crate) struct Job {
    pub rules: Rules,
    pub guarantee: Guarantee,
    pub sweep: Sweep,
}

impl Job {
    /// Plans a game's tablebase.
    ///
    /// # Errors
    /// If the game has an extension rule or too many cells.
    pub fn new(rules: &Rules, options: &Options) -> Result<Job> {
        // The error for these games suggests an uncompressed table, so first check that one would
        // fit.
        if !rules.has(Fact::OnlyPlacing) {
            check_table(rules)?;
            check_state_count(rules, Geometry::new(rules.game()).permutations.len())?;
        }
        let task = format!("compiling {rules}");
        let (guarantee, sweep) = if rules.cell_count() <= MAX_DISTANCE_CELLS {
            (Guarantee::Perfect, Sweep::new::<Distances>(task, rules, options)?)
        } else {
            (Guarantee::Outcome, Sweep::new::<ForcedOutcomes>(task, rules, options)?)
        };
        Ok(Job { rules: rules.clone(), guarantee, sweep })
    }

    /// Builds the tablebase in memory, without a work folder.
    ///
    /// # Errors
    /// As [`Sweep::for_each_ply`], and if there are too many blocks.
    pub fn table(&self) -> Result<Vec<u8>> {
        let mut segments = Vec::new();
        self.sweep.for_each_ply(None, |ply, source, sink| {
            let strips = self.sweep.layouts[ply].strips();
            segments.push(Segment::in_memory(self.solve(ply, strips, source, sink.as_slice())?));
            Ok(())
        })?;
        let joined = self.join(segments)?;
        let mut table = Vec::with_capacity(joined.size as usize);
        joined.write(&mut table).map_err(Error::Output)?;
        Ok(table)
    }

    /// Solves some strips with [`Sweep::solve`], and returns their blocks in order.
    pub(super) fn solve(
        &self,
        ply: usize,
        strips: Range<usize>,
        source: Option<&dyn TileSource>,
        sinks: &[&dyn TileSink],
    ) -> Result<Vec<CompressedBlock>> {
        let sweep = &self.sweep;
        let by_strip = match self.guarantee {
            Guarantee::Perfect => {
                sweep.solve(ply, strips, source, sinks, |strip| self.blocks::<Distances>(strip))
            }
            _ => sweep
                .solve(ply, strips, source, sinks, |strip| self.blocks::<ForcedOutcomes>(strip)),
        };
        Ok(by_strip?.into_iter().flatten().collect())
    }

    fn blocks<C: Code>(&self, strip: &Strip<'_, C>) -> Result<Vec<CompressedBlock>> {
        if strip.ply == 0 {
            check_start(&self.rules, strip.verdict(0).outcome())?;
        }
        CompressedBlock::all_of(strip, self.guarantee)
    }

    /// Merges the indexes of segments, which must be in the order of solving, under one header.
    pub(super) fn join(&self, segments: Vec<Segment>) -> Result<JoinedTable> {
        check_count("blocks", segments.iter().map(|s| s.index.len()).sum(), MAX_BLOCKS)?;
        let (mut index, mut start) = (Vec::new(), 0);
        for segment in &segments {
            index.extend(segment.index.iter().flat_map(|entry| entry.to_bytes(start)));
            start += total_bytes(&segment.index);
        }
        let head = seal(Layout::Blocks(self.guarantee), &self.rules, &index)?;
        Ok(JoinedTable { size: head.len() as u64 + start, head, segments })
    }

    /// The disk space for this many bytes of tiles, plus a generous estimate for the blocks and the
    /// table.
    pub fn disk(&self, tile_bytes: u64) -> u64 {
        tile_bytes
            + 2 * self.sweep.footprint.ply_bytes.iter().sum::<u64>() / TILE_BYTES_PER_TABLE_BYTE
    }
}

/// A tablebase that is ready to be written.
pub(super) struct JoinedTable {
    /// The header and the index.
    pub head: Vec<u8>,
    pub size: u64,
    segments: Vec<Segment>,
}

impl JoinedTable {
    pub(super) fn write(&self, out: &mut dyn Write) -> io::Result<()> {
        out.write_all(&self.head)?;
        self.segments.iter().try_for_each(|segment| segment.copy_blocks(out))
    }
}
