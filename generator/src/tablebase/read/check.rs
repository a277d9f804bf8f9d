//! The checks that read all of a tablebase's blocks.

use oxo_player::{Guarantee, Position};
use rayon::prelude::*;

use super::version_1::{BlockV1, DecoderV1};
use super::{Decoder, Tablebase, version_2};
use crate::solve::planes::code::{Code, Distances, ForcedOutcomes};
use crate::solve::planes::count::count_unfinished;
use crate::solve::planes::solution::look_up;
use crate::solve::planes::strip::Strip;
use crate::solve::planes::sweep::Sweep;
use crate::solve::verdict::Verdict;
use crate::support::error::Result;
use crate::support::options::Options;
use crate::support::resources::need_minimum;
use crate::tablebase::block::Misprediction;

/// A position whose stored value is wrong, with the correct value.
type Mismatch = Option<(Position, Verdict)>;

/// The result of comparing a tablebase with a fresh solution.
#[derive(Default)]
pub(crate) struct Comparison {
    pub checked: u64,
    /// The first mismatch found.
    pub mismatch: Mismatch,
}

impl Comparison {
    fn add(&mut self, checked: u64, mismatch: Mismatch) {
        (self.checked, self.mismatch) = (self.checked + checked, self.mismatch.or(mismatch));
    }
}

impl Tablebase<'_> {
    /// Checks that each block matches its checksum and decodes.
    ///
    /// # Errors
    /// For the first block that is damaged or unreadable.
    pub fn check_blocks(&self) -> Result<()> {
        let error = |number| match self.decoder {
            Decoder::V1(_) => BlockV1::read(&self.blocks, number).err(),
            Decoder::V2(_) => version_2::read(&self.blocks, number).err(),
        };
        let numbers = (0..self.blocks.index.entries.len()).into_par_iter();
        numbers.find_map_first(error).map_or(Ok(()), Err)
    }

    /// Solves the game again, ply by ply, and compares every stored value. The full board is valued
    /// by the rules, so by induction every position agrees with its children.
    ///
    /// # Errors
    /// If a block is damaged, or as [`Sweep::for_each_ply`].
    pub fn compare_with_children(&self, options: &Options) -> Result<Comparison> {
        match self.blocks.guarantee {
            Guarantee::Perfect => self.compare::<Distances>(options),
            _ => self.compare::<ForcedOutcomes>(options),
        }
    }

    fn compare<C: Code>(&self, options: &Options) -> Result<Comparison> {
        let sweep =
            Sweep::new::<C>(format!("checking all of {}", self.rules), &self.rules, options)?;
        if let Decoder::V1(rows) = &self.decoder {
            return self.compare_version_1::<C>(rows, &sweep);
        }
        let mut found = Comparison::default();
        sweep.run(
            |strip| Ok((count_unfinished(strip), self.compare_strip::<C>(strip)?)),
            |_, strips| {
                strips.into_iter().for_each(|(checked, mismatch)| found.add(checked, mismatch));
                Ok(())
            },
        )?;
        Ok(found)
    }

    fn compare_strip<C: Code>(&self, strip: &Strip<'_, C>) -> Result<Mismatch> {
        let (right, mut stored): (Vec<_>, _) = (Misprediction::all_of(strip).collect(), Vec::new());
        for number in self.blocks.index.blocks_of(strip.ply, strip.number) {
            stored.extend(version_2::read(&self.blocks, number)?);
        }
        if stored == right {
            return Ok(None);
        }
        // A table may also store correctly predicted values, so compare its answers.
        for offset in stored.iter().chain(&right).map(|stored| stored.offset as usize) {
            if let Some(position) = strip.position(offset)
                && !self.value(&position)?.agrees_with(strip.verdict(offset))
            {
                return Ok(Some((position, strip.verdict(offset))));
            }
        }
        Ok(None)
    }

    /// Version 1 orders its positions differently, so each ply is kept in memory for lookups.
    fn compare_version_1<C: Code>(&self, rows: &DecoderV1, sweep: &Sweep) -> Result<Comparison> {
        need_minimum(&sweep.description, sweep.footprint.disk(2), &sweep.options)?;
        let mut found = Comparison::default();
        sweep.run(
            |strip: &Strip<'_, C>| Ok((count_unfinished(strip), Box::from(strip.codes))),
            |ply, strips| {
                let (counts, strips): (Vec<u64>, Vec<_>) = strips.into_iter().unzip();
                let wrong = |(position, said): (Position, Verdict)| {
                    let right = look_up(sweep, &strips, &position)?;
                    (!said.agrees_with(right)).then_some((position, right))
                };
                let mismatch = rows.sets(ply).into_par_iter().find_map_first(|set| {
                    rows.claims(&self.blocks, set).map(|mut all| all.find_map(wrong)).transpose()
                });
                found.add(counts.iter().sum(), mismatch.transpose()?);
                Ok(())
            },
        )?;
        Ok(found)
    }
}
