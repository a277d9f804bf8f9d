//! Names the moves that are given as cell numbers, or as (row, column) pairs.

use oxo_player::{Cell, Game};

use super::words::Word;
use crate::rules::notation::misreading::{Lack, Misreading};

pub(super) const BARE_NUMBERS: &str = "bare numbers could count from 0 or from 1; use cell names";

/// `words` are numbers, which count from `first`.
pub(super) fn names(
    game: &Game<'_>,
    words: &[Word<'_>],
    first: Option<usize>,
) -> Result<Vec<String>, Misreading> {
    let words = without_move_numbers(words);
    let Some(first) = first else {
        return Err(match are_pairs(&words) {
            true => Misreading::lacking(Lack::PairNumbering, "pairs could count from 0 or from 1"),
            false => Misreading::lacking(Lack::CellNumbering, BARE_NUMBERS),
        });
    };
    if let Some(at) = (0..words.len()).find(|&at| is_negative_or_fraction(at, &words[at])) {
        let sign = if words[at].before == "." { '.' } else { '-' };
        return Err(format!("{sign}{} is not a cell's number", words[at].text).into());
    }

    let grid = Numbering { game, first };
    let squares: Result<Vec<Cell>, String> = match words[..] {
        _ if are_pairs(&words) => {
            words.chunks(2).map(|p| grid.pair(p[0].text, p[1].text)).collect()
        }
        [ref inner @ .., _] if inner.iter().any(|word| word.after.contains([')', ']'])) => {
            Err("each pair needs two numbers: a row and a column".into())
        }
        [a, b] if a.after.contains(',') => grid.pair_or_two_cells(a.text, b.text),
        // Where every number is one digit, nothing need part them.
        [all] if grid.last() < 10 => {
            all.text.split_inclusive(|_| true).map(|n| grid.cell(n)).collect()
        }
        _ => words.iter().map(|word| grid.cell(word.text)).collect(),
    };
    Ok(squares?.into_iter().map(|square| game.cell_name(square).to_string()).collect())
}

/// Whether numbers are columns, in a game whose marks fall. Only with `first` can they be pairs.
pub(super) fn may_be_columns(words: &[Word<'_>], first: Option<usize>) -> bool {
    let is_signed = |(at, word)| is_negative_or_fraction(at, word);
    let in_brackets = words[0].before.contains('(') || words[0].before.matches('[').count() > 1;
    !(words.iter().enumerate().any(is_signed)
        || are_pairs(words) && (first.is_some() || in_brackets))
}

/// Among numbers, move numbers are known by counting up, in one style, from a 1 at the very start.
pub(super) fn without_move_numbers<'a>(words: &[Word<'a>]) -> Vec<Word<'a>> {
    let is_numbered = words.len() > 1 && words[0].is_ordinal() && words[0].text == "1";
    if !is_numbered || words[0].before.contains('(') || words[0].after.len() == 1 {
        return words.to_vec();
    }
    let (style, mut next, mut in_pair) = (&words[0].after[..1], 1, false);
    let mut moves = words.to_vec();
    moves.retain(|word| {
        let is_move_number =
            !in_pair && word.after.starts_with(style) && word.text.parse() == Ok(next);
        in_pair =
            word.after.rfind(['(', ')']).map_or(in_pair, |at| word.after[at..].starts_with('('));
        next += usize::from(is_move_number);
        !is_move_number
    });
    if moves.is_empty() { words.to_vec() } else { moves }
}

/// Whether the numbers come in twos, as in `(1,1)`, `[[1,1]]`, `1,1 0,0` or `1 1; 0 0`.
fn are_pairs(words: &[Word<'_>]) -> bool {
    // A comma binds a pair most tightly, then a space, then anything else.
    let distance = |word: &Word<'_>| match word.before.trim() {
        "," => word.before.len().min(2),
        "" if !word.before.contains(['\n', '\r']) => 2,
        gap => 3 + usize::from(gap.contains(['(', '['])),
    };
    // What follows a move number is X's move and O's.
    let is_round = |word: &Word<'_>| word.before.trim_end().ends_with(['.', ':', ')']);
    match words {
        [row, _] => row.before.contains('(') || row.before.matches('[').count() > 1,
        [_, _, _, _, ..] if words.len().is_multiple_of(2) => {
            let within = || words.iter().skip(1).step_by(2);
            let between = || words.iter().skip(2).step_by(2);
            let commas_part_pairs = within().all(|word| word.before == " ")
                && between().all(|word| word.before.trim() == ",");
            let are_grouped = within().map(distance).max() < between().map(distance).min();
            commas_part_pairs || are_grouped && !between().all(is_round)
        }
        _ => false,
    }
}

/// A hyphen may part two moves, but anywhere else it is a minus sign.
fn is_negative_or_fraction(index: usize, word: &Word<'_>) -> bool {
    word.before == "." || word.before.ends_with('-') && (index == 0 || word.before != "-")
}

/// A board's squares, rows and columns, counted from `first`.
struct Numbering<'a> {
    game: &'a Game<'a>,
    first: usize,
}

impl Numbering<'_> {
    fn squares(&self) -> u8 {
        self.game.columns() * self.game.rows()
    }

    fn last(&self) -> usize {
        self.first + usize::from(self.squares()) - 1
    }

    /// The number as counted from 0, if that is below `count`.
    fn index(&self, number: &str, count: u8) -> Option<u8> {
        let index = number.parse::<usize>().ok()?.checked_sub(self.first)?;
        u8::try_from(index).ok().filter(|&index| index < count)
    }

    fn cell(&self, number: &str) -> Result<Cell, String> {
        self.index(number, self.squares()).map(Cell).ok_or_else(|| {
            format!("{number} is off this board, whose cells are {} to {}", self.first, self.last())
        })
    }

    fn pair(&self, row: &str, column: &str) -> Result<Cell, String> {
        let (columns, rows, first) = (self.game.columns(), self.game.rows(), self.first);
        let indices = self.index(row, rows).zip(self.index(column, columns));
        indices.map(|(row, column)| Cell(row * columns + column)).ok_or_else(|| {
            format!("({row},{column}) is off this {columns}x{rows} board, counting from {first}")
        })
    }

    /// `1,2` is either, unless only one of them can be played.
    fn pair_or_two_cells(&self, a: &str, b: &str) -> Result<Vec<Cell>, String> {
        match self.pair(a, b) {
            Ok(cell) if a == b => Ok(vec![cell]),
            Ok(_) => Err(format!("{a},{b} could be one move or two; write ({a},{b}) or {a} {b}")),
            Err(_) => Ok(vec![self.cell(a)?, self.cell(b)?]),
        }
    }
}
