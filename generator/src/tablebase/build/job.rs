//! A game's tablebase, before it is made: its sweep, and how strips become blocks.

use std::ops::Range;

use oxo_player::Guarantee;
use oxo_player::rules::Fact;
use oxo_player::table::Layout;

use crate::rules::container::seal;
use crate::rules::geometry::Geometry;
use crate::rules::owned::Rules;
use crate::rules::size::{check_state_count, check_table};
use crate::solve::planes::code::{Code, Distances, Forcing};
use crate::solve::planes::layout::{Sink, Source};
use crate::solve::planes::strip::Strip;
use crate::solve::planes::sweep::Sweep;
use crate::solve::stealing::check_start;
use crate::support::error::{Result, check_count};
use crate::support::limits::{MAX_BLOCKS, MAX_DISTANCE_CELLS};
use crate::support::options::Options;
use crate::tablebase::block::Block;
use crate::tablebase::index::Entry;

/// All of a job's tiles are at least so many times as large as its table.
const TILE_BYTES_A_TABLE_BYTE: u64 = 128;

pub(crate) struct Job {
    pub rules: Rules,
    pub guarantee: Guarantee,
    pub sweep: Sweep,
}

impl Job {
    pub fn new(rules: &Rules, options: &Options) -> Result<Job> {
        // Other games are refused below and pointed to an uncompressed table, so that must fit.
        if !rules.has(Fact::OnlyPlacing) {
            check_table(rules)?;
            check_state_count(rules, Geometry::new(rules.game()).permutations.len())?;
        }
        let task = format!("compiling {rules}");
        let (guarantee, sweep) = if rules.cell_count() <= MAX_DISTANCE_CELLS {
            (Guarantee::Perfect, Sweep::new::<Distances>(task, rules, options)?)
        } else {
            (Guarantee::Outcome, Sweep::new::<Forcing>(task, rules, options)?)
        };
        Ok(Job { rules: rules.clone(), guarantee, sweep })
    }

    /// The whole table, made without a work folder.
    pub fn table(&self) -> Result<Vec<u8>> {
        let (mut index, mut bytes) = (Vec::new(), Vec::new());
        let gather = |ply, strips: Vec<Vec<Block>>| {
            for block in strips.into_iter().flatten() {
                block.enter(ply, &mut index);
                bytes.extend(block.bytes);
            }
            Ok(())
        };
        match self.guarantee {
            Guarantee::Perfect => self.sweep.run(|strip| self.blocks::<Distances>(strip), gather),
            _ => self.sweep.run(|strip| self.blocks::<Forcing>(strip), gather),
        }?;
        Ok([self.head(&index)?, bytes].concat())
    }

    /// [`Sweep::solve`], for each strip's blocks.
    pub(super) fn solve(
        &self,
        ply: usize,
        strips: Range<usize>,
        source: Option<&dyn Source>,
        sinks: &[&dyn Sink],
    ) -> Result<Vec<Vec<Block>>> {
        let sweep = &self.sweep;
        match self.guarantee {
            Guarantee::Perfect => {
                sweep.solve(ply, strips, source, sinks, |strip| self.blocks::<Distances>(strip))
            }
            _ => sweep.solve(ply, strips, source, sinks, |strip| self.blocks::<Forcing>(strip)),
        }
    }

    fn blocks<C: Code>(&self, strip: &Strip<'_, C>) -> Result<Vec<Block>> {
        if strip.ply == 0 {
            check_start(&self.rules, strip.verdict(0).outcome())?;
        }
        Block::all_of(strip, self.guarantee)
    }

    /// All that stands before the blocks.
    pub(super) fn head(&self, index: &[Entry]) -> Result<Vec<u8>> {
        check_count("blocks", index.len(), MAX_BLOCKS)?;
        let body: Vec<u8> = index.iter().flat_map(|entry| entry.to_bytes()).collect();
        seal(Layout::Blocks(self.guarantee), &self.rules, &body)
    }

    /// What so many bytes of tiles take, with a generous estimate of the blocks and of the table.
    pub fn disk(&self, tile_bytes: u64) -> u64 {
        tile_bytes + 2 * self.sweep.needs.ply_bytes.iter().sum::<u64>() / TILE_BYTES_A_TABLE_BYTE
    }
}
