//! The font for a title with letters that Helvetica lacks. A PDF gets only the glyphs that it shows.

use std::collections::BTreeMap;

use pdf_writer::types::{CidFontType, FontFlags, SystemInfo, UnicodeCmap};
use pdf_writer::{Finish, Name, Pdf, Rect, Ref, Str};
use subsetter::GlyphRemapper;
use ttf_parser::{Face, GlyphId};

/// The six capitals before the name mark a subset.
pub(super) const NAME: Name<'_> = Name(b"OXOOXO+DejaVuSansCondensed-Bold");
/// Text is written as the numbers of its glyphs.
const IDENTITY: SystemInfo<'_> =
    SystemInfo { registry: Str(b"Adobe"), ordering: Str(b"Identity"), supplement: 0 };
/// The thickness of a bold stroke. A font's description must have it, and TrueType does not tell.
const STEM_WIDTH: f32 = 160.0;

pub(super) struct Font {
    face: Face<'static>,
    /// The numbers that the glyphs have in the subset.
    numbers: GlyphRemapper,
    /// What each of those numbers shows.
    characters: BTreeMap<u16, char>,
}

impl Font {
    pub fn new() -> Font {
        let face = Face::parse(dejavu::sans_condensed::bold(), 0).expect("the font is built in");
        Font { face, numbers: GlyphRemapper::new(), characters: BTreeMap::new() }
    }

    /// Glyphs are only set side by side from the left, which would misspell Hebrew, Arabic and the
    /// other scripts in these blocks.
    fn glyph(&self, character: char) -> Option<GlyphId> {
        let needs_shaping = matches!(character, '\u{590}'..='\u{109f}' | '\u{fb1d}'..='\u{fdff}' | '\u{fe70}'..='\u{fefc}');
        self.face.glyph_index(character).filter(|_| !needs_shaping)
    }

    /// Whether [`Font::encode`] shows this character as itself.
    pub fn has(&self, character: char) -> bool {
        self.glyph(character).is_some()
    }

    /// The bytes that show this text, and its width over its size. A character that can't be shown
    /// is spelt as its code point.
    pub fn encode(&mut self, text: &str) -> (Vec<u8>, f32) {
        let spelt = |character: char| match self.glyph(character) {
            Some(_) => character.to_string(),
            None => format!("<U+{:04X}>", u32::from(character)),
        };
        let (text, mut bytes, mut width) =
            (String::from_iter(text.chars().map(spelt)), vec![], 0.0);
        for character in text.chars() {
            let glyph = self.glyph(character).expect("the font has all of ASCII");
            let number = self.numbers.remap(glyph.0);
            self.characters.insert(number, character);
            bytes.extend(number.to_be_bytes());
            width += self.advance(glyph) / 1000.0;
        }
        (bytes, width)
    }

    /// Writes the glyphs that were encoded, if there were any, and returns the font's object.
    pub fn embed(&self, pdf: &mut Pdf, next: &mut Ref) -> Option<Ref> {
        if self.characters.is_empty() {
            return None;
        }
        let [font, glyphs, description, file, meanings] = [(); 5].map(|()| next.bump());
        (pdf.type0_font(font).base_font(NAME).encoding_predefined(Name(b"Identity-H")))
            .descendant_font(glyphs)
            .to_unicode(meanings);

        let mut glyphs = pdf.cid_font(glyphs);
        glyphs.subtype(CidFontType::Type2).base_font(NAME).system_info(IDENTITY);
        glyphs.font_descriptor(description).cid_to_gid_map_predefined(Name(b"Identity"));
        let widths = self.numbers.remapped_gids().map(|glyph| self.advance(GlyphId(glyph)));
        glyphs.widths().consecutive(0, widths);
        glyphs.finish();

        let bounds = self.face.global_bounding_box();
        let [left, bottom, right, top] =
            [bounds.x_min, bounds.y_min, bounds.x_max, bounds.y_max].map(|side| self.scaled(side));
        let [ascent, descent] =
            [self.face.ascender(), self.face.descender()].map(|height| self.scaled(height));
        (pdf.font_descriptor(description).name(NAME).flags(FontFlags::SYMBOLIC))
            .bbox(Rect::new(left, bottom, right, top))
            .italic_angle(0.0)
            .ascent(ascent)
            .descent(descent)
            .cap_height(ascent)
            .stem_v(STEM_WIDTH)
            .font_file2(file);

        let subset = subsetter::subset(self.face.raw_face().data, 0, &self.numbers)
            .expect("the font is built in");
        pdf.stream(file, &subset).pair(Name(b"Length1"), subset.len() as i32);

        // With this, a reader can search and copy the text.
        let mut map = UnicodeCmap::new(Name(b"Custom"), IDENTITY);
        self.characters.iter().for_each(|(&number, &character)| map.pair(number, character));
        pdf.cmap(meanings, &map.finish());
        Some(font)
    }

    fn advance(&self, glyph: GlyphId) -> f32 {
        self.scaled(self.face.glyph_hor_advance(glyph).unwrap_or(0))
    }

    /// In thousandths of the font's size, which is how a PDF measures glyphs.
    fn scaled(&self, length: impl Into<f32>) -> f32 {
        (1000.0 * length.into() / f32::from(self.face.units_per_em())).round()
    }
}
