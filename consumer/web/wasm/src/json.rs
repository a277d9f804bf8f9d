//! The pieces of JSON that a format string can't write. A JSON library would outweigh the player.

use core::fmt::{Display, Result, Write};

/// Where the JSON goes.
pub type Out<'a> = &'a mut dyn Write;

/// Writes each item, with commas between them.
pub fn each<T>(
    out: Out<'_>,
    items: impl IntoIterator<Item = T>,
    mut write: impl FnMut(Out<'_>, T) -> Result,
) -> Result {
    let mut separator = "";
    for item in items {
        out.write_str(separator)?;
        write(out, item)?;
        separator = ",";
    }
    Ok(())
}

/// Any text, as a string.
pub fn string(out: Out<'_>, text: &str) -> Result {
    out.write_str("\"")?;
    for letter in text.chars() {
        match letter {
            '"' | '\\' | ..' ' => {
                let code = u32::from(letter);
                let digit = |value| char::from_digit(value, 16).unwrap_or('0');
                write!(out, "\\u00{}{}", digit(code >> 4), digit(code & 15))?;
            }
            _ => out.write_char(letter)?,
        }
    }
    out.write_str("\"")
}

/// Smaller than formatting a `bool`.
pub fn boolean(value: bool) -> &'static str {
    if value { "true" } else { "false" }
}

/// The value, or `null`.
pub fn nullable(value: &Option<impl Display>) -> &dyn Display {
    match value {
        Some(value) => value,
        None => &"null",
    }
}
