//! The checks that read all of a table's blocks.

use oxo_player::{Guarantee, Position};
use rayon::prelude::*;

use super::rows::{Block, Rows};
use super::{Stored, Tablebase, surprises};
use crate::solve::planes::code::{Code, Distances, Forcing};
use crate::solve::planes::count::count_unfinished;
use crate::solve::planes::solution::look_up;
use crate::solve::planes::strip::Strip;
use crate::solve::planes::sweep::Sweep;
use crate::solve::verdict::Verdict;
use crate::support::error::Result;
use crate::support::options::Options;
use crate::support::resources::need_minimum;
use crate::tablebase::block::Surprise;

/// A position in which the table is wrong, with what its children make it.
type Mismatch = Option<(Position, Verdict)>;

/// What comparing a table with a new sweep found.
#[derive(Default)]
pub(crate) struct Comparison {
    pub checked: u64,
    /// The first.
    pub mismatch: Mismatch,
}

impl Comparison {
    fn add(&mut self, checked: u64, mismatch: Mismatch) {
        (self.checked, self.mismatch) = (self.checked + checked, self.mismatch.or(mismatch));
    }
}

impl Tablebase<'_> {
    /// Checks each block's checksum, and that it decodes.
    pub fn check_blocks(&self) -> Result<()> {
        let error = |number| match self.stored {
            Stored::Rows(_) => Block::read(&self.blocks, number).err(),
            Stored::Surprises(_) => surprises::read(&self.blocks, number).err(),
        };
        let numbers = (0..self.blocks.index.entries.len()).into_par_iter();
        numbers.find_map_first(error).map_or(Ok(()), Err)
    }

    /// Works out each ply from the next, and compares all that is stored with that. The last ply
    /// comes from the rules, so by induction every position agrees with its children.
    pub fn compare_with_children(&self, options: &Options) -> Result<Comparison> {
        match self.blocks.guarantee {
            Guarantee::Perfect => self.compare::<Distances>(options),
            _ => self.compare::<Forcing>(options),
        }
    }

    fn compare<C: Code>(&self, options: &Options) -> Result<Comparison> {
        let sweep =
            Sweep::new::<C>(format!("checking all of {}", self.rules), &self.rules, options)?;
        if let Stored::Rows(rows) = &self.stored {
            return self.compare_rows::<C>(rows, &sweep);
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
        let (right, mut stored): (Vec<_>, _) = (Surprise::all_of(strip).collect(), Vec::new());
        for number in self.blocks.index.blocks_of(strip.ply, strip.number) {
            stored.extend(surprises::read(&self.blocks, number)?);
        }
        if stored == right {
            return Ok(None);
        }
        // A table may store more than it must, so what counts is its answer.
        for place in stored.iter().chain(&right).map(|surprise| surprise.place as usize) {
            if let Some(position) = strip.position(place)
                && !self.value(&position)?.agrees_with(strip.verdict(place))
            {
                return Ok(Some((position, strip.verdict(place))));
            }
        }
        Ok(None)
    }

    /// Version 1 has its positions in another order, so a whole ply is held to look them up in.
    fn compare_rows<C: Code>(&self, rows: &Rows, sweep: &Sweep) -> Result<Comparison> {
        need_minimum(&sweep.job, sweep.needs.disk(2), &sweep.options)?;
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
