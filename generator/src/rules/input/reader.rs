//! Reads the positions of one input, each of which may be a field of a record.

use oxo_player::Game;

use super::advice::with_advice;
use super::field::{Field, delimiter_of, is_json, split};
use crate::rules::notation::board::is_line_of_drawing;
use crate::rules::notation::coordinates::Coordinates;
use crate::rules::notation::parse::{Parsed, parse};
use crate::rules::notation::settings::Notation;
use crate::support::error::{Error, Result};

/// Reads the lines of one input. Show each to [`PositionReader::skips`] in order, and then read the rest
/// from any thread.
pub struct PositionReader<'g> {
    game: &'g Game<'g>,
    notation: Notation,
    field: Option<Field>,
    is_past_header: bool,
}

impl<'g> PositionReader<'g> {
    /// With a field, each line is a record.
    pub fn new(game: &'g Game<'g>, notation: Notation, field: Option<Field>) -> Self {
        PositionReader { game, notation, is_past_header: field.is_none(), field }
    }

    /// How the positions are written.
    pub fn notation(&self) -> &Notation {
        &self.notation
    }

    /// How the answers are to name cells.
    pub fn coordinates(&self) -> Coordinates<'g> {
        Coordinates { game: self.game, order: self.notation.order }
    }

    /// Whether this line holds no record: it is a header row, a title above that, or an empty row.
    ///
    /// # Errors
    /// [`Error::Position`] if it is a header row without the field's name.
    pub fn skips(&mut self, line: &str) -> Result<bool> {
        let line = line.trim_start_matches('\u{feff}');
        let words = || line.split([',', ';', '\t']).filter(|word| !word.trim().is_empty());
        let is_header = match &self.field {
            Some(Field::Column(..)) => return Ok(words().next().is_none()),
            _ if self.is_past_header || is_json(line) => false,
            Some(Field::Name(name)) => match Field::in_header(name, line) {
                None if words().count() < 2 => return Ok(true),
                None => {
                    let known = words().collect::<Vec<_>>().join(", ");
                    let cause = format!("the header row has no column {name:?}; it has {known}");
                    return Err(Error::Position(cause));
                }
                column => {
                    self.field = column;
                    true
                }
            },
            _ => self.names_columns(line),
        };
        self.is_past_header = true;
        Ok(is_header)
    }

    /// Checks the input as a whole, once it has ended.
    ///
    /// # Errors
    /// [`Error::Position`] if the field has a name, and no line had that name.
    pub fn finish(&self) -> Result<()> {
        match &self.field {
            Some(Field::Name(name)) if !self.is_past_header => {
                Err(Error::Position(format!("no header row has a column {name:?}")))
            }
            _ => Ok(()),
        }
    }

    /// Whether a first line, whose fields are selected by number, has names in place of a position.
    fn names_columns(&self, line: &str) -> bool {
        let Some(Ok(text)) = self.field.as_ref().map(|field| field.select(line)) else {
            return false;
        };
        let names = split(&text, delimiter_of(line));
        let is_word = |name: &String| {
            let last_column = char::from(b'a' + self.game.columns().min(26) - 1);
            let is_foreign = |c: char| c.is_alphabetic() && c > last_column && !"xoe".contains(c);
            name.to_lowercase().matches(is_foreign).count() * names.len() > 1
                && !name.contains(['/', '.'])
        };
        let are_distinct = names.iter().enumerate().all(|(at, name)| !names[..at].contains(name));
        parse(self.game, &text, &self.notation).is_err()
            && are_distinct
            && (names.len() >= self.game.cells().len() || names.iter().all(is_word))
    }

    /// The position's own text, which may be only a part of the line, and the position. A refusal is
    /// an [`Error::Position`] that names any flags with which the line would read.
    pub fn read(&self, line: &str) -> (String, Result<Parsed>) {
        let text = match self
            .field
            .as_ref()
            .map(|field| field.select(line.trim_start_matches('\u{feff}')))
        {
            Some(Err(cause)) => return (line.into(), Err(Error::Position(cause))),
            Some(Ok(text)) => text,
            None => line.into(),
        };
        let advised =
            |cause| with_advice(cause, self.game, &text, &self.notation, self.field.is_some());
        let parsed = parse(self.game, &text, &self.notation).map_err(advised);
        (text, parsed.map_err(Error::Position))
    }

    /// Whether a line that was refused looks like one line of a drawing.
    pub fn is_part_of_drawing(&self, line: &str) -> bool {
        let symbols = self.notation.symbols.as_ref();
        is_line_of_drawing(self.coordinates(), &line.to_lowercase(), symbols)
    }
}
