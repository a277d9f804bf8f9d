//! Reads lines as they arrive, in constant memory.

use std::io::{self, BufRead, BufReader, Read};

use crate::support::error::Error;
use crate::support::limits::MAX_LINE_BYTES;
use crate::support::text::decoded;

/// The lines of some text that are not blank, whatever ends them.
pub struct Lines<'a>(BufReader<Box<dyn Read + 'a>>);

/// One line, without its end.
pub struct Line {
    /// The line, or the start of one that is too long.
    pub text: String,
    /// Why the line can't be used.
    pub refusal: Option<Error>,
}

impl<'a> Lines<'a> {
    /// Waits for the first byte of UTF-8, or of UTF-16 with a byte order mark.
    pub fn new(input: impl Read + 'a) -> io::Result<Self> {
        // The decoder waits for three bytes, which a short first line or Ctrl-D would not give it.
        let mut input = BufReader::new(input);
        let text: Box<dyn Read> = match input.fill_buf()?.first() {
            None => Box::new(io::empty()),
            Some(byte) if byte.is_ascii() => Box::new(input),
            Some(_) => Box::new(decoded(input)),
        };
        Ok(Lines(BufReader::with_capacity(1 << 16, text)))
    }

    /// Whether the next line is here already, so that asking for it won't wait.
    pub fn is_ready(&self) -> bool {
        self.0.buffer().trim_ascii_start().iter().any(is_line_end)
    }

    /// The next line, unless the input has ended.
    pub fn read(&mut self) -> io::Result<Option<Line>> {
        let mut bytes = Vec::new();
        loop {
            let buffer = self.0.fill_buf()?;
            let (at_end, line_end) = (buffer.is_empty(), buffer.iter().position(is_line_end));
            let length = line_end.unwrap_or(buffer.len());
            bytes.extend(&buffer[..length.min(MAX_LINE_BYTES + 1 - bytes.len())]);
            self.0.consume(length + usize::from(line_end.is_some()));
            if !at_end && line_end.is_none() {
                continue;
            }
            let text = String::from_utf8_lossy(&bytes);
            if bytes.len() > MAX_LINE_BYTES {
                let cause =
                    format!("the line is longer than {MAX_LINE_BYTES} bytes, which is the limit");
                let text = text.chars().take(40).chain("...".chars()).collect();
                return Ok(Some(Line { text, refusal: Some(Error::Position(cause)) }));
            } else if !text.trim().is_empty() {
                return Ok(Some(Line { text: text.into_owned(), refusal: None }));
            } else if at_end {
                return Ok(None);
            }
            bytes.clear();
        }
    }
}

fn is_line_end(byte: &u8) -> bool {
    matches!(byte, b'\n' | b'\r')
}
