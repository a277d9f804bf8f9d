//! Text that is no position.

use oxo_generator::parse_position;

use super::{read, reader};
use crate::rules;

#[test]
fn an_impossible_or_ambiguous_position_is_refused_with_its_cause() {
    for (game, typed, cause) in [
        ("3,3,3", "4 0 8", "bare numbers could count from 0 or from 1; use cell names"),
        ("3,3,3", "X5 O2", "x5 is off this 3x3 board"),
        ("3,3,3", "X:b2 O:a1", "leave the sides out of the moves, as X and O take turns"),
        ("3,3,3", "x(1,1) o(0,0)", "leave the sides out of the moves, as X and O take turns"),
        ("3,3,3", "a1 c3 a1", "move 3, a1, is occupied"),
        ("4,3,3", "a4", "a4 is off this 4x3 board"),
        ("3,3,3", "O.O/.../...", "O has two marks more than X"),
        ("3,3,3", "X../.../... x", "X has one mark more than O, so it can't be to move"),
        ("3,3,3", "XO./XO./XO.", "both sides have a line"),
        (
            "3,3,3",
            "XXX/OO./O..",
            "play went on after X had made a line; if O started, end the board with \" o\"",
        ),
        ("4,4,3", "XXX./OO.O/O.O./.XXX", "play went on after X had made a line"),
        ("3,3,3", "X../.O./.. x", "8 cells, and the board has 9"),
        ("3,3,3", ",,X,,O,,,", "8 cells, and the board has 9"),
        ("3,3,3", "X./.O../...", "row 1 has 2 cells, and that row of the board has 3"),
        ("3,3,3", "X0./.../...", "a 0 could be an O or an empty cell; write O or a dot"),
        ("3,3,3", "a1 b1 a2 b2 a3 b3", "the game ended at move 5"),
        ("3,3,3", "X,,,,O,,,,X,", "10 cells, and the board has 9"),
        ("3,3,3", "X", "a side is no position"),
        ("3,3,3", "[.]", "1 cell, and the board has 9"),
        ("3,3,3", "X/.O.../...", "row 1 has 1 cell, and that row of the board has 3"),
        ("3,3,3", "['X','','','','','','','',]", "8 cells, and the board has 9"),
        ("3,3,3", "['X','','','','','','',''] o", "8 cells, and the board has 9"),
        ("3,3,3", "X../.?./...", "'?' is not X, O or an empty cell"),
        ("3,3,3", "X|.|.\n-+-+-\n.|.|.", "the drawing has 2 rows, and the board has 3"),
        ("3,3,3", "3 X..\n2 ...\n1 ...", "the rows are numbered from the bottom"),
        (
            "3,3,3",
            "7|8|9\n4|X|6\n1|2|3",
            "an empty cell's number must be its own, counted from 0 or from 1",
        ),
        ("3,3,3", "a1 x", "after 1 move O is to move, not X"),
        ("3,3,3", "", "no position is given; the empty board is `start`"),
        (
            "tactic-toe",
            "X../.../...",
            "a board does not show which marks are oldest; give the moves, or each mark's age, as in X1 for the newest",
        ),
        ("tactic-toe", "a1 a2 b1 b2 c3 a3 a1", "move 7, a1, is still occupied"),
        ("terni-lapilli", "a1-b2", "move 1: a dash moves a mark, and none may move yet"),
        ("terni-lapilli", "a1 c3 a1-b2", "move 3: a dash moves a mark, and none may move yet"),
        ("qubic", "a17", "a17 is off this board of 4 layers, whose rows run from 1 to 16"),
        (
            "four-in-a-row",
            "......./......./......./...O.../......./...X...",
            "the mark on d4 is above an empty cell",
        ),
    ] {
        assert_eq!(parse_position(&rules(game), typed).unwrap_err().to_string(), cause, "{typed}");
    }
}

#[test]
fn a_text_with_two_readings_is_refused_with_both() {
    for (game, flags, typed, readings) in [
        ("3,3,3", "", "X; ; ; ; ; ; ; ;  o", ["X../.../..O x", "X../.../... o"]),
        ("3,3,3", "", "X,O, , , , , , , x", ["XO./.../..X o", "XO./.../... x"]),
        ("four-in-a-row", "", "7/7/7/7/7/7", ["start", "g6 g5 g4 g3 g2 g1"]),
        ("four-in-a-row", "--numbers 1", "6,4 5,4", ["d6 d5", "f6 d6 e6 d5"]),
        ("4,4,4", "--numbers 0", "0 1; 2 3", ["a1 b1 c1 d1", "b1 d3"]),
        ("qubic", "--numbers 0", "0,1,2", ["a1 b1 c1", "c2"]),
    ] {
        let refusal = read(&rules(game), flags, typed).unwrap_err();
        assert!(
            readings.iter().all(|clean| refusal.contains(&format!("\"{clean}\""))),
            "{refusal}"
        );
    }
}

#[test]
fn a_refusal_names_its_cause_and_flags_that_read_the_text() {
    let bottom_up = "XO...../......./......./......./......./.......";
    for (game, typed, cause, flags) in [
        ("3,3,3", "7 3", "bare numbers could count", "--numbers 0 or --numbers 1"),
        ("3,3,3", "[4, 0, 8]", "bare numbers could count", "--numbers 0"),
        ("3,3,3", "(0,2)", "pairs could count", "--numbers 0"),
        ("qubic", "(4, 1, 2)", "triples could count", "--numbers 1"),
        ("3,3,3", "[0,0,1,0,-1,0,0,0,0]", "could mean either side", "--numbers=1,-1,0"),
        ("3,3,3", "001/020/000 x", "could mean either side", "--numbers=1,2,0"),
        ("3,3,3", "0 0 1\n0 0 0\n0 0 0", "could mean either side", "--numbers=1,2,0"),
        ("3,3,3", "-1,-1,0,-1,1,-1,-1,-1,-1", "could mean either side", "--numbers=1,0,-1"),
        (
            "3,3,3",
            "array([[1., 0., 0.], [0., -1., 0.], [0., 0., 0.]])",
            "either side",
            "--numbers=1,-1,0",
        ),
        ("3,3,3", "R../.Y./...", "could mean either side", "--marks R,Y,."),
        ("3,3,3", "B../.W./...", "'w' is not X, O", "--marks B,W,."),
        ("3,3,3", "🔴⚪⚪/⚪🟡⚪/⚪⚪⚪", "could mean either side", "--marks 🔴,🟡,⚪"),
        ("3,3,3", "3 X..\n2 ...\n1 ...", "numbered from the bottom", "--layout rows-up"),
        (
            "4,3,3",
            "X../.../.../...",
            "row 1 has 3 cells",
            "--layout columns or --layout columns-up",
        ),
        ("3,3,3", "o,x,x,x,o,o,o,x,x,negative", "'n' is not X, O", "--field 1-9"),
        ("3,3,3", r#"{"seen": {"moves": "b2 a1"}}"#, "JSON record", "--field seen.moves"),
        (
            "four-in-a-row",
            "......./......./......./......./......./...12..",
            "either side",
            "--marks 1,2,.",
        ),
        (
            "four-in-a-row",
            "......./......./......./......./......./...AC..",
            "either side",
            "--marks A,C,.",
        ),
        ("four-in-a-row", "4453;1", "a record with other fields", "--field 1"),
        ("four-in-a-row", "4403", "0 is no column", "--numbers 0"),
        ("four-in-a-row", "1. d1 d2", "the mark falls to d6", "--layout rows-up"),
        ("four-in-a-row", bottom_up, "above an empty cell", "--layout rows-up"),
        ("four-in-a-row", "445 3", "a record with other fields", "--field 1"),
        ("four-in-a-row", "17,445362", "a record with other fields", "--field 2"),
        ("four-in-a-row", "4 -1", "-1 is not a move", "--field 1"),
        ("3,3,3", "x,x,x,o,o,b,b,b,b,positive", "'p' is not X, O", "--field 1-9"),
        (
            "3,3,3",
            r#"{"step": 2, "board": [1,2,0,0,0,0,0,0,0]}"#,
            "",
            "--field board --numbers=1,2,0",
        ),
    ] {
        let (rules, advice) = (rules(game), format!(" {flags}"));
        let refusal = read(&rules, "", typed).unwrap_err();
        let at = refusal.find(" --").unwrap_or(0);
        assert!(
            refusal[..at].contains(cause)
                && refusal[at..].trim_end_matches(" (X, O, empty)") == advice,
            "{typed}: {refusal}"
        );
        for flags in flags.split(" or ") {
            assert!(read(&rules, flags, typed).is_ok(), "{typed} with {flags}");
        }
    }
    for typed in ["d4", "XX.......", "..X\n.O.", "hello", "b2 b2", "a1 x", "X../.../... x"] {
        let refusal = read(&rules("3,3,3"), "", typed).unwrap_err();
        assert!(!refusal.contains("--"), "{typed}: {refusal}");
    }
}

#[test]
fn one_line_of_a_drawing_is_recognised() {
    let rules = rules("3,3,3");
    let is_part = |line: &&str| reader(&rules, "").is_part_of_drawing(line);
    assert!(["..X", "  | O |", "| 7 | 8 | 9 |", "2 . O .", "-+-+-", " a b c"].iter().all(is_part));
    assert!(!["d4", "XX.......", "7 3 1", "hello"].iter().any(is_part));
}
