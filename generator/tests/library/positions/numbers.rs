//! Moves and boards that are given as numbers.

use oxo_generator::command::{Numbers, parse};
use oxo_generator::parse_position;
use oxo_player::Position;

use crate::rules;

fn read(game: &str, numbers: &str, text: &str) -> Result<Position, String> {
    let parsed = parse(rules(game).game(), text, Some(numbers.parse().unwrap()));
    parsed.map(|parsed| parsed.position).map_err(|refusal| refusal.cause)
}

#[test]
fn numbers_are_read_as_the_caller_says() {
    for (game, numbers, clean, spellings) in [
        ("3,3,3", "0", "c1 b2 a3", &["2 4 6", "246", "[2, 4, 6]", "2-4-6 o", "1. 2 4 2. 6"][..]),
        ("3,3,3", "1", "a1 b1 c2 a3", &["1 2 6 7", "1,2,6,7", "1) 1 2 2) 6 7", "a1 b1 c2 a3"]),
        ("4,3,3", "0", "d1 a3", &["3,8", "(0,3) (2,0)", "[[0, 3], [2, 0]]", "0,3 2,0", "0 3, 2 0"]),
        ("4,3,3", "1", "b2", &["6", "(2, 2)", "2,2", "1. (2,2)", "..../.X../...."]),
        ("4,3,3", "1", "d3", &["12"]),
        (
            "3,3,3",
            "1,-1,0",
            "c1 b2",
            &["[[0, 0, 1], [0, -1, 0], [0, 0, 0]]", "0010-10000", "c1 b2"],
        ),
        ("3,3,3", "1,-1,0", "c1", &["[[ 0.  0.  1.]\n [-0.  0.  0.]\n [ 0.  0.  0.]]"]),
        ("3,3,3", "2,1,0", "..X/.O./... o", &["002/010/000 o", "0,0,2,0,1,0,0,0,0,o"]),
        ("3,3,3", "10,20,-1", "a1 c3", &["10 -1 -1 -1 -1 -1 -1 -1 20"]),
    ] {
        let expected = parse_position(&rules(game), clean).unwrap();
        for text in spellings {
            assert_eq!(read(game, numbers, text), Ok(expected), "{numbers}: {text:?}");
        }
    }
}

#[test]
fn numbers_that_are_wrong_or_ambiguous_are_refused() {
    for (numbers, text, cause) in [
        ("1", "5 0", "0 is off this board, whose cells are 1 to 9"),
        ("0", "4 256", "256 is off this board, whose cells are 0 to 8"),
        ("0", "4 -1", "-1 is not a cell's number"),
        ("0", "4.0", ".0 is not a cell's number"),
        ("0", "4 4", "move 2, b2, is occupied"),
        ("0", "(1,3)", "(1,3) is off this 3x3 board, counting from 0"),
        ("0", "(1,2) (0)", "each pair needs two numbers: a row and a column"),
        ("0", "1,2", "1,2 could be one move or two; write (1,2) or 1 2"),
        ("0", "b2 0", "0 is a number among names; use one or the other"),
        ("1,-1,0", "1,2,0,0,0,0,0,0,0", "2 is not X (1), O (-1) or an empty cell (0)"),
        ("1,-1,0", "1,0,0,0,0,0,0,0,0,-1", "10 cells, and the board has 9"),
    ] {
        assert_eq!(read("3,3,3", numbers, text), Err(cause.into()), "{text}");
    }
}

#[test]
fn the_meaning_of_numbers_is_a_first_number_or_three_different_ones() {
    assert_eq!("1".parse(), Ok(Numbers::FromOne));
    assert_eq!("1, -1, 0".parse(), Ok(Numbers::Marks { x: 1, o: -1, empty: 0 }));
    for text in ["", "2", "0,1", "1,1,0", "1,2,0,3", "x,o,b"] {
        assert!(text.parse::<Numbers>().is_err(), "{text}");
    }
}
