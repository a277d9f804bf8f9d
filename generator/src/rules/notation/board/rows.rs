//! Groups tokens into rows of squares, in each of the grammar's three forms.

use super::tokens::{DELIMITERS, EMPTY, Square, Token};

/// No row is empty.
pub(super) type Rows = Vec<Vec<Square>>;

fn rows<Row: Iterator<Item = Square>>(rows: impl Iterator<Item = Row>) -> Rows {
    rows.map(Vec::from_iter).filter(|row| !row.is_empty()).collect()
}

/// The rows in every form that the tokens have. Their numbers are squares already.
pub(super) fn forms(tokens: &[Token<'_>]) -> Vec<Rows> {
    if tokens.contains(&EMPTY) {
        return vec![written(tokens)];
    }
    let (mut forms, mut has_blanks) = (Vec::new(), false);
    for delimiter in DELIMITERS.map(Token::Delimiter).into_iter().filter(|d| tokens.contains(d)) {
        // A delimiter may end a row, but to skip any other blank field would shift the later marks.
        let is_blank = |field: &[Token<'_>]| {
            field.iter().rev().take_while(|&&t| t != Token::RowEnd).all(|&t| t == Token::Space)
        };
        if let Some(rows) = fields(tokens, delimiter) {
            forms.push(rows);
            has_blanks |= tokens.rsplit(|&token| token == delimiter).skip(1).any(is_blank);
        }
    }
    forms.extend((!has_blanks).then(|| written(tokens)));
    forms.extend(spaced(tokens));
    forms
}

/// `X.O` or `X . O`: every square is written, so what stands between them only separates the rows.
fn written(tokens: &[Token<'_>]) -> Rows {
    let is_bar = |token: &Token<'_>| matches!(token, Token::Delimiter('|' | ';'));
    let bars_separate_squares = tokens.split(is_bar).any(|part| squares(part).count() == 1)
        && !tokens.windows(2).any(|pair| pair.iter().all(Token::is_written));
    let ends_row =
        |token: &Token<'_>| *token == Token::RowEnd || is_bar(token) && !bars_separate_squares;
    rows(tokens.split(ends_row).map(squares))
}

/// `X,,O`: each field holds a square, or is blank for an empty cell.
fn fields(tokens: &[Token<'_>], delimiter: Token<'_>) -> Option<Rows> {
    let ends_row = |&token: &Token<'_>| {
        token != delimiter && matches!(token, Token::RowEnd | Token::Delimiter(',' | ';' | '|'))
    };
    let fields = tokens.split(ends_row).map(|row| row.split(move |&token| token == delimiter));
    let square = |field| squares(field).next().unwrap_or(Square::Empty);
    let applies = fields.clone().flatten().all(|field| squares(field).count() <= 1);
    applies.then(|| rows(fields.map(|row| row.map(square))))
}

/// `"X O"`: a space is an empty cell, as nothing else stands for one.
pub(super) fn spaced(tokens: &[Token<'_>]) -> Option<Rows> {
    if tokens.contains(&EMPTY) || !tokens.contains(&Token::Space) {
        return None;
    }
    let square = |token: &Token<'_>| match *token {
        Token::Square(square) => Some(square),
        Token::Space => Some(Square::Empty),
        _ => None,
    };
    let is_delimiter = |token: &Token<'_>| matches!(token, Token::Delimiter(_));
    let parts = tokens.split(|token| *token == Token::RowEnd || is_delimiter(token));
    let rows = rows(parts.map(|row| row.iter().filter_map(square)));
    let are_fields = rows.iter().all(|row| row.len() == 1) && tokens.iter().any(is_delimiter);
    (!are_fields).then_some(rows)
}

fn squares(tokens: &[Token<'_>]) -> impl Iterator<Item = Square> {
    tokens.iter().filter_map(|token| match *token {
        Token::Square(square) => Some(square),
        _ => None,
    })
}
