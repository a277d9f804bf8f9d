//! Draws a position, in black and two greys.

use oxo_player::rules::Move;
use oxo_player::{Cell, Game, Grid, Position, Side};

use super::shapes::{Grey, Point, Shape};
use crate::rules::notation::age;

/// The room for the labels, above and left of each layer. Lengths here are in cells.
pub(super) const LABEL_ROOM: f32 = 0.55;
const LAYER_GAP: f32 = 0.3;
const LAYERS_PER_ROW: u8 = 4;
/// The distance between two rows of hexagons.
const HEX_PITCH: f32 = 0.866;
const SQUARE: [Point; 4] = [[-0.5, -0.5], [0.5, -0.5], [0.5, 0.5], [-0.5, 0.5]];
const HEXAGON: [Point; 6] =
    [[0.0, -0.577], [0.5, -0.289], [0.5, 0.289], [0.0, 0.577], [-0.5, 0.289], [-0.5, -0.289]];
const SHADED: Grey = 0.78;
const FADED: Grey = 0.5;

/// A position with a line of text below it.
#[derive(Clone)]
pub(super) struct Diagram {
    pub position: Position,
    /// Its cells are shaded.
    pub shown: Option<Move>,
    pub caption: String,
}

/// The width and height of one layer with its labels.
fn layer_size(game: &Game<'_>) -> Point {
    let (columns, rows) = (f32::from(game.columns()), f32::from(game.rows() / game.layers()));
    match game.grid() {
        Grid::Hex => {
            [LABEL_ROOM + columns + (rows - 1.0) / 2.0, LABEL_ROOM + 0.289 + HEX_PITCH * rows]
        }
        _ if game.layers() > 1 => [LABEL_ROOM + columns + LAYER_GAP, LABEL_ROOM + rows],
        _ => [LABEL_ROOM + columns, LABEL_ROOM + rows],
    }
}

/// The width and height of the whole board.
pub(super) fn board_size(game: &Game<'_>) -> Point {
    let ([width, height], layers) = (layer_size(game), game.layers());
    [
        width * f32::from(layers.min(LAYERS_PER_ROW)),
        height * f32::from(layers.div_ceil(LAYERS_PER_ROW)),
    ]
}

fn centre(game: &Game<'_>, column: u8, row: u8) -> Point {
    let (rows, [width, height]) = (game.rows() / game.layers(), layer_size(game));
    let (layer, row) = (row / rows, f32::from(row % rows));
    let left = width * f32::from(layer % LAYERS_PER_ROW) + LABEL_ROOM + f32::from(column);
    let top = height * f32::from(layer / LAYERS_PER_ROW) + LABEL_ROOM;
    match game.grid() {
        Grid::Hex => [left + 0.5 + row / 2.0, top + 0.577 + HEX_PITCH * row],
        _ => [left + 0.5, top + 0.5 + row],
    }
}

impl Diagram {
    /// The board, with its top left at `corner` and cells of this width.
    pub fn draw(&self, game: &Game<'_>, corner: Point, scale: f32) -> Vec<Shape> {
        let at = |[x, y]: Point, [right, down]: Point| {
            [corner[0] + scale * (x + right), corner[1] + scale * (y + down)]
        };
        let label_size = (0.36 * scale).min(9.0);
        let (mut shapes, is_hex) = (Vec::new(), game.grid() == Grid::Hex);
        for row in 0..game.rows() {
            let number = (row + 1).to_string();
            shapes.push(Shape::label(at(centre(game, 0, row), [-0.74, 0.0]), label_size, number));
            for column in 0..game.columns() {
                let middle = centre(game, column, row);
                if row % (game.rows() / game.layers()) == 0 {
                    let letter = game.cell_name(Cell(column)).to_string().replace('1', "");
                    let above = if is_hex { [-0.3, -0.68] } else { [0.0, -0.74] };
                    shapes.push(Shape::label(at(middle, above), label_size, letter));
                }
                let Some(cell) = game.cell_at(column, row) else { continue };
                let outline = if is_hex { &HEXAGON[..] } else { &SQUARE };
                let is_shown =
                    self.shown.is_some_and(|shown| shown.steps().any(|step| step == cell));
                shapes.push(Shape::Polygon {
                    corners: outline.iter().map(|&offset| at(middle, offset)).collect(),
                    width: 0.6,
                    fill: if is_shown { SHADED } else { 1.0 },
                });
                shapes.extend(self.mark(game, cell, |offset| at(middle, offset), scale));
            }
        }
        shapes
    }

    /// The mark on a cell, and its age. `at` places an offset from the cell's middle.
    fn mark(
        &self,
        game: &Game<'_>,
        cell: Cell,
        at: impl Fn(Point) -> Point,
        scale: f32,
    ) -> Vec<Shape> {
        let Some(side) = self.position.owner(cell) else { return Vec::new() };
        let age = age(game, &self.position, cell);
        // An aged mark is smaller, and makes way for its number.
        let (reach, [x, y]) =
            if age.is_some() { (0.19, [-0.11, -0.06]) } else { (0.25, [0.0, 0.0]) };
        let is_going = game.next_to_vanish(&self.position, side) == Some(cell);
        let (width, ink) = (0.07 * scale, if is_going { FADED } else { 0.0 });
        let stroke = |slope: f32| {
            let ends = [-reach, reach].map(|step| at([x + step, y + slope * step]));
            Shape::Line { ends, width, ink }
        };
        let mut shapes = match side {
            Side::X => vec![stroke(1.0), stroke(-1.0)],
            Side::O => {
                vec![Shape::Circle { centre: at([x, y]), radius: 1.15 * reach * scale, width, ink }]
            }
        };
        shapes.extend(age.map(|age| Shape::label(at([0.29, 0.16]), 0.36 * scale, age.to_string())));
        shapes
    }
}
