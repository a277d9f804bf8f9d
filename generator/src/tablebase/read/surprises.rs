//! The value of a quiet position: the stored one, or else what threats foretell.

use oxo_player::{Guarantee, Position, Value};

use super::blocks::Blocks;
use crate::rules::geometry::Geometry;
use crate::solve::forcing::Foresight;
use crate::solve::planes::board::{Board, ply_of};
use crate::solve::planes::layout::Layout;
use crate::solve::verdict::Verdict;
use crate::support::error::Result;
use crate::support::lists::Lists;
use crate::tablebase::block::{Surprise, decode};

pub(crate) struct Surprises {
    geometry: Geometry,
    board: Board,
    layouts: Vec<Layout>,
    decoded: Lists<usize, Surprise>,
}

impl Surprises {
    pub(super) fn new(geometry: Geometry) -> Surprises {
        let (board, decoded) = (Board::new(&geometry), Lists::new());
        Surprises { geometry, layouts: Layout::all(&board), board, decoded }
    }

    pub(super) fn value(
        &self,
        blocks: &Blocks<'_>,
        position: &Position,
    ) -> Result<Option<Verdict>> {
        let ply = ply_of(position);
        let found = self.layouts[ply].place(&self.board, position).and_then(|(strip, place)| {
            Some((blocks.index.find(ply, strip, place as u32)?, place as u32))
        });
        let Some((number, place)) = found else { return Ok(None) };
        let block = self.decoded.get(number, || read(blocks, number))?;
        let stored = block.binary_search_by_key(&place, |surprise| surprise.place).ok();
        Ok(stored.map(|index| block[index].verdict(blocks.guarantee)))
    }

    pub(super) fn foresee(&self, blocks: &Blocks<'_>, position: &Position) -> Value {
        Foresight::new(&self.geometry, blocks.guarantee == Guarantee::Perfect).value(position)
    }
}

pub(crate) fn read(blocks: &Blocks<'_>, number: usize) -> Result<Vec<Surprise>> {
    blocks.read(number, |raw, entry| decode(raw, entry.first, blocks.guarantee))
}
