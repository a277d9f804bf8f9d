//! Reads a board, row by row.
//!
//! The same characters mean different things in different habits: a comma may be decoration or may
//! close an empty field. So the text is read in each habit, and the readings that fit must agree.

use oxo_player::{Cell, Cells, Game, ImpossibleBoard, Position, Side};

use super::side_named;
fn all_squares(c: u8, r: u8) -> u64 {
    u64::MAX >> (64 - c * r)
}

#[derive(Clone, Copy, PartialEq)]
enum Square {
    Empty,
    Hole,
    Mark(Side),
}

type Rows = Vec<Vec<Square>>;

const EMPTY: &str = ".-_b*·";
const DECORATION: &str = "[](){}\"'“”‘’`";
const DELIMITERS: [char; 4] = [',', ';', '|', '\t'];

/// Whether text in lower case that is no list of moves was meant as a board.
pub(super) fn resembles(text: &str) -> bool {
    let text = tidy(text);
    let letters = text.matches(char::is_alphabetic).count();
    if text.contains(|c: char| c.is_ascii_digit()) {
        // Only within rows does a number count empty cells: "x5 o2" may well mean two moves.
        return text.contains(['/', '|']) && letters == text.matches(['x', 'o']).count();
    }
    let is_blank = text.trim().is_empty();
    !is_blank && text.len() > 1 && 2 * text.matches(['x', 'o', 'b']).count() >= letters
}

pub(super) fn parse(game: &Game<'_>, text: &str) -> Result<Position, String> {
    let text = tidy(text);
    let whole = || read(game, &text).map(|marks| (marks, None));
    let named_turn = text.trim_end().rsplit_once(|c: char| c.is_whitespace() || c == ',');
    let ((x, o), turn) = match named_turn.and_then(|(board, last)| Some((board, side_named(last)?)))
    {
        Some((board, side)) => {
            let with_turn = read(game, board).map(|marks| (marks, Some(side)));
            // Where the cells are spaced out, the last letter may just as well be a cell.
            let tight_fields = board.contains(',') && !board.trim().contains(char::is_whitespace);
            let spaced = !is_compact(board) && !tight_fields;
            if spaced || text[board.len()..].starts_with(',') {
                whole().or_else(|cause| with_turn.map_err(|_| cause))?
            } else {
                let spaces_as_cells = by_space(&text).and_then(|rows| place(game, rows).ok());
                with_turn
                    .or_else(|cause| spaces_as_cells.map(|marks| (marks, None)).ok_or(cause))?
            }
        }
        None => whole()?,
    };

    let usual_turn = if x.len() > o.len() { Side::O } else { Side::X };
    match game.position(x, o, turn.unwrap_or(usual_turn)) {
        Err(ImpossibleBoard::AgesUnknown) if x.0 | o.0 == 0 && turn != Some(Side::O) => {
            Ok(Position::START)
        }
        Err(cause) if turn.is_none() && game.position(x, o, Side::O).is_ok() => {
            Err(format!("{cause}; if O started, end the board with \" o\""))
        }
        result => result.map_err(|cause| cause.to_string()),
    }
}

/// Rewrites the habits of programming languages and word processors.
fn tidy(text: &str) -> String {
    let mut text = text.replace("null", "").replace("none", "").replace('…', "...");
    for gap in ["], [", "],[", "] [", "][", "\r\n", "\n", "\\"] {
        text = text.replace(gap, "/");
    }
    text.replace(|c| DECORATION.contains(c), "")
}

fn is_compact(text: &str) -> bool {
    let is_square = |c: char| c.is_alphanumeric() || c == '#' || EMPTY.contains(c);
    text.chars().zip(text.chars().skip(1)).any(|(a, b)| is_square(a) && is_square(b))
}

/// X's cells and O's.
fn read(game: &Game<'_>, text: &str) -> Result<(Cells, Cells), String> {
    let plain = by_character(text).and_then(|rows| place(game, rows));
    let others = DELIMITERS.into_iter().filter(|&d| text.contains(d)).map(|d| by_field(text, d));
    let others = others.chain([by_space(text)]).flatten();
    let mut fitting = plain.iter().copied().chain(others.filter_map(|rows| place(game, rows).ok()));
    match fitting.next() {
        Some(first) if fitting.all(|other| other == first) => Ok(first),
        Some(_) => Err("this board can be read in two ways; write it as X.O/.X./...".into()),
        None => {
            // An empty field shows that the fields were meant, so their count is the one to give.
            let delimiter = DELIMITERS.into_iter().find(|&d| text.contains(&format!("{d}{d}")));
            delimiter.and_then(|d| by_field(text, d)).map_or(plain, |rows| place(game, rows))
        }
    }
}

/// A square for each character, and a run of empty ones for each number.
fn by_character(text: &str) -> Result<Rows, String> {
    let read_row = |row: &str| {
        let (mut squares, mut run) = (Vec::new(), 0);
        for c in row.chars() {
            if let Some(digit) = c.to_digit(10) {
                // "10" is ten cells, but "X0" is surely a slip for "XO".
                if run == 0 && digit == 0 {
                    return Err("a 0 could be an O or an empty cell; write O or a dot".to_string());
                }
                run = (10 * run + digit as usize).min(99);
                continue;
            }
            squares.extend(std::iter::repeat_n(Square::Empty, std::mem::take(&mut run)));
            match square(c) {
                Some(square) => squares.push(square),

                None if c == ',' || c.is_whitespace() => {}
                None => return Err(format!("{c:?} is not X, O or an empty cell")),
            }
        }
        squares.extend(std::iter::repeat_n(Square::Empty, run));
        Ok(squares)
    };
    // Bars and semicolons part the rows, unless they part every square.
    let parts_rows = |c| c == '/' || "|;".contains(c) && is_compact(text);
    let text = text.replace(parts_rows, "/").replace(['|', ';'], ",");
    text.split('/').map(read_row).collect()
}

/// As [`by_character`], with spaces for the empty squares, if nothing else stands for one.
fn by_space(text: &str) -> Option<Rows> {
    by_character(&text.replace(' ', ".")).ok().filter(|_| !text.contains(|c| EMPTY.contains(c)))
}

/// A square for each field, and an empty one for an empty field.
fn by_field(text: &str, delimiter: char) -> Option<Rows> {
    let field = |field: &str| match field.trim().chars().collect::<Vec<_>>()[..] {
        [] => Some(Square::Empty),
        [c] => square(c),
        _ => None,
    };
    let is_row_end = |c| c == '/' || c != delimiter && "|;".contains(c);
    text.split(is_row_end).map(|row| row.split(delimiter).map(field).collect()).collect()
}

fn square(c: char) -> Option<Square> {
    match c {
        'x' => Some(Square::Mark(Side::X)),
        'o' => Some(Square::Mark(Side::O)),
        '#' => Some(Square::Hole),
        _ => EMPTY.contains(c).then_some(Square::Empty),
    }
}

/// Lays squares on the board. Its holes are either all written, or all left out.
fn place(game: &Game<'_>, mut rows: Rows) -> Result<(Cells, Cells), String> {
    rows.retain(|row| !row.is_empty());
    let (columns, count) = (game.columns(), rows.iter().map(Vec::len).sum::<usize>());
    let squares = Cells(all_squares(columns, game.rows()));
    let Some(targets) = [squares, game.cells()].into_iter().find(|cells| cells.len() == count)
    else {
        return Err(format!("{count} cells, and the board has {}", game.cells().len()));
    };
    let width = |row| targets.filter(|&cell| game.coordinates(cell).1 == row).count();
    let widths = (0..game.rows()).map(width).filter(|&width| width > 0);
    let ragged = rows.iter().map(Vec::len).zip(widths).enumerate().find(|(_, (a, b))| a != b);
    if let (Some((row, (typed, width))), true) = (ragged, rows.len() > 1) {
        return Err(format!(
            "row {} has {typed} cells, and that row of the board has {width}",
            row + 1
        ));
    }

    let mut marks = [Vec::<Cell>::new(), Vec::new()];
    for (cell, square) in targets.zip(rows.concat()) {
        match (square, game.cells().contains(cell)) {
            (Square::Mark(side), true) => marks[side as usize].push(cell),
            (Square::Mark(_), false) => return Err(format!("{} is a hole", game.cell_name(cell))),
            (Square::Hole, true) => return Err(format!("{} is not a hole", game.cell_name(cell))),
            _ => {}
        }
    }
    Ok(marks.map(Cells::from_iter).into())
}
