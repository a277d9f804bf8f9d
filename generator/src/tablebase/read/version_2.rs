//! Decodes the blocks of format version 2, which store only mispredicted values.

use oxo_player::{Guarantee, Position, Value};

use super::blocks::BlockReader;
use crate::rules::geometry::Geometry;
use crate::solve::forcing::ThreatSearch;
use crate::solve::planes::board::{SplitBoard, ply_of};
use crate::solve::planes::layout::PlyLayout;
use crate::solve::verdict::Verdict;
use crate::support::error::Result;
use crate::support::lists::Lists;
use crate::tablebase::block::{Misprediction, decode};

pub(super) struct DecoderV2 {
    geometry: Geometry,
    board: SplitBoard,
    layouts: Vec<PlyLayout>,
    decoded: Lists<usize, Misprediction>,
}

impl DecoderV2 {
    pub(super) fn new(geometry: Geometry) -> DecoderV2 {
        let (board, decoded) = (SplitBoard::new(&geometry), Lists::new());
        DecoderV2 { geometry, layouts: PlyLayout::all(&board), board, decoded }
    }

    pub(super) fn value(
        &self,
        blocks: &BlockReader<'_>,
        position: &Position,
    ) -> Result<Option<Verdict>> {
        let ply = ply_of(position);
        let found = self.layouts[ply].offset(&self.board, position).and_then(|(strip, offset)| {
            Some((blocks.index.find(ply, strip, offset as u32)?, offset as u32))
        });
        let Some((number, offset)) = found else { return Ok(None) };
        let block = self.decoded.get(number, || read(blocks, number))?;
        let stored = block.binary_search_by_key(&offset, |stored| stored.offset).ok();
        Ok(stored.map(|index| block[index].verdict(blocks.guarantee)))
    }

    pub(super) fn predict(&self, blocks: &BlockReader<'_>, position: &Position) -> Value {
        ThreatSearch::new(&self.geometry, blocks.guarantee == Guarantee::Perfect).value(position)
    }
}

pub(super) fn read(blocks: &BlockReader<'_>, number: usize) -> Result<Vec<Misprediction>> {
    blocks.read(number, |raw, entry| decode(raw, entry.first, blocks.guarantee))
}
