//! Every ply of a game in memory, with distances.

use oxo_player::{Game, Position, Value};
use rayon::prelude::*;

use super::board::{Board, lines_within};
use super::code::{self, DISTANCES};
use super::colourings::{LANES, subsets};
use super::layer::Layer;
use super::sweep::Sweep;
use crate::rules::owned::Rules;
use crate::support::error::Result;
use crate::support::options::Options;
use crate::support::room::need_memory;

pub(crate) struct Solution {
    board: Board,
    /// From the full board back to the start.
    layers: Vec<Layer<DISTANCES>>,
}

/// What a position takes while a table is packed from it, for each of its bits in the layers.
const PACKING_BYTES_A_BIT: u64 = 8;

impl Solution {
    pub fn takes(game: &Game<'_>) -> bool {
        Sweep::<DISTANCES>::takes(game)
    }

    pub fn solve(rules: &Rules, options: &Options) -> Result<Solution> {
        let sweep = Sweep::new(rules, &options.quiet())?;
        let codes: u64 = sweep.layer_bytes().iter().sum();
        need_memory(&format!("solving all of {rules}"), codes * 8 * PACKING_BYTES_A_BIT, options)?;
        let mut layers = Vec::new();
        for ply in (0..=sweep.board.cells).rev() {
            layers.push(sweep.solve(ply, layers.last(), None)?);
        }
        Ok(Solution { board: sweep.board, layers })
    }

    /// The value of a position that the game can reach.
    pub fn value(&self, position: &Position) -> Value {
        let address = self.board.address(position);
        let row = self.layers[self.board.cells - address.ply].row(address.set);
        value_of(code::at(row, address.colouring), address.ply)
    }

    pub fn longest(&self) -> u16 {
        self.unfinished(|_, _, value| value.plies().unwrap_or(0)).max().unwrap_or(0)
    }

    /// Every position without a line, up to symmetry. Some symmetric ones come more than once.
    pub fn positions(&self) -> impl ParallelIterator<Item = Position> {
        self.unfinished(|set, x_stones, _| self.board.position(set, x_stones))
    }

    /// Maps the set, the colouring and the value of each position without a line.
    fn unfinished<T: Send>(
        &self,
        map: impl Fn(u64, u64, Value) -> T + Send + Sync + Copy,
    ) -> impl ParallelIterator<Item = T> {
        self.layers.par_iter().flat_map(move |layer| {
            layer.sets.par_iter().flat_map_iter(move |&set| {
                let (set, ply, mut lines) = (u64::from(set), layer.ply(), Vec::new());
                lines_within(&self.board, set, 0, &mut lines);
                let (row, mut finished) = (layer.row(set), [[0; LANES]; 2]);
                subsets(ply, ply.div_ceil(2)).enumerate().filter_map(move |(index, x_stones)| {
                    if index.is_multiple_of(64 * LANES) {
                        finished = layer.colourings.any_monochrome(index / (64 * LANES), &lines);
                    }
                    let lane = index / 64 % LANES;
                    ((finished[0][lane] | finished[1][lane]) >> (index % 64) & 1 == 0)
                        .then(|| map(set, x_stones, value_of(code::at(row, index), ply)))
                })
            })
        })
    }
}

fn value_of(code: u8, ply: usize) -> Value {
    code::verdict(DISTANCES, code, ply).value().expect("five planes hold distances")
}
