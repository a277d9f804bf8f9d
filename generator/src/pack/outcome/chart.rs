//! What the model is told of a board.

use oxo_player::{Cell, Game};

/// The first, third, fifth and so on of each column's cells, if marks fall.
pub(super) fn odd_cells(game: &Game<'_>) -> u64 {
    let cells_under = |cell: Cell| {
        let under = |other: &Cell| other.0 > cell.0 && (other.0 - cell.0) % game.columns() == 0;
        game.cells().filter(under).count()
    };
    let odd = game.cells().filter(|&cell| game.has_gravity() && cells_under(cell) % 2 == 0);
    odd.map(|cell| 1 << cell.0).sum()
}

/// Numbers the squares, with one number for those that a symmetry relates.
pub(super) fn places(game: &Game<'_>) -> Vec<u8> {
    let least = |cell| game.symmetries().iter().map(|&symmetry| game.image(symmetry, cell)).min();
    let mut firsts: Vec<_> = game.cells().map(least).collect();
    firsts.sort();
    firsts.dedup();
    let place = |square| firsts.binary_search(&least(Cell(square))).unwrap_or(0) as u8;
    (0..game.columns() * game.rows()).map(place).collect()
}
