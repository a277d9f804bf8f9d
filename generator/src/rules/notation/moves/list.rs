//! Plays a list of moves from the start.

use oxo_player::rules::Move;
use oxo_player::{Cell, Game, IllegalMove, Position, Side};

use super::one::{cell_named, fault, refusal};
use super::words::{Word, words};
use super::{columns, numbered};
use crate::rules::notation::misreading::{Misreading, counted};

/// The position after the moves, and the cells played. `text` is in lower case. Numbers are moves only if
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
    let all_numbers = !after_start.is_empty() && after_start.iter().all(Word::is_number);
    let numbered_names;
    let names =
        if all_numbers && !(game.has_gravity() && numbered::may_be_columns(after_start, first)) {
            numbered_names = numbered::names(game, after_start, first)?;
            numbered_names.iter().map(String::as_str).collect()
        } else if game.has_gravity() {
            let columns = numbered::without_move_numbers(after_start);
            columns.iter().flat_map(|word| columns::split(game, word.text)).collect()
        } else {
            names(&words, first)?
        };
    // Where marks move, a dash after a cell lifts its mark. Elsewhere it only parts two moves.
    let cells = after_start.iter().filter(|word| !word.is_ordinal());
    let mut lifts: Vec<bool> = cells.map(|word| word.after.contains('-')).collect();
    if game.movement().is_none() || lifts.len() != names.len() {
        lifts = vec![false; names.len()];
    }
    let (position, moves) = play(game, names.into_iter().zip(lifts), first)?;
    if let Some(last) =
        words.last().filter(|last| game.is_mid_turn(&position) && !last.after.contains('-'))
    {
        return Err(unfinished_move(last.text).into());
    }
    match named_turn {
        Some(side) if side != position.turn() => {
            let played =
                counted(moves.len(), if game.movement().is_some() { "cell" } else { "move" });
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

/// One whole move in a position, as a person types it. `text` is in lower case.
pub(crate) fn read_move(game: &Game<'_>, position: &Position, text: &str) -> Result<Move, String> {
    if game.has_gravity() && game.legal_moves(position).is_empty() {
        return Err(IllegalMove::GameOver.to_string());
    }
    let cell = |name| cell_named(game, position, name, None);
    let whole = match words(text)[..] {
        [from, to] if game.movement().is_some() => {
            Move { from: Some(cell(from.text)?), to: cell(to.text)? }
        }
        _ => Move { from: None, to: cell(text)? },
    };
    let mut half = *position;
    for step in whole.steps().take_while(|_| whole.from.is_none() || must_lift(game, position)) {
        half = game.play(&half, step).map_err(|why| refusal(game, &half, step, why))?;
    }
    match game.play_move(position, whole) {
        Err(IllegalMove::MustLift) => Err(unfinished_move(text)),
        played => played.map(|_| whole).map_err(|why| why.to_string()),
    }
}

fn must_lift(game: &Game<'_>, position: &Position) -> bool {
    game.successors(position).all(|(_, next)| game.is_mid_turn(&next))
}

fn unfinished_move(name: &str) -> String {
    format!("{name} names only the mark; say where it goes too, as in a1-b2")
}

fn play<'a>(
    game: &Game<'_>,
    names_and_lifts: impl Iterator<Item = (&'a str, bool)>,
    first: Option<usize>,
) -> Result<(Position, Vec<Cell>), String> {
    let (mut position, mut steps, mut played) = (Position::START, Vec::new(), 0);
    for (name, lifts) in names_and_lifts {
        if lifts && !game.is_mid_turn(&position) && !must_lift(game, &position) {
            return Err(format!("move {}: a dash moves a mark, and none may move yet", played + 1));
        }
        let stepped =
            cell_named(game, &position, name, first).map(|cell| (cell, game.play(&position, cell)));
        position = match stepped {
            Ok((cell, Ok(next))) => {
                steps.push(cell);
                next
            }
            Err(_) if side_named(name).is_some() => {
                return Err("leave the sides out of the moves, as X and O take turns".into());
            }
            Err(cause) if !game.has_gravity() => return Err(cause),
            _ if game.legal_moves(&position).is_empty() => {
                return Err(format!("the game ended at move {played}"));
            }
            Err(cause) => return Err(format!("move {}: {cause}", played + 1)),
            Ok((cell, Err(why))) => {
                return Err(format!(
                    "move {}, {name}, {}",
                    played + 1,
                    fault(game, &position, cell, why)
                ));
            }
        };
        played += usize::from(!game.is_mid_turn(&position));
    }
    Ok((position, steps))
}

fn side_named(word: &str) -> Option<Side> {
    match word {
        "x" => Some(Side::X),
        "o" => Some(Side::O),
        _ => None,
    }
}
