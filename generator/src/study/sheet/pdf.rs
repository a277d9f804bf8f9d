//! Writes pages as PDF, in the Helvetica that every reader has, as far as its letters go.

use pdf_writer::types::{LineCapStyle, LineJoinStyle};
use pdf_writer::{Content, Name, Pdf, Rect, Ref, Str};

use super::font::{self, Font};
use super::shapes::{Pages, Point, Shape, rounded};

/// Plain and bold.
const FONTS: [Name<'_>; 2] = [Name(b"Helvetica"), Name(b"Helvetica-Bold")];
/// How far a Bézier curve's handles reach to make a quarter of a circle, over its radius.
const HANDLE: f32 = 0.5523;

pub(super) fn write(Pages { size, pages }: &Pages) -> Vec<u8> {
    let (mut pdf, mut next) = (Pdf::new(), Ref::new(1));
    let (catalogue, tree, fonts) =
        (next.bump(), next.bump(), FONTS.map(|name| (name, next.bump())));
    for (name, font) in fonts {
        pdf.type1_font(font).base_font(name).encoding_predefined(Name(b"WinAnsiEncoding"));
    }
    let (mut font, mut streams) = (Font::new(), Vec::new());
    for shapes in pages {
        let (mut content, stream) = (Content::new(), next.bump());
        content.set_line_cap(LineCapStyle::RoundCap).set_line_join(LineJoinStyle::RoundJoin);
        shapes.iter().for_each(|shape| draw(&mut content, &mut font, shape, *size));
        pdf.stream(stream, &content.finish());
        streams.push(stream);
    }
    let embedded = font.embed(&mut pdf, &mut next).map(|font| (font::NAME, font));
    let mut leaves = Vec::new();
    for stream in streams {
        let leaf = next.bump();
        let mut page = pdf.page(leaf);
        page.parent(tree).media_box(Rect::new(0.0, 0.0, size[0], size[1])).contents(stream);
        page.resources().fonts().pairs(fonts).pairs(embedded);
        leaves.push(leaf);
    }
    pdf.pages(tree).count(leaves.len() as i32).kids(leaves);
    pdf.catalog(catalogue).pages(tree);
    pdf.finish()
}

fn draw(content: &mut Content, font: &mut Font, shape: &Shape, [page_width, page_height]: Point) {
    // A PDF counts up from the bottom.
    let place = |[x, y]: Point| [rounded(x), rounded(page_height - y)];
    let trace = |content: &mut Content, points: &[Point]| {
        for (index, [x, y]) in points.iter().copied().map(place).enumerate() {
            if index == 0 {
                content.move_to(x, y)
            } else {
                content.line_to(x, y)
            };
        }
    };
    match *shape {
        Shape::Line { ends, width, ink } => {
            trace(content.set_line_width(rounded(width)).set_stroke_gray(ink), &ends);
            content.stroke();
        }
        Shape::Circle { centre: [x, y], radius, width, ink } => {
            trace(content.set_line_width(rounded(width)).set_stroke_gray(ink), &[[x + radius, y]]);
            for [dx, dy] in [[radius, 0.0], [0.0, radius], [-radius, 0.0], [0.0, -radius]] {
                // From the offset (dx, dy), a quarter turn on to (-dy, dx).
                let [x1, y1] = place([x + dx - HANDLE * dy, y + dy + HANDLE * dx]);
                let [x2, y2] = place([x - dy + HANDLE * dx, y + dx + HANDLE * dy]);
                let [x3, y3] = place([x - dy, y + dx]);
                content.cubic_to(x1, y1, x2, y2, x3, y3);
            }
            content.close_and_stroke();
        }
        Shape::Polygon { ref corners, width, fill } => {
            trace(content.set_line_width(width).set_stroke_gray(0.0).set_fill_gray(fill), corners);
            content.close_fill_nonzero_and_stroke();
        }
        Shape::Text { start, size, ref text, is_bold } => {
            let [x, y] = place(start);
            let (name, size, bytes) = match encoding_rs::WINDOWS_1252.encode(text) {
                (bytes, _, false) if !text.contains(char::is_control) => {
                    (FONTS[usize::from(is_bold)], size, bytes.into_owned())
                }
                _ => {
                    // The line was broken for Helvetica, so it may have to shrink between the margins.
                    let (bytes, width) = font.encode(text);
                    (font::NAME, size.min((page_width - 2.0 * x) / width), bytes)
                }
            };
            content.set_fill_gray(0.0).begin_text().set_font(name, rounded(size));
            content.next_line(x, y).show(Str(&bytes)).end_text();
        }
    }
}
