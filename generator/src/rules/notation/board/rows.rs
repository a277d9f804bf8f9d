//! Groups tokens into rows of squares, in each of the grammar's three forms.

use oxo_player::board::MAX_SQUARES;

use super::tokens::{DELIMITERS, EMPTY, Square, TAB, Token, is_compact};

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
    let (mut forms, mut has_blanks) = (Vec::new(), false);
    for delimiter in DELIMITERS.map(Token::Delimiter).into_iter().filter(|d| tokens.contains(d)) {
        if let Some(rows) = fields(tokens, delimiter) {
            forms.push(rows);
            has_blanks |= leaves_empty_cells_blank(tokens, delimiter);
        }
    }
    forms.extend((!has_blanks).then(|| written(tokens)));
    forms.extend(spaced(tokens));
    forms
}

/// Whether a field is blank that no trailing delimiter or border explains, and no empty cell is
/// written. To skip such a field would shift the marks after it.
fn leaves_empty_cells_blank(tokens: &[Token<'_>], delimiter: Token<'_>) -> bool {
    let is_blank = |field: &[Token<'_>]| {
        let mut in_this_row = field.iter().rev().take_while(|&&token| token != Token::RowEnd);
        in_this_row.all(|token| matches!(token, Token::Space | Token::Open))
    };
    let has_border = [tokens.first(), tokens.last()] == [Some(&Token::Delimiter('|')); 2];
    let mut inner_fields = tokens.rsplit(|&token| token == delimiter).skip(1);
    !tokens.contains(&EMPTY) && !has_border && inner_fields.any(is_blank)
}

/// `X,,O`: each field holds a square, or is blank for an empty cell.
fn fields(tokens: &[Token<'_>], delimiter: Token<'_>) -> Option<Rows> {
    let ends_row = |&token: &Token<'_>| {
        token != delimiter && token != TAB && matches!(token, Token::RowEnd | Token::Delimiter(_))
    };
    let rows = without_trailing_comma(tokens).split(ends_row);
    let rows = rows.map(|row| row.split(move |&token| token == delimiter));
    let square = |field| squares(field).next().unwrap_or(Square::Empty);
    let applies = rows.clone().flatten().all(|field| squares(field).count() <= 1);
    applies.then(|| Rows::of(rows.map(|row| row.map(square))))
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
    let is_bar = |token: &Token<'_>| matches!(token, Token::Delimiter('|' | ';'));
    // Bars and semicolons part the rows, unless they part single squares.
    let bars_end_rows =
        is_compact(tokens) || tokens.split(is_bar).all(|row| squares(row).count() != 1);
    let ends_row = |token: &Token<'_>| *token == Token::RowEnd || bars_end_rows && is_bar(token);
    Rows::of(tokens.split(ends_row).map(squares))
}

/// `"X O"`: a space is an empty cell, as nothing else stands for one.
pub(super) fn spaced(tokens: &[Token<'_>]) -> Option<Rows> {
    let square = |token: &Token<'_>| match *token {
        Token::Square(square) => Some(square),
        Token::Space => Some(Square::Empty),
        _ => None,
    };
    if tokens.contains(&EMPTY) || !tokens.contains(&Token::Space) {
        return None;
    }
    let is_delimiter = |token: &Token<'_>| matches!(token, Token::Delimiter(_));
    let rows = tokens.split(|token| *token == Token::RowEnd || is_delimiter(token));
    let rows = Rows::of(rows.map(|row| row.iter().filter_map(square)));
    let are_fields = rows.widths.len() == rows.squares.len() && tokens.iter().any(is_delimiter);
    (!are_fields).then_some(rows)
}

fn squares(tokens: &[Token<'_>]) -> impl Iterator<Item = Square> {
    tokens.iter().filter_map(|token| match *token {
        Token::Square(square) => Some(square),
        _ => None,
    })
}
