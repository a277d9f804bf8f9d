//! Flows text and boards onto pages.

use oxo_player::Game;

use super::diagram::{Diagram, LABEL_ROOM, board_size};
use super::shapes::{CHARACTER_WIDTH, Pages, Point, Shape};

const MARGIN: f32 = 45.0;
const GAP: f32 = 14.0;
const TITLE: f32 = 16.0;
const BODY: f32 = 9.5;
/// The distance between two lines of text, over their size.
const LEADING: f32 = 1.35;
/// Capitals and wide letters need more room than [`CHARACTER_WIDTH`].
const TITLE_CHARACTER_WIDTH: f32 = 0.75;

/// The size of a page.
#[derive(Clone, Copy, Debug)]
pub enum Paper {
    /// 210 by 297 mm.
    A4,
    /// 8.5 by 11 inches.
    Letter,
}

pub(super) struct Layout<'a> {
    game: &'a Game<'a>,
    size: Point,
    pages: Vec<Vec<Shape>>,
    /// How far down the last page is filled.
    depth: f32,
}

/// How boards of one size stand in rows.
struct Rows {
    across: usize,
    scale: f32,
    /// From one board's corner to the next one's.
    pitch: Point,
}

impl<'a> Layout<'a> {
    pub fn new(game: &'a Game<'a>, paper: Paper) -> Self {
        let size = match paper {
            Paper::A4 => [595.28, 841.89],
            Paper::Letter => [612.0, 792.0],
        };
        Layout { game, size, pages: Vec::new(), depth: MARGIN }
    }

    pub fn finish(self) -> Pages {
        Pages { size: self.size, pages: self.pages }
    }

    /// Starts a page with this title.
    pub fn section(&mut self, title: &str) {
        self.turn_page();
        self.text(title, TITLE, TITLE_CHARACTER_WIDTH);
    }

    pub fn paragraph(&mut self, text: &str) {
        self.text(text, BODY, CHARACTER_WIDTH * 0.9);
    }

    /// How many boards fit on the rest of the page, and at least a row.
    pub fn room_for_boards(&self, cell_width: f32) -> usize {
        let Rows { across, pitch, .. } = self.rows(cell_width);
        across * (((self.size[1] - MARGIN - self.depth) / pitch[1]) as usize).max(1)
    }

    /// Cells are about `cell_width` wide, or as wide as the page allows.
    pub fn boards(&mut self, diagrams: &[Diagram], cell_width: f32) {
        let Rows { across, scale, pitch } = self.rows(cell_width);
        for row in diagrams.chunks(across) {
            let top = self.reserve(pitch[1]);
            for (place, diagram) in row.iter().enumerate() {
                let left = MARGIN + pitch[0] * place as f32;
                let mut shapes = diagram.draw(self.game, [left, top], scale);
                let start = [left + LABEL_ROOM * scale, top + pitch[1] - GAP + 2.0];
                shapes.push(Shape::Text {
                    start,
                    size: BODY,
                    text: diagram.caption.clone(),
                    is_bold: false,
                });
                self.add(shapes);
            }
        }
    }

    fn rows(&self, cell_width: f32) -> Rows {
        let ([columns, rows], [width, height]) =
            (board_size(self.game), self.size.map(|side| side - 2.0 * MARGIN));
        // A caption needs about an inch.
        let across = ((width + GAP) / ((columns * cell_width).max(60.0) + GAP)).round().max(1.0);
        let step = (width + GAP) / across;
        let scale = ((step - GAP) / columns).min(1.08 * cell_width).min(0.75 * height / rows);
        Rows { across: across as usize, scale, pitch: [step, rows * scale + BODY + GAP] }
    }

    fn text(&mut self, text: &str, size: f32, character_width: f32) {
        let characters = (self.size[0] - 2.0 * MARGIN) / (size * character_width);
        for line in textwrap::wrap(text, characters as usize) {
            let start = [MARGIN, self.reserve(LEADING * size) + size];
            self.add([Shape::Text { start, size, text: line.into(), is_bold: size > BODY }]);
        }
        self.depth += BODY / 2.0;
    }

    /// Reserves this height, on a new page if necessary, and returns its top.
    fn reserve(&mut self, height: f32) -> f32 {
        if self.depth + height > self.size[1] - MARGIN {
            self.turn_page();
        }
        self.depth += height;
        self.depth - height
    }

    fn turn_page(&mut self) {
        self.pages.push(Vec::new());
        self.depth = MARGIN;
    }

    fn add(&mut self, shapes: impl IntoIterator<Item = Shape>) {
        self.pages.last_mut().expect("a section comes first").extend(shapes);
    }
}
