//! Takes a board's text through the grammar, to positions.

use oxo_player::{Cell, Cells, Position, Side};

use super::rows::{Rows, forms};
use super::side::endings;
use super::tokens::{Square, Token, tokens, with_labels, with_runs};
use super::{ages, drawing, reach};
use crate::rules::notation::coordinates::Coordinates;
use crate::rules::notation::format::counted;
use crate::rules::notation::settings::Symbols;

pub(crate) const UNKNOWN_SYMBOL: &str = "is not X, O or an empty cell";

/// X's cells and O's, and the side to move if it is given.
type Board = ([Cells; 2], Option<Side>);

/// Every reading of lower-case text as a board. There is none if it does not resemble one.
pub(crate) fn readings(
    cells: Coordinates<'_>,
    text: &str,
    symbols: Option<&Symbols>,
) -> Vec<Result<Position, String>> {
    // In `b2` and `e4` the letters are columns, though alone they are empty cells.
    let is_name = |pair: &[u8]| matches!(pair, [b'a'..=b'n', b'0'..=b'9']);
    let has_name = |text: &str| text.as_bytes().windows(2).any(is_name);
    if has_name(text) && !symbols.is_some_and(|own| own.0.iter().any(|symbol| has_name(symbol))) {
        return Vec::new();
    }
    let game = cells.game;
    let (text, ages) =
        if game.mark_limit().is_some() { ages::split_off(text) } else { (text.into(), Vec::new()) };
    let mut boards = match text.contains(['\n', '\r']).then(|| drawing::bare_rows(cells, &text)) {
        Some(Ok(rows)) => boards(cells, &rows, symbols),
        Some(Err(cause)) => vec![Err(cause)],
        None => Vec::new(),
    };
    boards.extend(self::boards(cells, &text, symbols));
    // A board that fits, and is impossible, tells more than one that does not fit.
    boards.sort_by_key(Result::is_err);
    if boards.first().is_some_and(Result::is_err) && ages::are_spaced_out(&text) {
        return vec![Err("no mark vanishes in this game, so leave the ages out".into())];
    }
    let set_up = |(marks, turn)| reach::set_up(cells, marks, &ages, turn);
    boards.into_iter().map(|board| board.and_then(set_up)).collect()
}

/// The forms that come nearest to the board's size, each laid on the board.
fn boards(
    cells: Coordinates<'_>,
    text: &str,
    symbols: Option<&Symbols>,
) -> Vec<Result<Board, String>> {
    let tokens = tokens(text, symbols);
    let mut forms = Vec::new();
    // A number after a complete board is more likely a score than the side to move.
    let ends_in_number =
        text.trim_end_matches(|c: char| !c.is_alphanumeric()).ends_with(char::is_numeric);
    match without_numbers(text, &tokens) {
        Err(cause) => return vec![Err(cause)],
        Ok(all) if ends_in_number => {
            forms.extend(all.iter().flat_map(|tokens| self::forms(tokens)).map(|rows| (rows, None)))
        }
        Ok(all) => forms.extend(all.iter().flat_map(|tokens| endings(tokens))),
    }
    let sizes = [cells.game.cells().len(), cells.squares().len()];
    let miss = |rows: &Rows| sizes.map(|size| size.abs_diff(rows.concat().len())).into_iter().min();
    let least = forms.iter().map(|(rows, _)| miss(rows)).min();
    forms.retain(|(rows, _)| Some(miss(rows)) == least);
    let is_numbered = tokens.iter().filter(|token| token.is_written()).count() == sizes[0]
        && tokens.iter().any(|token| matches!(token, Token::Digits(_)));
    if is_numbered && least > Some(Some(1)) {
        return vec![
            Err("an empty cell's number must be its own, counted from 0 or from 1".into()),
        ];
    }
    forms.iter().map(|(rows, turn)| Ok((place(cells, rows)?, *turn))).collect()
}

/// The tokens with squares in place of numbers, in each way that they allow. There is no way if the
/// text is more like a list of moves.
fn without_numbers<'a>(text: &str, tokens: &[Token<'a>]) -> Result<Vec<Vec<Token<'a>>>, String> {
    let count =
        |wanted: fn(&Token<'_>) -> bool| tokens.iter().filter(|token| wanted(token)).count();
    let has_digits = count(|token| matches!(token, Token::Digits(_))) > 0;
    let has_rows = count(|token| matches!(token, Token::RowEnd | Token::Delimiter('|'))) > 0;
    let letters = count(|token| matches!(token, Token::Unknown(c) if c.is_alphabetic()));
    let squares = count(|token| matches!(token, Token::Square(_)));
    if tokens.len() < 2
        || text.trim().is_empty() && !has_rows
        || letters > 0 && letters >= squares + count(|token| *token == Token::Delimiter('|'))
    {
        return Ok(Vec::new());
    }
    if has_rows || !has_digits {
        if let Some(Token::Unknown(c)) = tokens.iter().find(|t| matches!(t, Token::Unknown(_))) {
            return Err(format!("{c:?} {UNKNOWN_SYMBOL}"));
        } else if !has_digits {
            return Ok(vec![tokens.to_vec()]);
        }
    }
    let may_be_labels = has_rows || squares > 0 && count(|t| matches!(t, Token::Unknown(_))) == 0;
    let labelled = [0, 1].into_iter().filter_map(|first| with_labels(tokens, first));
    let mut ways: Vec<_> = labelled.filter(|way| may_be_labels && way.len() > 2).collect();
    // Only rows can show that a number is a run.
    match has_rows.then(|| with_runs(tokens)) {
        Some(Err(cause)) if ways.is_empty() => return Err(cause),
        runs => ways.extend(runs.and_then(Result::ok)),
    }
    Ok(ways)
}

/// Lays squares on the board. The holes are either all written, or all left out.
fn place(cells: Coordinates<'_>, rows: &Rows) -> Result<[Cells; 2], String> {
    let (squares, is_cell) = (rows.concat(), |square| cells.game.cells().contains(square));
    let all: Vec<Cell> = cells.squares().collect();
    let is_listed = |square: &&Cell| squares.len() == all.len() || is_cell(**square);
    if all.iter().filter(is_listed).count() != squares.len() {
        let (typed, size) = (counted(squares.len(), "cell"), cells.game.cells().len());
        return Err(format!("{typed}, and the board has {size}"));
    }

    // One long row, or a square a line, says nothing of the shape.
    if rows.len() != 1 && rows.len() != squares.len() {
        let widths =
            all.chunks(cells.width().into()).map(|row| row.iter().filter(is_listed).count());
        let mut pairs = (1..).zip(rows.iter().zip(widths.filter(|&width| width > 0)));
        if let Some((number, (row, width))) = pairs.find(|(_, (row, width))| row.len() != *width) {
            let typed = counted(row.len(), "cell");
            return Err(format!("row {number} has {typed}, and that row of the board has {width}"));
        }
    }

    let mut marks = [Cells(0); 2];
    for (&cell, &square) in all.iter().filter(is_listed).zip(&squares) {
        match (square, is_cell(cell)) {
            (Square::Mark(side), true) => marks[side as usize].0 |= 1 << cell.0,
            (Square::Mark(_), false) => return Err(format!("{} is a hole", cells.cell_name(cell))),
            (Square::Hole, true) => return Err(format!("{} is not a hole", cells.cell_name(cell))),
            _ => {}
        }
    }
    Ok(marks)
}
