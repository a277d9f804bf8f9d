//! Takes a board's text through the grammar, to a position.

use oxo_player::{Game, Position, Side};

use super::place::{Marks, agreed};
use super::reach::set_up;
use super::side::{Ending, endings};
use super::tokens::{BARS, Square, Token, is_compact, tokens};
use super::{ages, digits, drawing, rows};

/// Nothing, if the text was not meant as a board. `text` is in lower case, and `numbers` are those
/// for X, O and an empty cell.
pub(in super::super) fn read(
    game: &Game<'_>,
    text: &str,
    numbers: Option<[i32; 3]>,
) -> Option<Result<Position, String>> {
    let (text, ages) =
        if game.mark_limit().is_some() { ages::split_off(text) } else { (text.into(), Vec::new()) };
    let text = text.as_str();
    let plain = read_rows(game, text, numbers);
    let board = match plain {
        Some(Err(_)) | None if text.contains(['\n', '\r']) => {
            match drawing::bare_rows(game, text) {
                Ok(rows) => read_rows(game, &rows, numbers).or(plain),
                Err(cause) => Some(Err(cause)),
            }
        }
        _ => plain,
    };
    // The digits were taken for runs of empty cells.
    if matches!(board, Some(Err(_))) && game.mark_limit().is_none() && ages::are_spaced_out(text) {
        return Some(Err("no mark vanishes in this game, so leave the ages out".into()));
    }
    Some(board?.and_then(|(marks, turn)| set_up(game, marks, &ages, turn)))
}

type Board = (Marks, Option<Side>);

fn read_rows(
    game: &Game<'_>,
    text: &str,
    numbers: Option<[i32; 3]>,
) -> Option<Result<Board, String>> {
    let tokens = tokens(text, numbers.is_some());
    if !resembles_board(text, &tokens, numbers.is_some()) {
        return None;
    }
    if let Some(Token::Stray(c)) = tokens.iter().find(|token| matches!(token, Token::Stray(_))) {
        return Some(Err(format!("{c:?} is not X, O or an empty cell")));
    }
    let endings = endings(&tokens);
    first_to_fit(endings.iter().map(|end| Ok((marks(game, end, numbers)?, end.turn))))
}

/// Decides whose refusal is the helpful one, and keeps a list of moves from passing for a board.
fn resembles_board(text: &str, tokens: &[Token<'_>], numbers_are_marks: bool) -> bool {
    let count = |wanted: fn(&Token<'_>) -> bool| tokens.iter().filter(|t| wanted(t)).count();
    let stray_letters = count(|token| matches!(token, Token::Stray(c) if c.is_alphabetic()));
    if !has_numbers(tokens) {
        let mostly_squares =
            || stray_letters == 0 || stray_letters <= text.matches(['x', 'o', 'b']).count();
        let is_blank = text.trim().is_empty() && !tokens.contains(&Token::RowEnd);
        return text.len() > 1 && !is_blank && mostly_squares();
    }
    // Beside numbers, `b` and `e` are columns. So may `x` and `o` be, as in "x5 o2".
    let has_rows = tokens.contains(&Token::RowEnd) || text.contains(BARS);
    let has_marks = count(|token| matches!(token, Token::Square(Square::Mark(_)))) > 0;
    let is_labelled = || digits::as_labels(tokens).is_some_and(|squares| squares.len() > 2);
    stray_letters == 0
        && !text.replace("none", "").contains(['b', 'e'])
        && (numbers_are_marks || has_rows || has_marks && is_labelled())
}

fn has_numbers(tokens: &[Token<'_>]) -> bool {
    tokens.iter().any(|token| matches!(token, Token::Number(_)))
}

fn marks(
    game: &Game<'_>,
    ending: &Ending<'_, '_>,
    numbers: Option<[i32; 3]>,
) -> Result<Marks, String> {
    let fit = |tokens: &[Token<'_>]| match ending.needs_spaced {
        true => agreed(game, rows::spaced(tokens).as_slice()),
        false => agreed(game, &rows::forms(tokens)),
    };
    let tokens = ending.board;
    if !has_numbers(tokens) {
        return fit(tokens);
    }
    if let Some(numbers) = numbers {
        return fit(&digits::as_marks(tokens, numbers)?);
    }
    // Only rows can show that a number is a run.
    let has_rows =
        tokens.iter().any(|token| matches!(token, Token::RowEnd | Token::Delimiter('|')));
    let as_runs = || fit(&digits::as_runs(tokens)?);
    match digits::as_labels(tokens) {
        Some(labelled) if has_rows => as_runs().or_else(|_| fit(&labelled)),
        Some(labelled) => fit(&labelled),
        None if tokens.iter().filter(|token| token.is_written()).count() == game.cells().len() => {
            let cause =
                "an empty cell's number must be its own, counted row by row from 0 or from 1";
            as_runs().map_err(|other| if is_compact(tokens) { other } else { cause.into() })
        }
        None => as_runs(),
    }
}

/// The first success, or else the first failure.
fn first_to_fit<T>(
    mut tries: impl Iterator<Item = Result<T, String>>,
) -> Option<Result<T, String>> {
    Some(tries.next()?.or_else(|cause| tries.find_map(Result::ok).ok_or(cause)))
}
