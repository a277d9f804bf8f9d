//! Finds the symmetries that a game turns out to have.

use std::collections::BTreeSet;

use oxo_player::board::Symmetry;
use oxo_player::{Cells, Game, Grid};

/// A column and a row, or a step between two cells.
type Point = (i32, i32);

/// The rotations and reflections that keep the cells, lines and rules, the identity first.
pub(super) fn find_symmetries(game: &Game<'_>) -> Vec<Symmetry> {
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
    // A translation keeps the points in order, so it must map the first point to the first image.
    let (first, moved) = (points.first()?, image.first()?);
    let shift = (first.0 - moved.0, first.1 - moved.1);
    if !image.iter().all(|&(c, r)| points.contains(&(c + shift.0, r + shift.1))) {
        return None;
    }
    let index = |(column, row): Point| (row * i32::from(game.columns()) + column) as u8;
    let symmetry = Symmetry { origin: index(shift), across: index(across), down: index(down) };
    let lines: BTreeSet<u64> = game.lines().map(|line| line.0).collect();
    let keeps = |&line: &u64| lines.contains(&symmetry.cells(game.columns(), Cells(line)).0);
    (lines.iter().all(keeps) && game.allows(symmetry)).then_some(symmetry)
}
