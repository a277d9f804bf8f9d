//! Turns the numbers in a board into squares. A number is one of:
//!
//! - a run of empty cells, as in `O2/1X1/3`;
//! - an empty cell's own number, as in `X234O6789`;
//! - the number for X, for O or for an empty cell, if the caller gives those.

use oxo_player::board::MAX_SQUARES;
use oxo_player::{Game, Side};

use super::tokens::{EMPTY, Square, Token, tokens};

pub(super) fn as_runs<'a>(tokens: &[Token<'a>]) -> Result<Vec<Token<'a>>, String> {
    expand(tokens, |digits, squares| {
        // "10" is ten cells, but "X0" is surely a slip for "XO".
        if digits.starts_with('0') {
            return Err("a 0 could be an O or an empty cell; write O or a dot".into());
        }
        let run = digits.parse().ok().filter(|&run| run <= MAX_SQUARES).ok_or_else(|| {
            format!("{digits} is neither its cell's number nor a run of empty cells")
        })?;
        squares.extend(std::iter::repeat_n(EMPTY, run));
        Ok(())
    })
}

/// Nothing, unless every empty cell shows its own number, counted from 0 or from 1.
pub(super) fn as_labels<'a>(tokens: &[Token<'a>]) -> Option<Vec<Token<'a>>> {
    let counted_from = |mut label: usize| {
        let mut squares = Vec::with_capacity(tokens.len());
        for &token in tokens {
            let Token::Number(mut digits) = token else {
                label += usize::from(token.is_written());
                squares.push(token);
                continue;
            };
            while !digits.is_empty() {
                digits = digits.strip_prefix(&label.to_string())?;
                label += 1;
                squares.push(EMPTY);
            }
        }
        Some(squares)
    };
    if tokens.contains(&EMPTY) { None } else { counted_from(0).or_else(|| counted_from(1)) }
}

/// `marks` are the numbers for X, O and an empty cell.
pub(super) fn as_marks<'a>(
    tokens: &[Token<'a>],
    marks: [i32; 3],
) -> Result<Vec<Token<'a>>, String> {
    let meanings = [Square::Mark(Side::X), Square::Mark(Side::O), Square::Empty];
    let square = |number: &str| {
        let [x, o, empty] = marks;
        let index = marks.iter().position(|&mark| number.parse() == Ok(mark));
        let unknown = || format!("{number} is not X ({x}), O ({o}) or an empty cell ({empty})");
        index.map(|index| Token::Square(meanings[index])).ok_or_else(unknown)
    };
    // Where every number is one digit, nothing need part them.
    let may_touch = marks.iter().all(|mark| mark.unsigned_abs() < 10);
    expand(tokens, |digits, squares| {
        for number in digits.split_inclusive(|c| may_touch && c != '-') {
            squares.push(square(number)?);
        }
        Ok(())
    })
}

fn expand<'a>(
    tokens: &[Token<'a>],
    add_squares: impl Fn(&str, &mut Vec<Token<'a>>) -> Result<(), String>,
) -> Result<Vec<Token<'a>>, String> {
    let mut squares = Vec::with_capacity(tokens.len());
    for &token in tokens {
        match token {
            Token::Number(digits) => add_squares(digits, &mut squares)?,
            _ => squares.push(token),
        }
    }
    Ok(squares)
}

/// Whether the text has a digit for each square, and no more kinds of them than a board needs.
pub(in super::super) fn is_all_numbers(game: &Game<'_>, text: &str) -> bool {
    let mut numbers = Vec::new();
    for token in tokens(text.trim_end().trim_end_matches(['x', 'o']), true) {
        match token {
            Token::Number(digits) => numbers.extend(digits.split_inclusive(|c| c != '-')),
            Token::Square(_) | Token::Stray(_) => return false,
            _ => {}
        }
    }
    let count = numbers.len();
    numbers.sort_unstable();
    numbers.dedup();
    let sizes = [game.cells().len(), usize::from(game.columns() * game.rows())];
    sizes.contains(&count) && numbers.len() <= 3 && numbers.len() < count
}
