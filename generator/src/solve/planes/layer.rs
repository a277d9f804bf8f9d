//! The codes of one ply.

use rayon::prelude::*;

use super::board::Board;
use super::colourings::{self, Colourings};
use crate::support::error::Result;
use crate::support::refusal::Refusal;
use crate::support::room::spare_memory;
use crate::support::system::{Pages, pages};

/// Rows are dealt to threads in batches of about this many words.
const WORDS_A_BATCH: usize = 1 << 12;

pub(crate) struct Layer<const P: usize> {
    pub colourings: Colourings,
    /// The occupied set of each row, ascending.
    pub sets: Vec<u32>,
    /// For each 32 sets: which have a row, and how many rows come before them.
    directory: Vec<(u32, u32)>,
    memory: Pages,
}

impl<const P: usize> Layer<P> {
    /// A layer that is yet to be filled. It takes over the memory of a spent one if that is large
    /// enough, as fresh pages are slow to fault in.
    pub fn new(board: &Board, ply: usize, spent: Option<Layer<P>>) -> Result<Self> {
        let (colourings, sets) = rayon::join(|| Colourings::new(ply), || board.least_sets(ply));
        let mut directory = vec![(0, 0); sets.last().map_or(0, |&last| last as usize / 32 + 1)];
        for (row, &set) in sets.iter().enumerate().rev() {
            let (present, before) = &mut directory[set as usize / 32];
            (*present, *before) = (*present | 1 << (set % 32), row as u32);
        }
        let bytes = Layer::<P>::bytes(ply, sets.len() as u64) as usize;
        let memory = match spent.map(|layer| layer.memory).filter(|memory| memory.len() >= bytes) {
            Some(memory) => memory,
            None => allocate(bytes)?,
        };
        Ok(Layer { colourings, sets, directory, memory })
    }

    /// The size of the codes of this many rows.
    pub fn bytes(ply: usize, rows: u64) -> u64 {
        rows * (colourings::count(ply).div_ceil(64) * size_of::<[u64; P]>()) as u64
    }

    pub fn ply(&self) -> usize {
        self.colourings.ply
    }

    #[inline(always)]
    pub fn codes(&self) -> &[[u64; P]] {
        let words = self.sets.len() * self.colourings.words;
        bytemuck::cast_slice(&self.memory[..8 * P * words]).as_chunks().0
    }

    /// The sets and colourings, and the codes to fill in.
    pub fn parts(&mut self) -> (&[u32], &Colourings, &mut [[u64; P]]) {
        let words = self.sets.len() * self.colourings.words;
        let codes = bytemuck::cast_slice_mut(&mut self.memory[..8 * P * words]).as_chunks_mut().0;
        (&self.sets, &self.colourings, codes)
    }

    /// The row of a set that no symmetry makes less.
    #[inline(always)]
    pub fn row(&self, set: u64) -> &[[u64; P]] {
        let (present, before) = self.directory[set as usize / 32];
        let row = before + (present & ((1 << (set % 32)) - 1)).count_ones();
        &self.codes()[row as usize * self.colourings.words..][..self.colourings.words]
    }

    pub fn rows_a_batch(&self) -> usize {
        WORDS_A_BATCH.div_ceil(self.colourings.words)
    }

    /// The sets, in batches to work on in parallel.
    pub fn batches(&self) -> impl IndexedParallelIterator<Item = &[u32]> {
        self.sets.par_chunks(self.rows_a_batch())
    }
}

fn allocate(bytes: usize) -> Result<Pages> {
    let memory = pages(bytes).map_err(|_| Refusal::Memory {
        job: "the next ply".into(),
        needed: (bytes as u64).div_ceil(1_000_000),
        room: spare_memory() / 1_000_000,
    })?;
    Ok(memory)
}
