//! The checks that read all of a table's blocks.

use oxo_player::Position;
use rayon::prelude::*;

use crate::open::tablebase::Tablebase;
use crate::pack::blocks::block::{Block, PLAYED_OUT, Quiet};
use crate::solve::cpu::Cpu;
use crate::solve::planes::code::{self, DISTANCES, OUTCOMES};
use crate::solve::planes::colourings::subsets;
use crate::solve::planes::layer::Layer;
use crate::solve::planes::sweep::Sweep;
use crate::solve::verdict::Verdict;
use crate::support::error::Result;
use crate::support::options::Options;

/// What comparing stored positions with their children found.
#[derive(Default)]
pub(crate) struct Comparison {
    pub checked: u64,
    /// The first position that differs, with what its children make it.
    pub mismatch: Option<(Position, Verdict)>,
}

impl Comparison {
    fn then(self, later: Comparison) -> Comparison {
        Comparison {
            checked: self.checked + later.checked,
            mismatch: self.mismatch.or(later.mismatch),
        }
    }
}

impl Tablebase<'_> {
    /// Checks each block's checksum, and that it decodes.
    pub fn check_blocks(&self) -> Result<()> {
        let errors = (0..self.index.len()).into_par_iter().find_map_first(|n| self.block(n).err());
        errors.map_or(Ok(()), Err)
    }

    /// Works out each ply from the next, and compares every stored position with that. The last
    /// plies come from the rules, so by induction every position agrees with its children.
    pub fn compare_with_children(&self, options: &Options) -> Result<Comparison> {
        match self.planes() {
            DISTANCES => self.compare::<DISTANCES>(options),
            _ => self.compare::<OUTCOMES>(options),
        }
    }

    fn compare<const P: usize>(&self, options: &Options) -> Result<Comparison> {
        let sweep = Sweep::<P>::new(&self.rules, options)?;
        let mut found = Comparison::default();
        sweep.run(&format!("checking all of {}", self.rules), None, |layer| {
            if layer.ply() + PLAYED_OUT < sweep.board.cells {
                let runs = layer.sets.par_chunks(64 * layer.rows_a_batch()).map(|sets| {
                    sweep.cpu.run(
                        #[inline(always)]
                        |cpu| self.compare_rows(cpu, &sweep, layer, sets),
                    )
                });
                for run in runs.collect::<Vec<_>>() {
                    found = std::mem::take(&mut found).then(run?);
                }
            }
            Ok(())
        })?;
        Ok(found)
    }

    #[inline(always)]
    fn compare_rows<const P: usize>(
        &self,
        cpu: Cpu,
        sweep: &Sweep<P>,
        layer: &Layer<P>,
        sets: &[u32],
    ) -> Result<Comparison> {
        let (ply, mut quiet, mut found) = (layer.ply(), Quiet::default(), Comparison::default());
        let mut open: Option<(usize, Block)> = None;
        for set in sets.iter().map(|&set| u64::from(set)) {
            let mask = quiet.mask(&sweep.board, &layer.colourings, set);
            let count: u64 = mask.iter().map(|word| u64::from(word.count_ones())).sum();
            if count == 0 {
                continue;
            }
            let number = self.find_block(ply, set)?;
            let block = match open.take() {
                Some((known, block)) if known == number => block,
                _ => self.block(number)?,
            };
            let stored = block.row(cpu, set, mask).ok_or_else(|| self.lacks_row(number))?;
            open = Some((number, block));

            let solved = layer.row(set);
            let wrong = (0..mask.len()).find_map(|word| {
                let differ =
                    (0..P).fold(0, |all, p| all | stored.planes[p][word] ^ solved[word][p]);
                let differ = differ & mask[word];
                (differ != 0).then(|| 64 * word + differ.trailing_zeros() as usize)
            });
            let mismatch = wrong.and_then(|colouring| {
                let x_stones = subsets(ply, ply.div_ceil(2)).nth(colouring)?;
                let right = code::verdict(P, code::at(solved, colouring), ply);
                Some((sweep.board.position(set, x_stones), right))
            });
            found = found.then(Comparison { checked: count * sweep.board.orbit(set), mismatch });
        }
        Ok(found)
    }
}
