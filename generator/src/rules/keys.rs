//! The keys of a game file, and which of them exclude each other.

use std::ops::Range;

use serde::Deserialize;
use toml::Spanned;

use crate::support::error::Result;
use crate::support::text::TomlFile;

pub(super) type ListedLines = Spanned<Vec<Spanned<Vec<Spanned<String>>>>>;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Fields {
    pub name: Option<Spanned<String>>,
    pub line: Option<Spanned<i64>>,
    pub grid: Option<Spanned<String>>,
    pub lines: Option<ListedLines>,
    pub marks: Option<Spanned<i64>>,
    pub vanish: Option<Spanned<String>>,
    pub gravity: Option<Spanned<bool>>,
    pub goal: Option<Spanned<String>>,
    #[serde(rename = "move")]
    pub movement: Option<Spanned<String>>,
    pub wrap: Option<Spanned<bool>>,
    pub layers: Option<Spanned<i64>>,
    pub board: Spanned<String>,
}

/// Where a key stands, if it is true.
pub(super) fn switched_on(key: &Option<Spanned<bool>>) -> Option<Range<usize>> {
    key.as_ref().filter(|key| *key.get_ref()).map(Spanned::span)
}

impl Fields {
    pub fn check_pairs(&self, file: &TomlFile, hex: bool) -> Result<()> {
        let (gravity, wrap) = (switched_on(&self.gravity), switched_on(&self.wrap));
        let layers = self.layers.as_ref().filter(|layers| *layers.get_ref() > 1).map(Spanned::span);
        let place = |key: &Option<Spanned<String>>| key.as_ref().map(Spanned::span);
        for (key, clashes, cause) in [
            (&gravity, self.marks.is_some(), "`gravity` can't be combined with `marks`"),
            (&gravity, layers.is_some(), "`gravity` can't be combined with `layers`"),
            (&layers, hex, "`layers` can't be combined with a hex `grid`"),
            (
                &wrap,
                self.lines.is_some(),
                "`wrap` can't be combined with `lines`; list those that wrap",
            ),
            (&place(&self.vanish), self.marks.is_none(), "`vanish` needs `marks`"),
            (&place(&self.movement), self.marks.is_none(), "`move` needs `marks`"),
        ] {
            if let (Some(key), true) = (key, clashes) {
                return Err(file.mistake(key.clone(), cause));
            }
        }
        Ok(())
    }
}
