//! Probes a tablebase.

mod blocks;
mod check;
mod version_1;
mod version_2;

use std::path::Path;

use oxo_player::rules::Fact;
use oxo_player::table::Header;
use oxo_player::{Guarantee, Position, TableError, Value};

use self::blocks::BlockReader;
use self::version_1::DecoderV1;
use self::version_2::DecoderV2;
use crate::rules::geometry::Geometry;
use crate::rules::owned::Rules;
use crate::solve::verdict::Verdict;
use crate::support::error::Result;
use crate::support::limits::MAX_RETROGRADE_CELLS;
use crate::support::storage::Storage;

pub(crate) struct Tablebase<'a> {
    pub rules: Rules,
    pub blocks: BlockReader<'a>,
    decoder: Decoder,
}

/// The decoder for the table's format version.
enum Decoder {
    V1(Box<DecoderV1>),
    V2(Box<DecoderV2>),
}

impl<'a> Tablebase<'a> {
    /// Reads a tablebase's rules and index, but none of its blocks.
    ///
    /// # Errors
    /// If either is malformed, or the game can't have a tablebase.
    pub fn new(path: &Path, storage: &'a Storage, header: &Header<'a>) -> Result<Self, TableError> {
        let rules = Rules::decode(header.rules)?;
        let is_version_1 = storage.format_version() == 1;
        let most_cells = if is_version_1 { version_1::MAX_CELLS } else { MAX_RETROGRADE_CELLS };
        let fits = rules.has(Fact::OnlyPlacing) && (1..=most_cells).contains(&rules.cell_count());
        let geometry = fits.then(|| Geometry::new(rules.game()));
        let Some(geometry) = geometry.filter(|geometry| geometry.is_sound(rules.game())) else {
            return Err(TableError::Malformed("its game can't be stored in blocks"));
        };
        let decoder = if is_version_1 {
            Decoder::V1(DecoderV1::new(&geometry).into())
        } else {
            Decoder::V2(DecoderV2::new(geometry).into())
        };
        Ok(Tablebase { blocks: BlockReader::new(path, storage, header)?, decoder, rules })
    }

    /// The value of a position of this game.
    ///
    /// # Errors
    /// If a block that it needs is damaged or unreadable.
    pub fn value(&self, position: &Position) -> Result<Verdict> {
        let game = self.rules.game();
        if let Some(value) = game.evident_value(position) {
            return Ok(self.as_guaranteed(value));
        }
        // The mover has no immediate win, so a single threat must be blocked.
        let (legal, block) = (game.legal_moves(position), game.blocks(position));
        let sensible = match &self.decoder {
            _ if !block.is_empty() => block,
            Decoder::V1(_) if legal.len() <= version_1::PLAYED_OUT => legal,
            Decoder::V1(decoder) => return decoder.value(&self.blocks, position),
            Decoder::V2(decoder) => {
                let predicted = || self.as_guaranteed(decoder.predict(&self.blocks, position));
                return Ok(decoder.value(&self.blocks, position)?.unwrap_or_else(predicted));
            }
        };
        let mut children = game.successors_among(position, sensible);
        children.try_fold(Verdict::Loss, |best, (_, child)| {
            Ok(std::cmp::max_by_key(best, self.value(&child)?.before_move(), |v| v.merit()))
        })
    }

    /// Drops the distance if the table guarantees only outcomes.
    fn as_guaranteed(&self, value: Value) -> Verdict {
        match (value, self.blocks.guarantee) {
            (Value::Loss(0), _) | (_, Guarantee::Perfect) => Verdict::Exact(value),
            _ => Verdict::new(value.outcome(), None),
        }
    }
}
