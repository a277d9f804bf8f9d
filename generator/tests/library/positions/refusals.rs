//! Text that is no position.

use oxo_generator::command::{Lack, parse};
use oxo_generator::parse_position;

use crate::rules;

#[test]
fn an_impossible_or_ambiguous_position_is_refused_with_its_cause() {
    for (game, typed, cause) in [
        ("3,3,3", "4 0 8", "bare numbers could count from 0 or from 1; use cell names"),
        ("3,3,3", "X5 O2", "x5 is off this 3x3 board"),
        ("3,3,3", "X:b2 O:a1", "leave the sides out of the moves, as X and O take turns"),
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
        (
            "3,3,3",
            "3 X..\n2 ...\n1 ...",
            "the rows are numbered from the bottom, and row 1 is the top one",
        ),
        (
            "3,3,3",
            "7|8|9\n4|X|6\n1|2|3",
            "an empty cell's number must be its own, counted row by row from 0 or from 1",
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
fn a_refusal_says_what_it_lacks() {
    let rules = rules("3,3,3");
    for (lack, texts) in [
        (Some(Lack::CellNumbering), &["7 3", "[4, 0, 8]", "123456789"][..]),
        (Some(Lack::PairNumbering), &["(0,2)", "[[2,2],[0,1]]", "1,2 3,1"]),
        (
            Some(Lack::MarkNumbers),
            &["[0,0,1,0,-1,0,0,0,0]", "001/020/000 x", "0 0 1\n0 2 0\n0 0 0"],
        ),
        (Some(Lack::OtherRows), &["..X", "  | O |", "| 7 | 8 | 9 |", "2 . O .", "-+-+-", " a b c"]),
        (None, &["d4", "XX.......", "..X\n.O.", "hello"]),
    ] {
        for text in texts {
            let refusal = parse(rules.game(), text, None).unwrap_err();
            assert_eq!(refusal.lacks, lack, "{text:?}: {refusal}");
        }
    }
}
