//! Reads a list of moves.

use oxo_player::{Cell, Game, IllegalMove, Position};

use super::{Parsed, side_named};

/// `text` is in lower case.
pub(super) fn parse(game: &Game<'_>, text: &str) -> Result<Parsed, String> {
    let mut words = words(text)?;
    if words.is_empty() {
        return Err("no position is given; the empty board is `start`".into());
    }
    let named_turn = words.pop_if(|last| side_named(last).is_some()).and_then(side_named);
    let words = match &words[..] {
        ["start", rest @ ..] => rest,
        [] => return Err("a side is no position".into()),
        all => all,
    };

    let (mut position, mut moves) = (Position::START, Vec::new());
    for word in words {
        let cell;
        (cell, position) = play_named(game, &position, word).map_err(|illegal| match illegal {
            IllegalMove::GameOver => format!("the game ended at move {}", moves.len()),
            IllegalMove::Occupied => {
                format!("move {}, {word}, {}", moves.len() + 1, occupied(game, &position, word))
            }
            IllegalMove::NotACell if side_named(word).is_some() => {
                "leave the sides out of the moves, as X and O take turns".into()
            }
            _ => refusal(game, &position, word, illegal),
        })?;
        moves.push(cell);
    }
    match named_turn {
        Some(side) if side != position.turn() => {
            Err(format!("after {} moves {} is to move, not {side}", moves.len(), position.turn()))
        }
        _ => Ok(Parsed { position, moves: Some(moves) }),
    }
}

/// Splits at punctuation and after each row number, and drops move numbers such as `1.` or `2)`.
fn words(text: &str) -> Result<Vec<&str>, String> {
    let (mut words, mut rest, mut numbered) = (Vec::new(), text, false);
    loop {
        rest = rest.trim_start_matches(|c: char| !c.is_alphanumeric());
        let after_letters =
            rest.trim_start_matches(|c: char| c.is_alphanumeric() && !c.is_ascii_digit());
        let after_digits = after_letters.trim_start_matches(|c: char| c.is_ascii_digit());
        let word = &rest[..rest.len() - after_digits.len()];
        let is_number = after_letters.len() == rest.len();
        if word.is_empty() && !(numbered && words.is_empty()) {
            return Ok(words);
        } else if !is_number {
            words.push(word);
        } else if after_digits.starts_with(['.', ')', ':']) {
            numbered = true;
        } else if after_digits.starts_with(char::is_alphabetic)
            || words.last().is_some_and(|w| w.len() == 1)
        {
            return Err(IllegalMove::NotACell.to_string());
        } else {
            return Err("bare numbers could count from 0 or from 1; use cell names".into());
        }
        rest = after_digits;
    }
}

pub(crate) fn play_named(
    game: &Game<'_>,
    position: &Position,
    name: &str,
) -> Result<(Cell, Position), IllegalMove> {
    let cell = game.parse_cell(name.as_bytes())?;
    Ok((cell, game.play(position, cell)?))
}

/// Says why the cell of this name can't be played.
pub(crate) fn refusal(
    game: &Game<'_>,
    position: &Position,
    name: &str,
    why: IllegalMove,
) -> String {
    let (columns, rows) = (game.columns(), game.rows());
    let is_hole =
        || (0..columns * rows).any(|square| game.cell_name(Cell(square)).to_string() == name);
    match why {
        IllegalMove::OffBoard if is_hole() => format!("{name} is a hole"),
        IllegalMove::OffBoard => format!("{name} is off this {columns}x{rows} board"),
        IllegalMove::Occupied => format!("{name} {}", occupied(game, position, name)),
        IllegalMove::NotACell => format!("{name:?} is not a cell: {why}"),
        _ => why.to_string(),
    }
}

fn occupied(game: &Game<'_>, position: &Position, name: &str) -> &'static str {
    let cell = game.parse_cell(name.as_bytes()).ok();
    if game.next_to_vanish(position, position.turn()) == cell {
        "is still occupied"
    } else {
        "is occupied"
    }
}
