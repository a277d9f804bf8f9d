//! Groups tokens into rows of squares, in each of the grammar's three forms.

use oxo_player::codec::MAX_SQUARES;

use super::tokens::{DELIMITERS, EMPTY, Square, Token, is_compact};

/// Squares in reading order, and how many each row has.
pub(super) struct Rows {
    pub squares: Vec<Square>,
    pub widths: Vec<usize>,
}

impl Rows {
    /// Leaves out the rows that have no squares.
    fn of<Row: IntoIterator<Item = Square>>(rows: impl Iterator<Item = Row>) -> Rows {
        let mut all = Rows { squares: Vec::with_capacity(MAX_SQUARES), widths: Vec::new() };
        for row in rows {
            let start = all.squares.len();
            all.squares.extend(row);
            all.widths.extend(Some(all.squares.len() - start).filter(|&width| width > 0));
        }
        all
    }
}

/// The rows in every form that the tokens have. Their numbers are squares already.
pub(super) fn forms(tokens: &[Token<'_>]) -> Vec<Rows> {
    let delimiters = DELIMITERS.map(Token::Delimiter).into_iter().filter(|d| tokens.contains(d));
    let fields = delimiters.filter_map(|delimiter| fields(tokens, delimiter));
    fields.chain([written(tokens)]).chain(spaced(tokens)).collect()
}

/// `X,,O`: each field holds a square, or is blank for an empty cell.
fn fields(tokens: &[Token<'_>], delimiter: Token<'_>) -> Option<Rows> {
    let ends_row = |token: &Token<'_>| *token != delimiter && may_end_row(token);
    let rows = without_trailing_comma(tokens).split(ends_row);
    let rows = rows.map(|row| row.split(move |&token| token == delimiter));
    let is_one_square = |field: &[Token<'_>]| {
        squares(field).count() <= 1 && !field.contains(&Token::Delimiter(','))
    };
    let square = |field| squares(field).next().unwrap_or(Square::Empty);
    rows.clone().flatten().all(is_one_square).then(|| Rows::of(rows.map(|row| row.map(square))))
}

/// In a list that writes its empty cells out, a last comma opens no field: `["X", "",]`.
fn without_trailing_comma<'t, 'a>(tokens: &'t [Token<'a>]) -> &'t [Token<'a>] {
    let mut backwards = tokens.iter().enumerate().rev().filter(|(_, t)| **t != Token::Space);
    match [backwards.next(), backwards.next(), backwards.next()] {
        [Some((_, Token::Close)), Some((comma, Token::Delimiter(','))), Some((_, last))]
            if last.is_written() && tokens.contains(&EMPTY) =>
        {
            &tokens[..comma]
        }
        _ => tokens,
    }
}

/// `X.O` or `X . O`: every square is written, so what stands between them only parts the rows.
fn written(tokens: &[Token<'_>]) -> Rows {
    let is_compact = is_compact(tokens);
    let ends_row = |token: &Token<'_>| *token == Token::RowEnd || is_compact && may_end_row(token);
    Rows::of(tokens.split(ends_row).map(squares))
}

/// `"X O"`: a space is an empty cell, as nothing else stands for one.
pub(super) fn spaced(tokens: &[Token<'_>]) -> Option<Rows> {
    let square = |token: &Token<'_>| match *token {
        Token::Square(square) => Some(square),
        Token::Space => Some(Square::Empty),
        _ => None,
    };
    let rows = tokens.split(|token| matches!(token, Token::RowEnd | Token::Delimiter(_)));
    let applies = tokens.contains(&Token::Space) && !tokens.contains(&EMPTY);
    applies.then(|| Rows::of(rows.map(|row| row.iter().filter_map(square))))
}

fn may_end_row(token: &Token<'_>) -> bool {
    matches!(token, Token::RowEnd | Token::Delimiter('|' | ';'))
}

fn squares(tokens: &[Token<'_>]) -> impl Iterator<Item = Square> {
    tokens.iter().filter_map(|token| match *token {
        Token::Square(square) => Some(square),
        _ => None,
    })
}
