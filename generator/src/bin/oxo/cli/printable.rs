//! Escapes the characters in users' text that a terminal would interpret.

use std::fmt::Display;

/// Control characters and line ends, and those that change the direction of writing.
fn is_obeyed(c: char) -> bool {
    let steers = matches!(c, '\u{61c}' | '\u{200e}' | '\u{200f}' | '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    steers || c.is_control() && c != '\t'
}

/// One line for a person.
pub fn printable(text: impl Display) -> String {
    text.to_string().replace(is_obeyed, "\u{fffd}")
}

/// One line of JSON. Control characters occur only in its strings, where escaping them changes
/// nothing.
pub fn json_line(json: &impl serde::Serialize) -> String {
    let line = serde_json::to_string(json).expect("its keys are strings");
    // With no early exit, this test of bytes is vectorised.
    if line.bytes().fold(true, |is_plain, byte| is_plain & (byte < 0x7f)) {
        return line;
    }
    let escape = |c| if is_obeyed(c) { format!("\\u{:04x}", u32::from(c)) } else { c.into() };
    line.chars().map(escape).collect()
}

/// A drawing's rows, side by side.
pub fn one_line(text: &str) -> String {
    text.lines().collect::<Vec<_>>().join(" / ")
}
