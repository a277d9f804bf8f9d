//! Plays a list of moves from the start.

use oxo_player::{Cell, Game, IllegalMove, Position, Side};

use super::numbered;
use super::one::{occupied, play_named, refusal};
use super::words::{Word, words};
use crate::rules::notation::misreading::{Misreading, counted};

/// The position after the moves, and the moves. `text` is in lower case. Numbers are moves only if
/// `first` says what they count from.
pub(in super::super) fn read(
    game: &Game<'_>,
    text: &str,
    first: Option<usize>,
) -> Result<(Position, Vec<Cell>), Misreading> {
    let mut words = words(text);
    if words.is_empty() {
        return Err("no position is given; the empty board is `start`".into());
    }
    let named_turn = words.last().and_then(|last| side_named(last.text));
    words.truncate(words.len() - usize::from(named_turn.is_some()));
    if words.is_empty() {
        return Err("a side is no position".into());
    }

    let after_start = &words[usize::from(words[0].text == "start")..];
    let (position, moves) = if !after_start.is_empty() && after_start.iter().all(Word::is_number) {
        play(game, numbered::names(game, after_start, first)?.iter().map(String::as_str))?
    } else {
        play(game, names(&words, first)?)?
    };
    match named_turn {
        Some(side) if side != position.turn() => {
            let played = counted(moves.len(), "move");
            Err(format!("after {played} {} is to move, not {side}", position.turn()).into())
        }
        _ => Ok((position, moves)),
    }
}

/// The words, without `start` and the move numbers.
fn names<'a>(words: &[Word<'a>], first: Option<usize>) -> Result<Vec<&'a str>, Misreading> {
    let mut names = Vec::<&str>::with_capacity(words.len());
    for (index, word) in words.iter().enumerate().filter(|(_, word)| !word.is_ordinal()) {
        if !word.is_number() {
            names.push(word.text);
            continue;
        }
        let is_back_to_front = word.after.is_empty() && index + 1 < words.len();
        let is_split = names.last().is_some_and(|name| name.len() == 1);
        return Err(match first {
            _ if is_back_to_front || is_split => IllegalMove::NotACell.to_string().into(),
            Some(_) => {
                format!("{} is a number among names; use one or the other", word.text).into()
            }
            None => numbered::BARE_NUMBERS.into(),
        });
    }
    if names.first() == Some(&"start") {
        names.remove(0);
    }
    Ok(names)
}

fn play<'a>(
    game: &Game<'_>,
    names: impl IntoIterator<Item = &'a str>,
) -> Result<(Position, Vec<Cell>), String> {
    let (mut position, mut moves) = (Position::START, Vec::new());
    for name in names {
        let cell;
        (cell, position) = play_named(game, &position, name).map_err(|illegal| match illegal {
            IllegalMove::GameOver => format!("the game ended at move {}", moves.len()),
            IllegalMove::Occupied => {
                format!("move {}, {name}, {}", moves.len() + 1, occupied(game, &position, name))
            }
            IllegalMove::NotACell if side_named(name).is_some() => {
                "leave the sides out of the moves, as X and O take turns".into()
            }
            _ => refusal(game, &position, name, illegal),
        })?;
        moves.push(cell);
    }
    Ok((position, moves))
}

fn side_named(word: &str) -> Option<Side> {
    match word {
        "x" => Some(Side::X),
        "o" => Some(Side::O),
        _ => None,
    }
}
