//! Writes a game in the form that a table carries, with the symmetries that it turns out to have.

use std::collections::BTreeSet;

use oxo_player::board::{MAX_SQUARES, Symmetry};
use oxo_player::table::flag;
use oxo_player::{Cells, Game, Grid, Vanish};

use super::owned::Rules;
use crate::support::bytes::put_counted;
use crate::support::error::{Error, Result};

pub(super) enum Lines {
    Straight { length: u8, hex: bool },
    Listed(BTreeSet<u64>),
}

pub(super) struct Shape {
    pub name: Option<String>,
    pub columns: u8,
    pub rows: u8,
    pub cells: u64,
    pub lines: Lines,
    pub limit: Option<(u8, Vanish)>,
}

impl Shape {
    pub fn rectangle(columns: u8, rows: u8, length: u8) -> Shape {
        let cells = all_squares(columns, rows);
        let lines = Lines::Straight { length, hex: false };
        Shape { name: None, columns, rows, cells, lines, limit: None }
    }

    pub fn encode(&self) -> Result<Rules> {
        let no_holes = self.cells == all_squares(self.columns, self.rows);
        if no_holes && matches!(self.lines, Lines::Straight { hex: false, .. }) {
            return self.encode_with(None);
        }
        // The player derives the lines, so it reads a draft before the symmetries are known.
        let draft =
            self.encode_with(Some(&[Symmetry { origin: 0, across: 1, down: self.columns }]))?;
        self.encode_with(Some(&find_symmetries(draft.game())))
    }

    fn encode_with(&self, symmetries: Option<&[Symmetry]>) -> Result<Rules> {
        let (length, hex, listed) = match &self.lines {
            Lines::Straight { length, hex } => (*length, *hex, Vec::new()),
            Lines::Listed(lines) => {
                (0, false, lines.iter().flat_map(|line| line.to_le_bytes()).collect())
            }
        };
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
            put_counted(&mut bytes, &listed);
        }
        Rules::decode(&bytes).map_err(|error| Error::Internal(error.to_string()))
    }
}

/// Every square of a board, holes included.
fn all_squares(columns: u8, rows: u8) -> u64 {
    u64::MAX >> (MAX_SQUARES - usize::from(columns * rows))
}

/// A column and a row, or a step between two cells.
type Point = (i32, i32);

/// The rotations and reflections that map cells to cells and lines to lines, the identity first.
fn find_symmetries(game: &Game<'_>) -> Vec<Symmetry> {
    let (turns, turn): (_, fn(Point) -> Point) = match game.grid() {
        Grid::Hex => (6, |(column, row)| (-row, column + row)),
        _ => (4, |(column, row)| (-row, column)),
    };
    let mut found = Vec::new();
    for (mut across, mut down) in [((1, 0), (0, 1)), ((0, 1), (1, 0))] {
        for _ in 0..turns {
            found.extend(fit(game, across, down));
            (across, down) = (turn(across), turn(down));
        }
    }
    found
}

/// The symmetry that sends a step right to `across` and a step down to `down`, if there is one.
fn fit(game: &Game<'_>, across: Point, down: Point) -> Option<Symmetry> {
    let coordinates = game.cells().map(|cell| game.coordinates(cell));
    let points: BTreeSet<Point> = coordinates.map(|(c, r)| (c.into(), r.into())).collect();
    let turned = |&(c, r): &Point| (c * across.0 + r * down.0, c * across.1 + r * down.1);
    let image: BTreeSet<Point> = points.iter().map(turned).collect();
    // A shift keeps points in order, so it would have to bring the first ones together.
    let (first, moved) = (points.first()?, image.first()?);
    let shift = (first.0 - moved.0, first.1 - moved.1);
    if !image.iter().all(|&(c, r)| points.contains(&(c + shift.0, r + shift.1))) {
        return None;
    }
    let index = |(column, row): Point| (row * i32::from(game.columns()) + column) as u8;
    let symmetry = Symmetry { origin: index(shift), across: index(across), down: index(down) };
    let lines: BTreeSet<u64> = game.lines().map(|line| line.0).collect();
    let keeps = |&line: &u64| lines.contains(&symmetry.cells(game.columns(), Cells(line)).0);
    lines.iter().all(keeps).then_some(symmetry)
}
