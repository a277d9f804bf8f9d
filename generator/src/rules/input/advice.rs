//! Finds the flags with which a refused text would read, by trying them.

use std::cmp::Reverse;

use oxo_player::{Game, Position};
use serde_json::{Map, Value};

use super::field::{Field, delimiter_of, is_json, split};
use crate::rules::notation::board::{UNKNOWN_SYMBOL, is_usual_symbol};
use crate::rules::notation::coordinates::CellOrder;
use crate::rules::notation::moves::BARE_NUMBERS;
use crate::rules::notation::parse::{TWO_READINGS, cleaned, parse};
use crate::rules::notation::settings::{Notation, Symbols};

/// The cause of a refusal, and then the flags that would read the text, if any do.
pub(super) fn with_advice(
    mut cause: String,
    game: &Game<'_>,
    text: &str,
    given: &Notation,
    has_field: bool,
) -> String {
    if cause.ends_with(TWO_READINGS) {
        return cause;
    } else if is_json(text) && text.contains(':') {
        cause = "any key of this JSON record could hold the position".into();
    }
    let guesses = symbol_guesses(game, text);
    let mut flags = notation_flags(game, text, given, &guesses);
    let is_foreign = |guess: &&Symbols| !guess.0[..2].iter().any(|mark| is_usual_symbol(mark));
    if let Some(guess) = guesses.first().filter(is_foreign).filter(|_| given.symbols.is_none()) {
        let what = if guess.numbers().is_some() { "numbers" } else { "these symbols" };
        cause = format!("{what} could mean either side");
        let guessed = Notation { symbols: Some(guess.clone()), ..given.clone() };
        if let (true, Err(fault)) = (flags.is_empty(), parse(game, text, &guessed)) {
            return format!("{cause}; with {}, {fault}", symbols_flag(guess));
        }
    }
    if !has_field {
        flags.extend(field_flags(game, text, given, flags.is_empty()));
    }
    let key = if flags.last().is_some_and(|last| last.matches(',').count() == 2) {
        " (X, O, empty)"
    } else {
        ""
    };
    match flags.join(" or ") + key {
        flags if !flags.is_empty() && cause == BARE_NUMBERS => format!("{cause} or {flags}"),
        flags if !flags.is_empty() && cause.contains(" could ") => format!("{cause}; give {flags}"),
        flags if !flags.is_empty() => format!("{cause}; it can be read with {flags}"),
        _ if cause.ends_with(UNKNOWN_SYMBOL) => format!("{cause}; --marks gives other symbols"),
        _ => cause,
    }
}

/// One set of flags for each position that the text could be. Another order of cells is tried last.
fn notation_flags(
    game: &Game<'_>,
    text: &str,
    given: &Notation,
    guesses: &[Symbols],
) -> Vec<String> {
    let reads =
        |notation: &Notation| parse(game, text, notation).ok().map(|parsed| parsed.position);
    let others = CellOrder::NAMED.into_iter().filter(|&(_, order)| order != given.order);
    let others = others.map(|(name, order)| (format!(" --layout {name}"), order));
    let mut found: Vec<(Position, String)> = Vec::new();
    for (layout, order) in [(String::new(), given.order)].into_iter().chain(others) {
        let base = Notation { order, ..given.clone() };
        let numbered = [0, 1].into_iter().filter(|_| given.first_number.is_none()).map(|first| {
            let position = reads(&Notation { first_number: Some(first), ..base.clone() });
            position.map(|position| (position, format!("--numbers {first}")))
        });
        let with_symbols = guesses.iter().find_map(|guess| {
            let position = reads(&Notation { symbols: Some(guess.clone()), ..base.clone() });
            position.map(|position| (position, symbols_flag(guess)))
        });
        let plain = reads(&base).map(|position| (position, String::new()));
        for (position, flag) in [plain, with_symbols].into_iter().chain(numbered).flatten() {
            if found.iter().all(|&(other, _)| other != position) {
                found.push((position, format!("{flag}{layout}").trim().into()));
            }
        }
        if order == given.order && !found.is_empty() {
            break;
        }
    }
    found.into_iter().map(|(_, flags)| flags).collect()
}

fn symbols_flag(symbols: &Symbols) -> String {
    let flag = if symbols.numbers().is_some() { "--numbers=" } else { "--marks " };
    flag.to_owned() + &symbols.0.join(",").to_uppercase()
}

/// If the text has a symbol for each cell, and two or three kinds of them: the ways in which they
/// could stand for X, O and an empty cell, the likeliest first.
fn symbol_guesses(game: &Game<'_>, text: &str) -> Vec<Symbols> {
    let text = cleaned(text);
    let text = text.strip_suffix(" x").or(text.strip_suffix(" o")).unwrap_or(&text);
    let words = text.split(|c: char| c.is_whitespace() || ",;|/[](){}\"'".contains(c));
    let words: Vec<&str> = words.filter(|word| !word.is_empty()).collect();
    let has_digits = text.contains(|c: char| c.is_ascii_digit());
    let chars = words.iter().flat_map(|word| word.split_inclusive(|c| c != '-' || !has_digits));
    let sizes = [game.cells().len(), usize::from(game.columns() * game.rows())];
    let Some(squares) =
        [chars.collect(), words].into_iter().rfind(|all| sizes.contains(&all.len()))
    else {
        return Vec::new();
    };

    // Adding 0 turns -0 into 0.
    let plain = |symbol: &str| symbol.parse().map_or(symbol.into(), |n: f64| (n + 0.0).to_string());
    let squares: Vec<String> = squares.into_iter().map(plain).collect();
    let count = |symbol: &String| squares.iter().filter(|other| *other == symbol).count();
    let looks_empty = |symbol: &String| ["0", ".", "-", "_", "⚪", "⬜"].contains(&symbol.as_str());
    let mut kinds = squares.clone();
    kinds.sort_by_key(|s| {
        (2 * count(s) > sizes[0] + 1, looks_empty(s), s.starts_with('-'), s.clone())
    });
    kinds.dedup();
    if kinds.len() == 2 {
        // One side has no mark yet, or no cell is empty.
        let spare = if has_digits { ["0", "1", "2"] } else { [".", "x", "o"] };
        let spare = spare.into_iter().find(|spare| !kinds.contains(&spare.to_string()));
        let at = if 2 * count(&kinds[1]) > sizes[0] + 1 { 1 } else { 2 };
        kinds.splice(at..at, spare.map(String::from));
    }
    if kinds.len() != 3 || kinds.iter().all(|symbol| is_usual_symbol(symbol)) {
        return Vec::new();
    }
    let ways = [[0, 1, 2], [0, 2, 1], [1, 2, 0], [1, 0, 2], [2, 0, 1], [2, 1, 0]];
    ways.map(|way| Symbols(way.map(|at| kinds[at].clone()))).into()
}

/// The longest field that is a position, if the text looks like a record. One with the usual marks is preferred. With `may_add_flags`, the
/// field may need other flags too.
fn field_flags(
    game: &Game<'_>,
    text: &str,
    given: &Notation,
    may_add_flags: bool,
) -> Option<String> {
    let (fields, cells) = (split(text, delimiter_of(text)), game.cells().len());
    let is_move = |word: &str| {
        word.starts_with(char::is_alphabetic) && word.ends_with(char::is_numeric)
            || ["", "x", "o", "start"].contains(&word)
    };
    let names: Vec<String> = match serde_json::from_str::<Map<String, Value>>(text) {
        Ok(object) => key_paths(&object),
        _ if text.contains('\n') => return None,
        _ if fields.len() > cells => vec![format!("1-{cells}"), format!("2-{}", cells + 1)],
        _ if cleaned(text).split([' ', ',', ';', '\t']).all(is_move) => return None,
        _ => (1..=fields.len()).map(|number| number.to_string()).collect(),
    };
    let selected = |name: String| Some((name.parse::<Field>().ok()?.select(text).ok()?, name));
    let mut candidates: Vec<(String, String)> = names.into_iter().filter_map(selected).collect();
    // Any one move of a list would read, and a last letter is the side to move.
    candidates.retain(|(field, name)| field.len() > 3 || fields.len() == 2 && name == "1");
    candidates
        .retain(|(field, _)| text.trim().len() > field.len() + 2 || !text.ends_with(['x', 'o']));
    let flagged = candidates.into_iter().filter_map(|(field, name)| {
        let flags = notation_flags(game, &field, given, &symbol_guesses(game, &field));
        let flags = flags.into_iter().next().filter(|flags| may_add_flags || flags.is_empty())?;
        Some((flags.contains("--marks"), Reverse(field.len()), format!("--field {name} {flags}")))
    });
    flagged.min().map(|(.., flags)| flags.trim().into())
}

/// The keys of an object and of the objects in it, as `--field` names them.
fn key_paths(object: &Map<String, Value>) -> Vec<String> {
    let paths = |(key, value): (&String, &Value)| match value.as_object() {
        Some(inner) => key_paths(inner).iter().map(|path| format!("{key}.{path}")).collect(),
        None => vec![key.clone()],
    };
    object.iter().flat_map(paths).collect()
}
