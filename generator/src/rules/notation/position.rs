//! Reads a position in either form: moves, or a board.

use oxo_player::{Cell, Game, Position};

use super::misreading::{Lack, Misreading};
use super::numbers::Numbers;
use super::{board, moves};
use crate::rules::owned::Rules;

const LINE_ENDS: [char; 2] = ['\r', '\n'];

/// A position, and the moves that led there if they were given.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Parsed {
    /// The position.
    pub position: Position,
    /// The cells played from the start. Of the boards, only the empty one tells them.
    pub moves: Option<Vec<Cell>>,
}

/// Reads `start`, a list of moves such as `b2 a1 c3`, or a board such as `O../.X./..X`, in the ways
/// that people type them. An impossible or ambiguous position is refused with its cause.
pub fn parse_position(rules: &Rules, text: &str) -> crate::support::error::Result<Position> {
    Ok(parse(rules.game(), text, None)?.position)
}

/// As [`parse_position`], and also reads numbers, if told what they mean.
pub fn parse(game: &Game<'_>, text: &str, numbers: Option<Numbers>) -> Result<Parsed, Misreading> {
    let text = text.to_lowercase();
    let text = text.trim_start_matches('\u{feff}').trim_end_matches(LINE_ENDS);
    let (first, marks) = (numbers.and_then(Numbers::first), numbers.and_then(Numbers::marks));
    let is_drawn = text.trim_start_matches(LINE_ENDS).contains(LINE_ENDS);

    let as_moves = moves::read(game, text, first)
        .map(|(position, moves)| Parsed { position, moves: Some(moves) });
    // The labels in a drawing could pass for numbered moves.
    if as_moves.is_ok() && !is_drawn {
        return as_moves;
    }
    let refusal = match (board::read(game, text, marks), as_moves) {
        (Some(Ok(position)), _) => {
            return Ok(Parsed { position, moves: (position == Position::START).then(Vec::new) });
        }
        (_, Ok(parsed)) => return Ok(parsed),
        _ if marks.is_none() && board::is_all_numbers(game, text) => {
            return Err(Misreading::lacking(Lack::MarkNumbers, "numbers could mean either side"));
        }
        (_, Err(refusal)) if marks.is_none() && is_only_numbers(text) => refusal,
        (Some(Err(cause)), _) => Misreading::from(cause),
        (None, Err(refusal)) => refusal,
    };
    match board::as_line_of_drawing(game, text, marks.is_some()) {
        Some(cause) if !is_drawn => Err(Misreading::lacking(Lack::OtherRows, &cause)),
        _ => Err(refusal),
    }
}

/// Such text is more likely moves than a board, whatever its brackets and bars suggest.
fn is_only_numbers(text: &str) -> bool {
    let mut symbols = text.chars().filter(|c| c.is_alphanumeric()).peekable();
    symbols.peek().is_some() && symbols.all(|c| c.is_ascii_digit())
}
