//! Takes the frame and the labels off a drawing.
//!
//! ```text
//! drawing = [heading] (rule | row)* [heading] [side]
//! heading = a b c | 0 1 2 | 1 2 3
//! rule    = ---+---+---
//! row     = [label] ["|"] squares ["|"]
//! ```

use oxo_player::Game;

use super::tokens::{BARS, Token, tokens};
use crate::rules::notation::misreading::counted;

/// The rows alone, and the side if there is one, a line each. `text` is in lower case.
pub(super) fn bare_rows(game: &Game<'_>, text: &str) -> Result<String, String> {
    let (columns, height) = (usize::from(game.columns()), usize::from(game.rows()));
    let is_blank = |line: &str| line.trim_matches(|c| c == ' ' || c == '`').is_empty();
    let mut lines: Vec<&str> = text.split(['\n', '\r']).filter(|line| !is_blank(line)).collect();
    let side = lines.pop_if(|last| matches!(last.trim(), "x" | "o") && columns > 1);

    let bands = lines.split(|line| is_rule(line, columns)).filter(|band| !band.is_empty());
    let mut rows: Vec<&str> = bands.clone().flatten().copied().collect();
    if rows.len() > height && bands.clone().count() == height {
        rows = bands.flat_map(without_padding).collect();
    }
    let is_framed = lines.iter().any(|l| is_rule(l, columns) || is_lettered_heading(l, columns));
    // `1 2 3` is only a heading if there are rows enough without it.
    let is_spare = |line: &str, count| {
        is_lettered_heading(line, columns) || count > height && is_heading(line, columns)
    };
    if rows.first().is_some_and(|first| is_spare(first, rows.len())) {
        rows.remove(0);
    }
    if rows.last().is_some_and(|last| is_spare(last, rows.len())) {
        rows.pop();
    }
    if is_framed && rows.len() != height {
        return Err(format!(
            "the drawing has {}, and the board has {height}",
            counted(rows.len(), "row")
        ));
    }

    let (labels, unlabelled): (Vec<&str>, Vec<&str>) = rows.iter().map(|row| label(row)).unzip();
    if rows.len() > 1 && count_up(labels.iter().copied()) {
        rows = unlabelled;
    } else if rows.len() > 1 && count_up(labels.iter().rev().copied()) {
        return Err("the rows are numbered from the bottom, and row 1 is the top one".into());
    }
    let rows = rows.into_iter().map(|row| unboxed(without_border(row, columns)));
    Ok(rows.chain(side.map(String::from)).collect::<Vec<_>>().join("\n"))
}

/// The cause of its refusal, if one line in lower case looks like a part of a drawing. Unless
/// `numbers_are_marks`, bare numbers are more likely moves.
pub(in super::super) fn as_line_of_drawing(
    game: &Game<'_>,
    line: &str,
    numbers_are_marks: bool,
) -> Option<String> {
    let columns = usize::from(game.columns());
    let is_row = |row: &str| {
        let tokens = tokens(without_border(row, columns), numbers_are_marks);
        let count = |wanted: fn(&Token<'_>) -> bool| tokens.iter().filter(|t| wanted(t)).count();
        let squares = count(|token| matches!(token, Token::Square(_)));
        let numbers = count(|token| matches!(token, Token::Number(_)));
        let delimiters = count(|token| matches!(token, Token::Delimiter(_)));
        let is_one_row = count(|token| matches!(token, Token::Stray(_) | Token::RowEnd)) == 0;
        let has_moves = numbers > 0 && !numbers_are_marks && !row.contains(BARS);
        let written = squares + numbers;
        let fills_a_row = written == columns && delimiters <= columns
            || written < columns && delimiters + 1 == columns;
        is_one_row && !has_moves && fills_a_row
    };
    let (label, rest) = label(line);
    if game.rows() == 1 {
        None
    } else if is_rule(line, columns) || is_lettered_heading(line, columns) {
        Some("this line of a drawing has no cells".into())
    } else {
        let cause =
            || format!("{}, and the board has {}", counted(columns, "cell"), game.cells().len());
        (is_row(line) || label.parse::<u8>().is_ok() && is_row(rest)).then(cause)
    }
}

/// `---` may be a row of empty cells, so a rule has a joint, or more strokes than a row has cells.
fn is_rule(line: &str, columns: usize) -> bool {
    let is_box = |c: char| ('─'..='╿').contains(&c) && !BARS.contains(&c);
    let is_joint = |c: char| "+=—".contains(c) || is_box(c);
    line.chars().all(|c| "-_: \t".contains(c) || BARS.contains(&c) || is_joint(c))
        && (line.contains(is_joint) || line.matches(['-', '_']).count() > columns)
}

/// A tall cell has lines of bars above and below the one that holds its mark.
fn without_padding<'a>(band: &[&'a str]) -> Vec<&'a str> {
    let is_padding = |line: &str| line.chars().all(|c| c == ' ' || BARS.contains(&c));
    let written: Vec<&str> = band.iter().copied().filter(|line| !is_padding(line)).collect();
    if written.is_empty() { band[..1].to_vec() } else { written }
}

fn is_lettered_heading(line: &str, columns: usize) -> bool {
    line.contains('a') && is_heading(line, columns)
}

fn is_heading(line: &str, columns: usize) -> bool {
    let parts = |c: char| c.is_whitespace() || ",;".contains(c) || BARS.contains(&c);
    let labels = line.split(parts).filter(|label| !label.is_empty());
    let letters = line.trim().split_inclusive(|_| true);
    labels.clone().count() == columns && count_up(labels)
        || letters.clone().count() == columns && count_up(letters)
}

/// A row's first word, which may be its label, and the rest.
fn label(row: &str) -> (&str, &str) {
    let row = row.trim_start_matches(|c: char| c.is_whitespace() || BARS.contains(&c));
    let (label, rest) = row.split_at(row.find(|c: char| !c.is_alphanumeric()).unwrap_or(row.len()));
    (label, rest.strip_prefix([':', ')', ',', ';', '\t']).unwrap_or(rest))
}

/// Whether the labels run 0, 1, 2 or 1, 2, 3 or a, b, c.
fn count_up<'a>(labels: impl Iterator<Item = &'a str> + Clone) -> bool {
    let as_column = |label: &str| {
        let letter = |value: usize, c: u8| {
            c.is_ascii_lowercase().then(|| 26 * value + usize::from(c - b'a') + 1)
        };
        (label.len() <= 2).then(|| label.bytes().try_fold(0, letter)).flatten()
    };
    let numbered_from =
        |first| labels.clone().zip(first..).all(|(label, n)| label.parse() == Ok(n));
    numbered_from(0usize)
        || numbered_from(1)
        || labels.clone().zip(1..).all(|(label, n)| as_column(label) == Some(n))
}

/// A bar at either end is a border if the row has bars enough without it.
fn without_border(row: &str, columns: usize) -> &str {
    let has_spare_bar = |row: &str| row.matches(BARS).count() >= columns;
    let row = row.trim_start().strip_prefix(BARS).filter(|_| has_spare_bar(row)).unwrap_or(row);
    row.trim_end().strip_suffix(BARS).filter(|_| has_spare_bar(row)).unwrap_or(row)
}

/// Brackets in a drawing stand round one cell: `[X][ ][O]`.
fn unboxed(row: &str) -> String {
    row.replace("[ ]", ".").replace(['[', ']'], "")
}
