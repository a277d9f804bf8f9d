//! Tells a last letter that names the side to move from one that is a mark.
//!
//! It is the side where it stands outside the brackets, or its spacing sets it apart from the other
//! squares. Anywhere else it is a mark, unless the board is complete without it.

use oxo_player::Side;

use super::tokens::{DELIMITERS, Square, TAB, Token, is_compact};

/// One way to take the last letter.
pub(super) struct Ending<'t, 'a> {
    /// The board, without the side.
    pub board: &'t [Token<'a>],
    pub turn: Option<Side>,
    /// Whether this holds only if spaces are empty cells.
    pub needs_spaced: bool,
}

/// The ways to take the last letter. The first that fits the board is meant.
pub(super) fn endings<'t, 'a>(tokens: &'t [Token<'a>]) -> Vec<Ending<'t, 'a>> {
    use Token::{Close, Delimiter, Open, RowEnd, Space};
    let mark = Ending { board: tokens, turn: None, needs_spaced: false };
    let trimmed = trim_end(tokens, |token| matches!(token, Space | TAB | Close | RowEnd));
    let [before @ .., Token::Square(Square::Mark(letter))] = trimmed else { return vec![mark] };
    let side = |board| Ending { board, turn: Some(*letter), needs_spaced: false };

    if let list @ [.., Close] = trim_end(before, |t| matches!(t, Space | Delimiter(_) | RowEnd)) {
        return vec![side(list)];
    }
    let before = trim_end(before, |token| token == Open);
    let Some((&gap @ (Space | Delimiter(_) | RowEnd), board)) = before.split_last() else {
        return vec![mark];
    };
    // The one gap in a compact board sets the letter apart, unless it is an empty cell.
    let spaced_mark = Ending { needs_spaced: true, ..mark };
    if matches!(gap, Space | TAB) && is_compact(board) {
        // Only a board whose spaces are cells has reason to end in one.
        return match tokens.last() {
            Some(Space) => vec![spaced_mark, side(board)],
            _ => vec![side(board), spaced_mark],
        };
    }

    // A tab is spacing too, where something else parts the fields.
    let field_start = match trim_end(before, |token| matches!(token, Space | TAB)) {
        start @ [.., Delimiter(_)] => start,
        _ => trim_end(before, |token| token == Space),
    };
    let indent = before.len() - field_start.len();
    match *field_start {
        // On a line of its own.
        [ref rows @ .., RowEnd] => vec![side(rows), mark, side(board)],
        // `X;O;;;;;;;,x`
        [ref fields @ .., last @ Delimiter(_)] if !parts_fields(fields, last) => {
            vec![side(fields), side(board), mark]
        }
        // `X;O;;;;;;; x`
        [ref fields @ .., last @ Delimiter(_)] if indent > usual_indent(fields, last) => {
            vec![side(board), side(fields), mark]
        }
        // `X; O; ; ; ; ; ; ; x`
        [ref fields @ .., Delimiter(_)] => vec![mark, side(fields), side(board)],
        // `X O . . . . . . x`
        _ if is_spaced_out(board) => vec![mark, side(board)],
        // `X,O,b,b,b,b,b,b,b x`
        _ => vec![side(board), spaced_mark],
    }
}

/// Whether the squares are parted by this delimiter, and not by spaces or by a commoner one.
fn parts_fields(tokens: &[Token<'_>], delimiter: Token<'_>) -> bool {
    let count = |wanted: Token<'_>| tokens.iter().filter(|&&token| token == wanted).count();
    let commonest = DELIMITERS.map(|other| count(Token::Delimiter(other))).into_iter().max();
    Some(count(delimiter)) == commonest && !is_spaced_out(tokens)
}

/// How many spaces stand between a delimiter and a square, in these fields.
fn usual_indent(tokens: &[Token<'_>], delimiter: Token<'_>) -> usize {
    let indent = |field: &[Token<'_>]| {
        field.iter().take_while(|token| matches!(**token, Token::Space | TAB)).count()
    };
    let mut fields = tokens.split(|&token| token == delimiter);
    let first = fields.next().unwrap_or_default();
    let is_written = |field: &&[Token<'_>]| field.get(indent(field)).is_some_and(Token::is_written);
    fields.clone().filter(is_written).map(indent).max().unwrap_or_else(|| {
        // Only the blank fields tell. In `X | O` half of their spaces belong to the next delimiter.
        let blank = fields.clone().filter(|field| indent(field) == field.len()).map(indent).max();
        let sides = if first.ends_with(&[Token::Space]) { 2 } else { 1 };
        let is_padded = fields.any(|field| indent(field) > 0);
        blank.map_or(usize::from(is_padded), |width| width.div_ceil(sides))
    })
}

/// Whether mere spaces part two squares anywhere, as in `X . O`.
fn is_spaced_out(tokens: &[Token<'_>]) -> bool {
    let mut fields = tokens.split(|token| matches!(token, Token::Delimiter(_) | Token::RowEnd));
    fields.any(|field| field.iter().filter(|token| token.is_written()).count() > 1)
}

fn trim_end<'t, 'a>(tokens: &'t [Token<'a>], drop: impl Fn(Token<'a>) -> bool) -> &'t [Token<'a>] {
    &tokens[..tokens.iter().rposition(|&token| !drop(token)).map_or(0, |last| last + 1)]
}
