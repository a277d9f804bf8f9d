//! Lists of moves.

use oxo_generator::parse_position;
use oxo_player::{Cell, Side};

use super::assert_reads;
use crate::rules;

#[test]
fn moves_may_be_spelt_in_many_ways() {
    assert_reads(
        &rules("tactic-toe"),
        "c1 b2 a3",
        &[
            "C1 B2 A3",
            "c1b2a3",
            " c1;b2 ,a3\t",
            "1. c1 b2 2. a3",
            "1)c1 1...b2 2)a3",
            "c1-b2->a3",
            "[\"c1\", \"b2\", \"a3\"]",
            "start c1 b2 a3 o",
        ],
    );
    assert_reads(&rules("tactic-toe"), "start", &["Start", " START ", ".../.../..."]);
}

#[test]
fn o_and_x_are_columns_of_a_wide_board() {
    let rules = rules("30,2,3");
    let position = parse_position(&rules, "o2 x1 ad1").unwrap();
    assert!(position.cells(Side::X).eq([Cell(29), Cell(44)]));
    assert_reads(&rules, "x1 o2", &["23X6/14O15"]);
}
