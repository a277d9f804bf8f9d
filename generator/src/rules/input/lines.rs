//! Reads lines as they arrive, in constant memory.

use std::io::{self, BufRead, BufReader, Read};

use crate::support::error::Error;
use crate::support::limits::MAX_LINE_BYTES;
use crate::support::text::decoded;

/// How much of the input holds one position.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Unit {
    /// One line.
    Line,
    /// One line, and the next ones while a quoted field of CSV goes on.
    Record,
    /// All the lines up to a blank one.
    Drawing,
}

/// The units of some text that are not blank, whatever ends a line.
pub struct LineReader<'a> {
    input: BufReader<Box<dyn Read + 'a>>,
    unit: Unit,
    /// Whether a line feed now would only finish the last line's end.
    after_return: bool,
}

/// One unit, with `\n` between its lines and none at its end.
pub struct Line {
    /// The text, or the start of one that is too long.
    pub text: String,
    /// Why it can't be used.
    pub refusal: Option<Error>,
}

impl<'a> LineReader<'a> {
    /// Waits for the first byte of UTF-8, or of UTF-16 with a byte order mark.
    ///
    /// # Errors
    /// If the input can't be read.
    pub fn new(input: impl Read + 'a, unit: Unit) -> io::Result<Self> {
        // The decoder waits for three bytes, which a short first line or Ctrl-D would not give it.
        let mut input = BufReader::new(input);
        let text: Box<dyn Read> = match input.fill_buf()?.first() {
            None => Box::new(io::empty()),
            Some(byte) if byte.is_ascii() => Box::new(input),
            Some(_) => Box::new(decoded(input)),
        };
        let input = BufReader::with_capacity(1 << 16, text);
        Ok(LineReader { input, unit, after_return: false })
    }

    /// Whether the next line or drawing is here already, so that asking for it won't wait.
    pub fn is_ready(&self) -> bool {
        let mut rest = self.input.buffer().trim_ascii_start();
        while let Some(end) = rest.iter().position(is_line_end) {
            if self.unit != Unit::Drawing || is_blank(&rest[..end]) {
                return true;
            }
            rest = rest[end..].strip_prefix(b"\r\n").unwrap_or(&rest[end + 1..]);
        }
        false
    }

    /// The next line or drawing, unless the input has ended.
    ///
    /// # Errors
    /// If the input can't be read.
    pub fn read(&mut self) -> io::Result<Option<Line>> {
        let mut bytes = Vec::new();
        loop {
            let more = self.append_unit(&mut bytes)?;
            let text = String::from_utf8_lossy(&bytes);
            if bytes.len() > MAX_LINE_BYTES {
                let what = if self.unit == Unit::Drawing { "drawing" } else { "line" };
                let cause =
                    format!("the {what} is longer than {MAX_LINE_BYTES} bytes, which is the limit");
                let text = text.chars().take(40).chain("...".chars()).collect();
                return Ok(Some(Line { text, refusal: Some(Error::Position(cause)) }));
            } else if !text.trim().is_empty() {
                let is_cut = self.unit == Unit::Record && has_open_quote(&bytes);
                let refusal = is_cut.then(|| Error::Position("a quote is never closed".into()));
                return Ok(Some(Line { text: text.into_owned(), refusal }));
            } else if !more {
                return Ok(None);
            }
            bytes.clear();
        }
    }

    /// Appends as many lines as make one unit. Returns whether more may follow.
    fn append_unit(&mut self, bytes: &mut Vec<u8>) -> io::Result<bool> {
        let mut more = self.append_line(bytes)?;
        while more && self.unit == Unit::Record && has_open_quote(bytes) {
            append_to_limit(bytes, b"\n");
            more = self.append_line(bytes)?;
        }
        while more && self.unit == Unit::Drawing && !is_blank(bytes) {
            let mut line = Vec::new();
            more = self.append_line(&mut line)?;
            if is_blank(&line) {
                break;
            }
            append_to_limit(bytes, &[b"\n", &line[..]].concat());
        }
        Ok(more)
    }

    /// Whether more may follow.
    fn append_line(&mut self, bytes: &mut Vec<u8>) -> io::Result<bool> {
        loop {
            let buffer = self.input.fill_buf()?;
            if buffer.is_empty() {
                return Ok(false);
            }
            let start = usize::from(self.after_return && buffer[0] == b'\n');
            let end = buffer[start..].iter().position(is_line_end).map(|length| start + length);
            append_to_limit(bytes, &buffer[start..end.unwrap_or(buffer.len())]);
            self.after_return = end.is_some_and(|end| buffer[end] == b'\r');
            let used = end.map_or(buffer.len(), |end| end + 1);
            self.input.consume(used);
            if end.is_some() {
                return Ok(true);
            }
        }
    }
}

/// Keeps one byte more than the limit, to show that it was passed.
fn append_to_limit(bytes: &mut Vec<u8>, more: &[u8]) {
    bytes.extend(&more[..more.len().min(MAX_LINE_BYTES + 1 - bytes.len())]);
}

fn has_open_quote(record: &[u8]) -> bool {
    let quotes = record.iter().filter(|&&byte| byte == b'"').count();
    quotes % 2 == 1 && record.len() <= MAX_LINE_BYTES && !record.starts_with(b"{")
}

/// A line of tabs is not blank: it is a spreadsheet's row of empty cells.
fn is_blank(line: &[u8]) -> bool {
    line.iter().all(|&byte| byte == b' ')
}

fn is_line_end(byte: &u8) -> bool {
    matches!(byte, b'\n' | b'\r')
}
