//! Decodes the blocks of format version 1, which store every quiet position. `docs/format.md` gives
//! the layout, and defines set, colouring and row.

use oxo_player::rules::{masks, unfinished};
use oxo_player::table::take_number;
use oxo_player::{Guarantee, Position, TableError, Value};

use super::blocks::BlockReader;
use crate::rules::geometry::{BitPermutation, Geometry};
use crate::solve::planes::bits::{ones, spread, subsets};
use crate::solve::planes::board::ply_of;
use crate::solve::verdict::Verdict;
use crate::support::error::{Error, Result};
use crate::support::lists::Lists;

pub(super) const MAX_CELLS: usize = 25;

/// Positions with at most this many empty cells are not stored: the reader searches them.
pub(super) const PLAYED_OUT: usize = 3;

/// A quiet position's colouring in the high bits, and its code in the low eight.
type Coloured = u32;

pub(super) struct DecoderV1 {
    cells: usize,
    lines: Vec<u64>,
    /// For each symmetry, the map from the game's squares to the table's cells.
    images: Vec<BitPermutation>,
    to_game: BitPermutation,
    decoded: Lists<u64, Coloured>,
}

impl DecoderV1 {
    pub(super) fn new(geometry: &Geometry) -> DecoderV1 {
        let mut order: Vec<usize> = ones(geometry.cells).collect();
        order.sort_by_key(|&square| {
            let orbit =
                geometry.permutations.iter().fold(0, |orbit, s| orbit | s.apply(1 << square));
            (orbit.count_ones(), orbit.trailing_zeros(), square)
        });
        let cell = |square: u64| order.iter().position(|&known| 1 << known == square);
        let image = |symmetry: &BitPermutation| {
            BitPermutation::new(64, |square| {
                cell(symmetry.apply(1 << square)).map_or(0, |cell| 1 << cell)
            })
        };
        let images: Vec<BitPermutation> = geometry.permutations.iter().map(image).collect();
        DecoderV1 {
            cells: order.len(),
            lines: geometry.lines.iter().map(|&line| images[0].apply(line)).collect(),
            images,
            to_game: BitPermutation::new(order.len(), |cell| 1 << order[cell]),
            decoded: Lists::new(),
        }
    }

    pub(super) fn value(&self, blocks: &BlockReader<'_>, position: &Position) -> Result<Verdict> {
        let (ply, (mover, other)) = (ply_of(position), masks(position));
        let first = if ply.is_multiple_of(2) { mover } else { other };
        let images = self.images.iter().map(|s| (s.apply(mover | other), s.apply(first)));
        let (set, first) = images.min().unwrap_or_default();
        let row = self.decoded.get(set, || self.row(blocks, set))?;
        let found = row.binary_search_by_key(&within(first, set), |&entry| u64::from(entry >> 8));
        let found =
            found.map_err(|_| Error::Internal("a quiet position is not in its row".into()))?;
        Ok(verdict(row[found] as u8, ply, blocks.guarantee))
    }

    /// The sets of a ply that may have a row.
    pub(super) fn sets(&self, ply: usize) -> Vec<u64> {
        let is_least = |&set: &u64| {
            self.images.iter().all(|image| image.apply(self.to_game.apply(set)) >= set)
        };
        subsets(self.cells, ply)
            .filter(|set| ply + PLAYED_OUT < self.cells && is_least(set))
            .collect()
    }

    /// Every position in a set's row, with its stored value.
    pub(super) fn claims(
        &self,
        blocks: &BlockReader<'_>,
        set: u64,
    ) -> Result<impl Iterator<Item = (Position, Verdict)>> {
        let ply = set.count_ones() as usize;
        Ok(self.row(blocks, set)?.into_iter().map(move |entry| {
            let first = spread(u64::from(entry >> 8), set);
            let sides = [first, set ^ first].map(|cells| self.to_game.apply(cells));
            let position = unfinished(sides[ply % 2], sides[1 - ply % 2]);
            (position, verdict(entry as u8, ply, blocks.guarantee))
        }))
    }

    fn row(&self, blocks: &BlockReader<'_>, set: u64) -> Result<Vec<Coloured>> {
        let ply = set.count_ones() as usize;
        let near = self.lines.iter().filter(|&line| (line & !set).count_ones() <= 1);
        let near: Vec<u64> = near.map(|&line| within(line, set)).collect();
        let is_quiet = |first: &u64| near.iter().all(|&line| ![0, line].contains(&(first & line)));
        let mut row: Vec<Coloured> = subsets(ply, ply.div_ceil(2))
            .filter(is_quiet)
            .map(|first| (first << 8) as u32)
            .collect();
        if row.is_empty() {
            return Ok(row);
        }
        let cause = TableError::Malformed("its index lacks a block");
        let number = blocks.index.find(ply, 0, set as u32);
        let number = number.ok_or_else(|| Error::Table { path: blocks.path.clone(), cause })?;
        let block = BlockV1::read(blocks, number)?;
        let listed = block.rows.iter().find(|listed| (listed.0, listed.1) == (set, row.len()));
        let &(.., start) = listed.ok_or_else(|| blocks.damaged(number, "it lacks a row"))?;
        for (plane, bytes) in block.planes.iter().enumerate() {
            for (index, entry) in row.iter_mut().enumerate() {
                *entry |= u32::from(bytes[start + index / 8] >> (index % 8) & 1) << plane;
            }
        }
        Ok(row)
    }
}

/// Extracts the bits of `cells` that `set` selects, like the PEXT instruction.
fn within(cells: u64, set: u64) -> u64 {
    ones(set).enumerate().fold(0, |found, (number, cell)| found | (cells >> cell & 1) << number)
}

fn verdict(stored: u8, ply: usize, guarantee: Guarantee) -> Verdict {
    let draw = if guarantee == Guarantee::Perfect { 16 } else { 1 };
    let code = i32::from(stored) ^ draw;
    let end = if code > draw { 59 - 2 * code } else { 2 * code - 6 };
    let plies = (end - ply as i32).max(0) as u16;
    match ((code > draw) == ply.is_multiple_of(2), guarantee) {
        _ if stored == 0 => Verdict::Exact(Value::Draw),
        (true, Guarantee::Perfect) => Verdict::Exact(Value::Win(plies)),
        (false, Guarantee::Perfect) => Verdict::Exact(Value::Loss(plies)),
        (true, _) => Verdict::Win,
        (false, _) => Verdict::Loss,
    }
}

pub(super) struct BlockV1 {
    /// Each row's set, its number of quiet positions, and where it starts in a plane.
    rows: Vec<(u64, usize, usize)>,
    planes: Vec<Vec<u8>>,
}

impl BlockV1 {
    pub(super) fn read(blocks: &BlockReader<'_>, number: usize) -> Result<BlockV1> {
        let planes = if blocks.guarantee == Guarantee::Perfect { 5 } else { 2 };
        blocks.read(number, |mut rest, entry| {
            let mut number = || take_number(&mut rest);
            let (mut rows, mut set, mut start) = (Vec::new(), u64::from(entry.first), 0usize);
            for _ in 0..number()? {
                set += number()? as u64;
                let count = number()?;
                rows.push((set, count, start));
                start = start.checked_add(count.div_ceil(8))?;
            }
            (start > 0 && Some(rest.len()) == start.checked_mul(planes))
                .then(|| BlockV1 { rows, planes: rest.chunks(start).map(<[u8]>::to_vec).collect() })
        })
    }
}
