//! Boards on one line.

use oxo_generator::{Rules, parse_position};
use oxo_player::Side;

use super::assert_reads;
use crate::rules;

#[test]
fn boards_may_be_spelt_in_many_ways() {
    assert_reads(
        &rules("3,3,3"),
        "c1 b2",
        &[
            "..X/.O./...",
            "..x.o....",
            "--X|-O-|---",
            "__x _o_ ___",
            "b,b,x,b,o,b,b,b,b",
            ",,X,,O,,,,",
            ",,X,,O,,,, x",
            ";;X;;O;;;;",
            "\t\tX\t\tO\t\t\t\t",
            "  X O    ",
            " | |X| |O| | | | ",
            ". . X / . O . / . . .",
            ". . X . O . . . . x",
            "2X/1O1/3",
            "12X4O6789",
            "[0, 1, 'X', 3, 'O', 5, 6, 7, 8]",
            "eeXeOeeee",
            "⬜⬜❌/⬜⭕\u{fe0f}⬜/⬜⬜⬜",
            "\u{feff}..X/.O./...\r\n",
            "['', '', 'X', '', 'O', '', '', '', '', ]",
            "['  X', ' O ', '   ']",
            "[[' ' ' ' 'X']\n [' ' 'O' ' ']\n [' ' ' ' ' ']]",
            r#""["""","""",""X"","""",""O"","""","""","""",""""]""#,
            "..X/.O./…",
            "..X/.O./... X",
            "[\"\",\"\",\"X\",\"\",\"O\",\"\",\"\",\"\",\"\"]",
            "[[null,null,\"X\"],[null,\"O\",null],[null,null,null]]",
        ],
    );
}

#[test]
fn a_board_may_have_one_mark_or_end_in_a_space_and_a_mark() {
    let rules = rules("3,3,3");
    let list = "[null,null,null,null,\"X\",null,null,null,null]";
    assert_reads(&rules, "b2", &[",,,,X,,,,", "    X    ", "   / X /   ", list]);
    assert_reads(&rules, "c1 a1 c3 a3", &["((o . x) (. . .) (o . x))"]);
    assert_reads(&rules, "a1 a3 c1", &["[[X\t\tX];[\t\t];[O\t\t]]"]);
    assert_reads(&rules, "a1 b1 c2 c3", &["XO /  X/  O", "XO   X  O"]);
}

#[test]
fn o_may_have_started() {
    let turn = |text| parse_position(&rules("3,3,3"), text).unwrap().turn();
    assert_eq!(
        [turn("O../.../..."), turn("OX./.../... o"), turn("OX./.../...")],
        [Side::X, Side::O, Side::X]
    );
}

#[test]
fn holes_may_be_written_or_left_out() {
    let rules = Rules::from_toml("line = 3\nboard = '#../.../..#'", "g").unwrap();
    assert_reads(&rules, "b1 b3", &["#X./.../.O#", ".X./.../.O.", "X./.../.O", "x.....o"]);
    for (typed, cause) in [
        ("a1", "a1 is a hole"),
        ("X../.../...", "a1 is a hole"),
        ("##./.../...", "b1 is not a hole"),
    ] {
        assert_eq!(parse_position(&rules, typed).unwrap_err().to_string(), cause);
    }
}

#[test]
fn a_last_letter_is_the_side_outside_the_brackets_or_after_the_only_space() {
    assert_reads(
        &rules("3,3,3"),
        ".O./X../... o",
        &[
            "['','O','','X','','','','',''] o",
            "[,O,,X,,,,,]o",
            "[[' ', 'O', ' '], ['X', ' ', ' '], [' ', ' ', ' ']], o",
            ";O;;X;;;;; o",
            "\tO\t\tX\t\t\t\t\t o",
            ";O;;X;;;;;,o",
            ",O,,X,,,,,,o",
            ",O,\nX,,\n,,\no",
            " O X      o",
        ],
    );
}

#[test]
fn a_last_letter_that_is_spaced_like_the_others_is_a_mark() {
    assert_reads(
        &rules("3,3,3"),
        "X../.../..O",
        &[
            "X; ; ; ; ; ; ; ; O",
            "X;;;;;;;;O",
            "X |   |   |   |   |   |   |   | O",
            "X . . . . . . . O",
            "['X', '', '', '', '', '', '', '', 'O']",
            "X  |   |  O",
        ],
    );
}

#[test]
fn a_blank_field_is_not_skipped_to_make_room_for_the_side() {
    assert_reads(&rules("3,3,3"), "X.O/OOX/XXO x", &["X,,O,O,O,X,X,X,O,x"]);
}
