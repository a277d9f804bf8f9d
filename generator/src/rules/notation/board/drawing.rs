//! Takes the frame and the labels off a drawing.
//!
//! ```text
//! drawing = [heading] (rule | row)* [heading] [side]
//! heading = a b c | 0 1 2 | 1 2 3
//! rule    = ---+---+---
//! row     = [label] ["|"] squares ["|"]
//! ```

use super::rows::forms;
use super::tokens::{BARS, EMPTY, Token, tokens};
use crate::rules::notation::coordinates::{CellOrder, Coordinates, column_named};
use crate::rules::notation::format::counted;
use crate::rules::notation::settings::Symbols;

/// The rows alone, and the side if there is one, a line each. `text` is in lower case.
pub(super) fn bare_rows(cells: Coordinates<'_>, text: &str) -> Result<String, String> {
    let columns = usize::from(cells.width());
    let height = cells.squares().len() / columns;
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
        if cells.order != CellOrder::RowsUp {
            return Err("the rows are numbered from the bottom".into());
        }
        rows = unlabelled.into_iter().rev().collect();
    }
    let rows = rows.into_iter().map(|row| unboxed(without_border(row, columns)));
    Ok(rows.chain(side.map(String::from)).collect::<Vec<_>>().join("\n"))
}

/// Whether one line in lower case is a rule, a heading or a row of a drawing.
pub(crate) fn is_line_of_drawing(
    cells: Coordinates<'_>,
    line: &str,
    symbols: Option<&Symbols>,
) -> bool {
    let columns = usize::from(cells.width());
    let is_row = |row: &str| {
        let mut tokens = tokens(without_border(row, columns), symbols);
        for token in tokens.iter_mut().filter(|_| row.contains(BARS)) {
            *token = if let Token::Digits(_) = token { EMPTY } else { *token };
        }
        !tokens.iter().any(|token| matches!(token, Token::Unknown(_) | Token::Digits(_)))
            && forms(&tokens).iter().any(|rows| rows.concat().len() == columns)
    };
    let is_frame = is_rule(line, columns) || is_lettered_heading(line, columns);
    let (label, rest) = label(line);
    cells.squares().len() > columns
        && (is_frame || is_row(line) || label.len() <= 2 && is_row(rest))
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
    let is_gap = |c: char| c.is_whitespace() || ",;".contains(c) || BARS.contains(&c);
    let labels = line.split(is_gap).filter(|label| !label.is_empty());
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
    let numbered_from =
        |first| labels.clone().zip(first..).all(|(label, n)| label.parse() == Ok(n));
    numbered_from(0usize)
        || numbered_from(1)
        || labels.clone().zip(0..).all(|(label, n)| column_named(label) == Some(n))
}

/// A bar at either end is a border if the row has bars enough without it.
fn without_border(row: &str, columns: usize) -> &str {
    let has_spare_bar = |row: &str| row.matches(BARS).count() >= columns;
    let row = row.trim_start().strip_prefix(BARS).filter(|_| has_spare_bar(row)).unwrap_or(row);
    row.trim_end().strip_suffix(BARS).filter(|_| has_spare_bar(row)).unwrap_or(row)
}

/// Brackets in a drawing stand round one cell: `[X][ ][O]`.
fn unboxed(row: &str) -> String {
    let has_boxes = row.matches('[').count() == row.matches(']').count() && !row.contains(',');
    if has_boxes { row.replace("[ ]", ".").replace(['[', ']'], "") } else { row.into() }
}
