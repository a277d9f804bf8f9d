//! Reads a board's last letter as the side to move, as a mark, or both ways.
//!
//! ```text
//! X.O/... o     X,,O,, o      a space that separates no cells comes before the side
//! X . O . o     X, , O, , o   one that separates all of them may come before a mark
//! ```

use oxo_player::Side;

use super::rows::{Rows, forms, spaced};
use super::tokens::Token::{ClosingBracket, Delimiter, RowEnd, Space};
use super::tokens::{Square, Token};

/// Each form of the board, with the side to move if the last letter is taken for that.
pub(super) fn endings(tokens: &[Token<'_>]) -> Vec<(Rows, Option<Side>)> {
    let ending = |forms: Vec<Rows>, side| forms.into_iter().map(move |rows| (rows, side));
    let trimmed = trim_end(tokens, &[Space, Delimiter('\t'), ClosingBracket, RowEnd]);
    let [
        board @ ..,
        gap @ (Space | Delimiter(_) | RowEnd | ClosingBracket),
        Token::Square(Square::Mark(side)),
    ] = trimmed
    else {
        return ending(forms(tokens), None).collect();
    };

    let before = trim_end(&trimmed[..trimmed.len() - 1], &[Space]);
    if let [list @ .., ClosingBracket] | [list @ .., ClosingBracket, Delimiter(_)] = before
        && !tokens[trimmed.len()..].contains(&ClosingBracket)
    {
        return ending(forms(list), Some(*side)).collect();
    }
    let (is_side, is_mark) = match (gap, before) {
        (Space, [fields @ .., last @ Delimiter(_)]) => {
            let padding = &trimmed[before.len()..=board.len()];
            let others =
                (0..fields.len()).filter(|&at| before[at] == *last && before[at + 1] != RowEnd);
            let is_padded = |at: usize| {
                before[at + 1..].starts_with(padding)
                    && (padding.len() == 1 || before[..at].ends_with(padding))
            };
            (others.clone().all(|at| before[at + 1] != Space), others.clone().all(is_padded))
        }
        (Space, [.., Token::Square(_)]) => {
            let mut fields = before.split(|token| matches!(token, Delimiter(_) | RowEnd));
            let spaces_separate = |field: &[Token<'_>]| {
                let words = || field.split(|&token| token == Space).filter(|word| !word.is_empty());
                words().count() > 1
                    && words().all(|word| word.iter().filter(|t| t.is_written()).count() <= 1)
            };
            (!fields.any(spaces_separate), false)
        }
        _ => (false, false),
    };

    // Where a space is an empty cell, it says nothing of the letter after it.
    let as_mark =
        ending(if is_side { Vec::from_iter(spaced(tokens)) } else { forms(tokens) }, None);
    let mut boards = Vec::from_iter((is_side || !is_mark).then_some(board));
    if let [fields @ .., Delimiter(_) | RowEnd] = before {
        boards.push(fields);
    }
    let as_side = boards.into_iter().flat_map(|board| ending(forms(board), Some(*side)));
    if is_side { as_side.chain(as_mark).collect() } else { as_mark.chain(as_side).collect() }
}

fn trim_end<'t, 'a>(tokens: &'t [Token<'a>], dropped: &[Token<'a>]) -> &'t [Token<'a>] {
    &tokens[..tokens.iter().rposition(|token| !dropped.contains(token)).map_or(0, |last| last + 1)]
}
