//! Moves and boards that are given as numbers.

use oxo_generator::parse_position;
use oxo_generator::rules::notation::Numbers;
use oxo_player::Position;

use crate::rules;

fn read(game: &str, numbers: &str, text: &str) -> Result<Position, String> {
    super::read(&rules(game), &format!("--numbers={numbers}"), text)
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
        ("3,3,3", "0", "b2 a1", &["array([4, 0])", "[np.int64(4), np.int64(0)]"]),
        ("3,3,3", "0", "start", &["[]"]),
        (
            "3,3,3",
            "1,-1,0",
            "a1 b2",
            &[
                "array([[ 1,  0,  0],\n       [ 0, -1,  0],\n       [ 0,  0,  0]], dtype=int8)",
                "tensor([[1., 0., 0.], [0., -1., 0.], [0., 0., 0.]], device='cuda:0')",
                "[array([1, 0, 0]), array([0, -1, 0]), np.array([0, 0, 0])]",
                "1.000e+00 0.000e+00 0.0 0.0 -1.000e+00 0 0 0 0",
            ],
        ),
        ("qubic", "0", "c2", &["(0, 1, 2)", "[0,1,2]", "[[0, 1, 2]]", "(1, 2)"]),
        ("qubic", "0", "c2 a13", &["(0, 1, 2) (3, 0, 0)", "0,1,2 3,0,0", "[(0,1,2),(3,0,0)]"]),
        ("qubic", "1", "d16", &["(4,4,4)", "64"]),
        ("qubic", "0", "a1 b1 a5", &["0 1 16", "[0, 1, 16]"]),
        ("terni-lapilli", "0", "a1 b1 c1 a2 b3 c3 a1-b2", &["0 1 2 3 7 8 0-4"]),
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
        ("0", "4 -1", "-1 is not a move's number; it can be read with --field 1"),
        ("0", "4.0", ".0 is not a move's number"),
        ("0", "4 4", "move 2, b2, is occupied"),
        ("0", "(1,3)", "(1,3) is off this 3x3 board, counting from 0"),
        ("0", "(1,2) (0)", "each cell needs 2 numbers, as the first has"),
        ("0", "1,2", r#"this could be "b1 c1" or "c2"; write the one that you mean"#),
        ("0", "b2 0", "0 is a number among names; use one or the other"),
        (
            "1,-1,0",
            "1,2,0,0,0,0,0,0,0",
            "'2' is not X, O or an empty cell; it can be read with --numbers=1,2,0",
        ),
        ("1,-1,0", "1,0,0,0,0,0,0,0,0,-1", "10 cells, and the board has 9"),
    ] {
        let refusal = read("3,3,3", numbers, text).unwrap_err();
        assert!(refusal.starts_with(cause), "{text}: {refusal}");
    }
}

#[test]
fn the_meaning_of_numbers_is_a_first_number_or_three_different_ones() {
    assert_eq!("1".parse(), Ok(Numbers::From(1)));
    assert_eq!("1, -1, 0".parse(), Ok(Numbers::Marks("1,-1,0".parse().unwrap())));
    for text in ["", "2", "0,1", "1,1,0", "1,2,0,3", "x,o,b"] {
        assert!(text.parse::<Numbers>().is_err(), "{text}");
    }
}
