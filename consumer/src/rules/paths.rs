//! Traces straight lines a cell at a time, through edges and layers. The generator lists them in a
//! table whose lines are not those of a flat board, and finds from them which cells are neighbours.

use core::iter;

use super::game::Game;
use crate::board::cell::{Cell, Cells};

impl Game<'_> {
    /// Each run of [`Game::line_length`] different cells, in order. One line may have several.
    pub fn paths(&self) -> impl Iterator<Item = impl Iterator<Item = Cell> + Clone> {
        let length = usize::from(self.line_length().unwrap_or(0));
        let flat = self.grid().directions().map(|(right, down)| [right, down, 0]);
        let paths = flat.chain(self.directions_through_layers()).flat_map(move |direction| {
            let from =
                move |start| iter::successors(Some(start), move |&cell| self.step(cell, direction));
            self.cells().map(move |start| from(start).take(length))
        });
        paths.filter(move |path| Cells::from_iter(path.clone()).len() == length)
    }

    fn step(&self, cell: Cell, [right, down, deeper]: [i32; 3]) -> Option<Cell> {
        let (column, row) = self.coordinates(cell);
        let rows = i32::from(self.rows().checked_div(self.layers())?);
        let layer = i32::from(row).checked_div(rows)?;
        let column = self.across_edge(i32::from(column) + right, self.columns().into())?;
        let row = self.across_edge(i32::from(row) - layer * rows + down, rows)?;
        self.cell_at(column as u8, (row + (layer + deeper) * rows) as u8)
    }
}
