//! Looks positions up in a table of zstd blocks.

pub(crate) mod blocks;
mod check;
pub(crate) mod rows;
pub(crate) mod surprises;

use std::path::Path;

use oxo_player::rules::Fact;
use oxo_player::table::Header;
use oxo_player::{Guarantee, Position, TableError, Value};

use self::blocks::Blocks;
use self::rows::Rows;
use self::surprises::Surprises;
use crate::rules::geometry::Geometry;
use crate::rules::owned::Rules;
use crate::solve::verdict::Verdict;
use crate::support::error::Result;
use crate::support::limits::MAX_RETROGRADE_CELLS;
use crate::support::storage::Storage;

pub(crate) struct Tablebase<'a> {
    pub rules: Rules,
    pub blocks: Blocks<'a>,
    pub stored: Stored,
}

/// What the blocks hold.
pub(crate) enum Stored {
    /// In format version 1.
    Rows(Box<Rows>),
    Surprises(Box<Surprises>),
}

impl<'a> Tablebase<'a> {
    pub fn new(path: &Path, storage: &'a Storage, header: &Header<'a>) -> Result<Self, TableError> {
        let rules = Rules::decode(header.rules)?;
        let is_first = storage.format_version() == 1;
        let most_cells = if is_first { rows::MAX_CELLS } else { MAX_RETROGRADE_CELLS };
        let fits = rules.has(Fact::OnlyPlacing) && (1..=most_cells).contains(&rules.cell_count());
        let geometry = fits.then(|| Geometry::new(rules.game()));
        let Some(geometry) = geometry.filter(|geometry| geometry.is_sound(rules.game())) else {
            return Err(TableError::Malformed("its game can't be stored in blocks"));
        };
        let stored = if is_first {
            Stored::Rows(Rows::new(&geometry).into())
        } else {
            Stored::Surprises(Surprises::new(geometry).into())
        };
        Ok(Tablebase { blocks: Blocks::new(path, storage, header)?, stored, rules })
    }

    pub fn value(&self, position: &Position) -> Result<Verdict> {
        let game = self.rules.game();
        if let Some(value) = game.evident_value(position) {
            return Ok(self.as_guaranteed(value));
        }
        // Nobody wins at once, so a single threat must be blocked.
        let (legal, block) = (game.legal_moves(position), game.blocks(position));
        let sensible = match &self.stored {
            _ if !block.is_empty() => block,
            Stored::Rows(_) if legal.len() <= rows::PLAYED_OUT => legal,
            Stored::Rows(rows) => return rows.value(&self.blocks, position),
            Stored::Surprises(surprises) => {
                let foreseen = || self.as_guaranteed(surprises.foresee(&self.blocks, position));
                return Ok(surprises.value(&self.blocks, position)?.unwrap_or_else(foreseen));
            }
        };
        let mut children = game.successors_among(position, sensible);
        children.try_fold(Verdict::Loss, |best, (_, child)| {
            Ok(std::cmp::max_by_key(best, self.value(&child)?.before_move(), |v| v.merit()))
        })
    }

    /// A table of outcomes gives no distance, even where one is known.
    fn as_guaranteed(&self, value: Value) -> Verdict {
        match (value, self.blocks.guarantee) {
            (Value::Loss(0), _) | (_, Guarantee::Perfect) => Verdict::Exact(value),
            _ => Verdict::new(value.outcome(), None),
        }
    }
}
