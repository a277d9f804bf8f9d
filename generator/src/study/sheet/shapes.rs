//! What a page is made of. Lengths are in points, from the top left.

pub(super) type Point = [f32; 2];

/// From 0, which is black, to 1.
pub(super) type Grey = f32;

pub(super) enum Shape {
    Line {
        ends: [Point; 2],
        width: f32,
        ink: Grey,
    },
    Circle {
        centre: Point,
        radius: f32,
        width: f32,
        ink: Grey,
    },
    Polygon {
        corners: Vec<Point>,
        width: f32,
        fill: Grey,
    },
    /// `start` is the left end of its baseline.
    Text {
        start: Point,
        size: f32,
        text: String,
        is_bold: bool,
    },
}

/// The width of a digit in Helvetica, over its size. Small letters are about as wide.
pub(super) const CHARACTER_WIDTH: f32 = 0.556;

impl Shape {
    /// A few digits or small letters, with their middle at a point.
    pub fn label([x, y]: Point, size: f32, text: String) -> Shape {
        let width = CHARACTER_WIDTH * size * text.len() as f32;
        Shape::Text { start: [x - width / 2.0, y + 0.35 * size], size, text, is_bold: false }
    }
}

pub(super) struct Pages {
    pub size: Point,
    pub pages: Vec<Vec<Shape>>,
}

/// To a hundredth of a point, which keeps the files short.
pub(super) fn rounded(length: f32) -> f32 {
    (length * 100.0).round() / 100.0
}
