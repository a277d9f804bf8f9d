//! Writes pages as one SVG picture, each below the last.

use svg::node::element::{Circle, Group, Line, Polygon, Rectangle, Text};
use svg::{Document, Node};

use super::shapes::{Grey, Pages, Shape, rounded};

pub(super) fn write(Pages { size: [width, height], pages }: &Pages) -> Vec<u8> {
    let whole_height = rounded(height * pages.len() as f32);
    let mut document = Document::new()
        .set("width", format!("{width}pt"))
        .set("height", format!("{whole_height}pt"))
        .set("viewBox", (0, 0, *width, whole_height))
        .set("font-family", "Helvetica, Arial, sans-serif")
        .set("stroke-linecap", "round")
        .set("stroke-linejoin", "round")
        .add(
            Rectangle::new().set("width", *width).set("height", whole_height).set("fill", "white"),
        );
    for (number, shapes) in pages.iter().enumerate() {
        let top = rounded(height * number as f32);
        let page = Group::new().set("transform", format!("translate(0 {top})"));
        document.append(shapes.iter().map(element).fold(page, Group::add));
    }
    format!("{document}\n").into_bytes()
}

fn element(shape: &Shape) -> Box<dyn Node> {
    match *shape {
        Shape::Line { ends, width, ink } => {
            let [[x1, y1], [x2, y2]] = ends.map(|end| end.map(rounded));
            stroked(Line::new().set("x1", x1).set("y1", y1).set("x2", x2).set("y2", y2), width, ink)
        }
        Shape::Circle { centre: [x, y], radius, width, ink } => {
            let circle = Circle::new().set("cx", rounded(x)).set("cy", rounded(y));
            stroked(circle.set("r", rounded(radius)).set("fill", "none"), width, ink)
        }
        Shape::Polygon { ref corners, width, fill } => {
            let points: Vec<f32> = corners.as_flattened().iter().copied().map(rounded).collect();
            stroked(Polygon::new().set("points", points).set("fill", colour(fill)), width, 0.0)
        }
        Shape::Text { start: [x, y], size, ref text, is_bold } => {
            // XML has no way to write these.
            let is_barred = |c: char| c.is_control() || matches!(c, '\u{fffe}' | '\u{ffff}');
            let mut text =
                Text::new(text.replace(is_barred, "?")).set("x", rounded(x)).set("y", rounded(y));
            if is_bold {
                text.assign("font-weight", "bold");
            }
            Box::new(text.set("font-size", rounded(size)))
        }
    }
}

fn stroked(mut node: impl Node, width: f32, ink: Grey) -> Box<dyn Node> {
    node.assign("stroke", colour(ink));
    node.assign("stroke-width", rounded(width));
    Box::new(node)
}

fn colour(grey: Grey) -> String {
    format!("#{0:02x}{0:02x}{0:02x}", (grey * 255.0) as u8)
}
