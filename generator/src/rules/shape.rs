//! Writes a game in the form that a table carries.

use std::collections::{BTreeMap, BTreeSet};

use oxo_player::board::{MAX_SQUARES, Symmetry};
use oxo_player::rules::Rule;
use oxo_player::table::flag;
use oxo_player::{Cell, Cells, Vanish};

use super::owned::Rules;
use super::symmetries::find_symmetries;
use crate::support::bytes::put_counted;
use crate::support::error::{Error, Result};

pub(super) enum LineSpec {
    Straight {
        length: u8,
        hex: bool,
    },
    /// Each with its cells in the order given.
    Listed(Vec<Vec<Cell>>),
}

pub(super) struct Shape {
    pub name: Option<String>,
    pub columns: u8,
    pub rows: u8,
    pub cells: u64,
    pub lines: LineSpec,
    pub limit: Option<(u8, Vanish)>,
    /// The number and argument of each extension rule.
    pub extensions: BTreeMap<u8, Vec<u8>>,
}

impl Shape {
    pub fn rectangle(columns: u8, rows: u8, length: u8) -> Shape {
        let cells = all_squares(columns, rows);
        let lines = LineSpec::Straight { length, hex: false };
        Shape { name: None, columns, rows, cells, lines, limit: None, extensions: BTreeMap::new() }
    }

    pub fn add(&mut self, rule: &Rule, argument: &[u8]) {
        self.extensions.insert(rule.number, argument.into());
    }

    /// The game, without its symmetries or any listed lines: enough to name cells and trace paths.
    pub fn draft(&self) -> Result<Rules> {
        self.encode_with(Some(&[self.identity()]), &BTreeSet::new())
    }

    /// The cells of each line, in order. One line may come several times.
    pub fn paths(&self) -> Result<Vec<Vec<Cell>>> {
        Ok(match &self.lines {
            LineSpec::Listed(lines) => lines.clone(),
            LineSpec::Straight { .. } => self.draft()?.game().paths().map(Vec::from_iter).collect(),
        })
    }

    pub fn encode(&self) -> Result<Rules> {
        let masks = |lines: &mut dyn Iterator<Item = Cells>| lines.map(|line| line.0).collect();
        let mut listed: BTreeSet<u64> = masks(&mut self.paths()?.into_iter().map(Cells::from_iter));
        // The player finds a flat board's straight lines, and a rectangle's symmetries, by itself.
        if let LineSpec::Straight { hex, .. } = self.lines
            && listed == masks(&mut self.draft()?.game().lines())
        {
            listed.clear();
            let plain = self.encode_with(None, &listed)?;
            let allowed = plain.game().symmetries().iter().all(|&s| plain.game().allows(s));
            if allowed && !hex && self.cells == all_squares(self.columns, self.rows) {
                return Ok(plain);
            }
        }
        let lined = self.encode_with(Some(&[self.identity()]), &listed)?;
        self.encode_with(Some(&find_symmetries(lined.game())), &listed)
    }

    fn identity(&self) -> Symmetry {
        Symmetry { origin: 0, across: 1, down: self.columns }
    }

    fn encode_with(
        &self,
        symmetries: Option<&[Symmetry]>,
        listed: &BTreeSet<u64>,
    ) -> Result<Rules> {
        let (length, hex) = match self.lines {
            LineSpec::Straight { length, hex } => (length, hex),
            LineSpec::Listed(_) => (0, false),
        };
        let length = length | if self.extensions.is_empty() { 0 } else { flag::EXTENSIONS };
        let limit = self.limit.map(|(marks, when)| marks | (when as u8) << flag::VANISH_SHIFT);
        let flags = limit.unwrap_or(0)
            | if hex { flag::HEX } else { 0 }
            | if self.name.is_some() { flag::NAMED } else { 0 }
            | if symmetries.is_some() { flag::SHAPED } else { 0 };

        let mut bytes = vec![self.columns, self.rows, length, flags];
        if let Some(name) = &self.name {
            put_counted(&mut bytes, name.as_bytes());
        }
        if let Some(symmetries) = symmetries {
            bytes.extend(self.cells.to_le_bytes());
            bytes.push(symmetries.len() as u8);
            bytes.extend(symmetries.iter().flat_map(|s| [s.origin, s.across, s.down]));
            put_counted(
                &mut bytes,
                &Vec::from_iter(listed.iter().flat_map(|line| line.to_le_bytes())),
            );
        }
        if !self.extensions.is_empty() {
            let record = |(&number, argument): (&u8, &Vec<u8>)| {
                [&[number][..], &(argument.len() as u16).to_le_bytes(), argument].concat()
            };
            put_counted(&mut bytes, &Vec::from_iter(self.extensions.iter().flat_map(record)));
        }
        Rules::decode(&bytes).map_err(|error| Error::Internal(error.to_string()))
    }
}

/// Every square of a board, holes included.
fn all_squares(columns: u8, rows: u8) -> u64 {
    u64::MAX >> (MAX_SQUARES - usize::from(columns * rows))
}
