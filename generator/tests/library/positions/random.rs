//! Random positions, spelt in every accepted way. Each reads back, or is refused as having two readings.

use std::sync::LazyLock;

use oxo_generator::Rules;
use oxo_generator::rules::notation::{Notation, format_state, parse};
use oxo_player::{Cell, Game, Position, Side};
use proptest::prelude::*;
use proptest::sample::Index;

use crate::{rules, seeded};

static GAMES: LazyLock<Vec<Rules>> = LazyLock::new(|| {
    let holed =
        ["#../.../...", ".../.../..#", "#../.../..#", "#..#/..../..../#..#", "...../.#.#./....."]
            .map(|board| {
                Rules::from_toml(&format!("line = 3\nboard = '{board}'"), "holed").unwrap()
            });
    let plain = ["3,3,3", "4,3,4", "3,7,4", "8,8,5", "32,2,4"].map(rules);
    plain.into_iter().chain(holed).collect()
});

/// A game, some moves in it, and where they lead.
fn played(game: Index, choices: &[u32]) -> (&'static Game<'static>, Vec<Cell>, Position) {
    let game = game.get(&GAMES).game();
    let (mut moves, mut position) = (Vec::new(), Position::START);
    for &choice in choices {
        if let Some(cell) = game.legal_moves(&position).pick(choice) {
            position = game.play(&position, cell).unwrap();
            moves.push(cell);
        }
    }
    (game, moves, position)
}

fn games() -> impl Strategy<Value = (Index, Vec<u32>)> {
    (any::<Index>(), proptest::collection::vec(any::<u32>(), 1..14))
}

/// Each square as text. `{n}` in `empty` is the square's number, and a hole of `None` is left out.
fn squares(
    game: &Game<'_>,
    position: &Position,
    [x, o, empty]: [&str; 3],
    hole: Option<&str>,
) -> Vec<Vec<String>> {
    let square = |column, row| match game.cell_at(column, row) {
        None => hole.map(String::from),
        Some(cell) => Some(match position.owner(cell) {
            Some(side) => [x, o][side as usize].into(),
            None => empty.replace("{n}", &(cell.0 + 1).to_string()),
        }),
    };
    let row = |row| (0..game.columns()).filter_map(|column| square(column, row)).collect();
    (0..game.rows()).map(row).collect()
}

fn joined(rows: &[Vec<String>], between: &str, row_end: &str) -> String {
    rows.iter().map(|row| row.join(between)).collect::<Vec<_>>().join(row_end)
}

#[track_caller]
fn assert_reads(game: &Game<'_>, text: &str, numbers: Option<&str>, position: Position) {
    let read = parse(game, text, &notation(numbers)).map(|parsed| parsed.position);
    assert_eq!(read, Ok(position), "{text:?}");
}

fn notation(numbers: Option<&str>) -> Notation {
    Notation::new(numbers.map(|text| text.parse().unwrap()), None, Default::default()).unwrap()
}

const WRITTEN: [[&str; 3]; 9] = [
    ["X", "O", "."],
    ["x", "o", "-"],
    ["X", "O", "_"],
    ["x", "o", "b"],
    ["X", "O", "E"],
    ["X", "O", "*"],
    ["❌", "⭕", "⬜"],
    ["X", "O", "{n}"],
    ["X", "O", " "],
];
const IN_FIELDS: [[&str; 3]; 7] = [
    ["X", "O", ""],
    ["X", "O", " "],
    ["x", "o", "b"],
    ["\"X\"", "\"O\"", "\"\""],
    ["'X'", "'O'", "' '"],
    ["\"X\"", "\"O\"", "null"],
    ["'X'", "'O'", "{n}"],
];

/// Every way to write a board on one line: its marks, what parts its cells, and what ends a row.
fn habits() -> Vec<([&'static str; 3], &'static str, &'static str)> {
    let mut habits = Vec::new();
    for marks in WRITTEN {
        habits.extend(["", "/", "|", ";", "\n"].map(|row_end| (marks, "", row_end)));
        if marks[2] != " " {
            habits.extend([" ", " / ", " | ", "\r\n"].map(|row_end| (marks, " ", row_end)));
        }
    }
    for marks in IN_FIELDS {
        for between in [",", ", ", ";", "; ", "|", " | ", "\t"] {
            habits.extend([between, "/", "\n", "], ["].map(|row_end| (marks, between, row_end)));
        }
    }
    habits
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn boards_read_back((game, choices) in games()) {
        let (game, _, position) = played(game, &choices);
        for (marks, between, row_end) in habits() {
            // Where empty cells show their numbers, a hole must be written to be counted.
            let holes = [Some("#"), Some(marks[2]), None];
            for hole in &holes[..if marks[2] == "{n}" { 1 } else { 3 }] {
                let board = joined(&squares(game, &position, marks, *hole), between, row_end);
                let listed = if row_end == "], [" { format!("[[{board}]]") } else { format!("[{board}]") };
                let [with_side, listed_with_side] = [&board, &listed].map(|text| format!("{text} {}", position.turn()));
                // A last letter has two readings if it could fill a blank field or the one hole's place.
                let has_holes = game.cells().len() < usize::from(game.columns() * game.rows());
                let has_blanks = marks[2].trim().is_empty() && board.contains([' ', '\t']);
                let has_move_names = marks[2] == "{n}" && game.columns() > 14;
                for (text, may_have_two) in [(board, has_holes), (with_side, has_holes || has_blanks), (listed, has_holes), (listed_with_side, false)] {
                    match parse(game, &text, &notation(None)) {
                        Err(cause) if may_have_two || has_move_names => {
                            prop_assert!(cause.contains(&format_state(game, &position)), "{:?}: {}", text, cause);
                        }
                        read => prop_assert_eq!(read.map(|parsed| parsed.position), Ok(position), "{:?}", text),
                    }
                }
            }
        }
    }

    #[test]
    fn drawings_read_back((game, choices) in games(), empty in proptest::sample::select(vec![" ", ".", "-", "{n}"])) {
        let (game, _, position) = played(game, &choices);
        let rows = squares(game, &position, ["X", "O", empty], Some("#"));
        let heading: Vec<String> = (0..game.columns()).map(|column| column.to_string()).collect();
        for style in 0..16 {
            let [ruled, bordered, labelled, trimmed] = [1, 2, 4, 8].map(|bit| style & bit != 0);
            let mut lines = Vec::from_iter(labelled.then(|| heading.join("   ")));
            for (index, row) in rows.iter().enumerate() {
                let label = if labelled { index.to_string() } else { String::new() };
                let border = if bordered { "|" } else { "" };
                let line = format!("{label} {border} {} {border}", row.join(" | "));
                lines.push(if trimmed { line.trim().into() } else { line });
                lines.extend(ruled.then(|| "---+".repeat(row.len())));
            }
            let drawing = lines.join("\n");
            assert_reads(game, &drawing, None, position);
            assert_reads(game, &format!("{drawing}\n{}\n", position.turn()), None, position);
        }
    }

    #[test]
    fn runs_and_boards_of_numbers_read_back((game, choices) in games()) {
        let (game, _, position) = played(game, &choices);
        let dotted = joined(&squares(game, &position, ["X", "O", "."], Some("#")), "", "/");
        let runs = (1..=32).rev().fold(dotted, |text, run| text.replace(&".".repeat(run), &run.to_string()));
        assert_reads(game, &runs, None, position);

        for marks in [["1", "-1", "0"], ["1", "2", "0"], ["0", "1", "-1"]] {
            let rows = squares(game, &position, marks, Some(marks[2]));
            for (between, row_end) in [("", ""), ("", "/"), (",", ","), (" ", "\n"), (", ", "], [")] {
                assert_reads(game, &joined(&rows, between, row_end), Some(&marks.join(",")), position);
            }
        }
    }

    #[test]
    fn moves_read_back((game, choices) in games()) {
        let (game, moves, position) = played(game, &choices);
        for (numbers, first) in [("0", 0), ("1", 1)] {
            let name = |cell| game.cell_name(cell).to_string();
            let number = |cell: Cell| (cell.0 + first).to_string();
            let pair = |cell| {
                let (column, row) = game.coordinates(cell);
                format!("({}, {})", row + first, column + first)
            };
            for spell in [&name as &dyn Fn(Cell) -> String, &number, &pair] {
                for between in [" ", ";", " -> "] {
                    let text = moves.iter().map(|&cell| spell(cell)).collect::<Vec<_>>().join(between);
                    let parsed = parse(game, &text, &notation(Some(numbers))).map(|parsed| (parsed.position, parsed.moves));
                    prop_assert_eq!(parsed, Ok((position, Some(moves.clone()))), "{}", text);
                }
            }
        }
    }
}

proptest! {
    #![proptest_config(seeded(3000))]

    #[test]
    fn any_text_is_a_position_or_a_message(text in r#"\PC{0,20}|[-xXoOb.,;/|#+│ \t\n\[\]()"0-9a-d]{0,24}|[-0-3 ,.()]{0,12}"#) {
        for rules in GAMES.iter() {
            // This also runs the search for flags that would read the text.
            let _ = super::read(rules, "", &text);
            for numbers in [None, Some("0"), Some("1"), Some("1,-1,0")] {
                match parse(rules.game(), &text, &notation(numbers)) {
                    Ok(parsed) => {
                        let [x, o] = [Side::X, Side::O].map(|side| parsed.position.cells(side).len());
                        prop_assert!(x.abs_diff(o) <= 1);
                    }
                    Err(refusal) => prop_assert!(!refusal.is_empty()),
                }
            }
        }
    }
}
