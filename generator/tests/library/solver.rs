//! The live solver on boards that nothing else here can solve.

use oxo_generator::{Options, Request, Rules, Solver, parse_position};
use oxo_player::{Position, Value};

use crate::{falling, rules, table};

#[test]
fn the_known_boards_have_their_known_results() {
    let mut unfolded = Options::default();
    unfolded.symmetry = false;
    for (name, lines, value) in [
        ("3,3,3", 8, Value::Draw),
        ("4,3,3", 14, Value::Win(7)),
        ("4,4,3", 24, Value::Win(5)),
        ("4,4,4", 10, Value::Draw),
        ("5,4,4", 17, Value::Draw),
        ("5,5,3", 48, Value::Win(5)),
        ("5,5,4", 28, Value::Draw),
        ("5,5,5", 12, Value::Draw),
        ("6,6,3", 80, Value::Win(5)),
        ("6,5,4", 39, Value::Win(11)),
    ] {
        assert_eq!(rules(name).game().lines().count(), lines, "{name}");
        for options in [&Options::default(), &unfolded] {
            assert_eq!(
                Solver::new(&rules(name), options).unwrap().value(&Position::START),
                value,
                "{name}"
            );
        }
    }
}

#[test]
fn only_the_diagonal_neighbours_hold_the_centre_of_five_by_five() {
    let rules = rules("5,5,4");
    let best = Solver::new(&rules, &Options::default())
        .unwrap()
        .best_moves(&parse_position(&rules, "c3").unwrap());
    let names: Vec<String> = best.map(|cell| rules.game().cell_name(cell).to_string()).collect();
    assert_eq!(names, ["b2", "d2", "b4", "d4"]);
}

#[test]
fn a_board_may_use_all_64_cells() {
    for (name, value) in
        [("8,8,3", Value::Win(5)), ("8,8,8", Value::Draw), ("64,1,2", Value::Win(3))]
    {
        assert_eq!(
            Solver::new(&rules(name), &Options::default()).unwrap().value(&Position::START),
            value
        );
    }
}

/// Published by John Tromp.
#[test]
#[ignore = "slow: .ci/run runs it"]
fn the_boards_of_four_in_a_row_have_their_published_results() {
    for (columns, rows, value) in [
        (5, 5, Value::Draw),
        (6, 4, Value::Loss(24)),
        (6, 5, Value::Draw),
        (6, 6, Value::Loss(36)),
        (7, 6, Value::Win(41)),
    ] {
        let solver = Solver::new(&falling(columns, rows), &Options::default()).unwrap();
        assert_eq!(solver.value(&Position::START), value, "{columns}x{rows}");
    }
}

/// The random games have at most nine cells, which is too few for most of its short cuts.
#[test]
fn with_gravity_it_gives_the_retrograde_values_along_seeded_games() {
    let mut cramped = Options::default();
    (cramped.memory_limit, cramped.portable) = (Some(1 << 13), true);
    for keys in [
        "line = 4\nboard = '..../..../..../....'",
        "line = 3\nboard = '#..../..#../.#..#/....#'",
        "line = 3\nboard = '../../../../../../../..'",
        "line = 4\nwrap = true\nboard = '...../...../.....'",
        "line = 3\ngrid = 'hex'\nboard = '..../..../..../....'",
        "line = 3\nboard = '####..../####..../####..../########/########/########/######../######..'",
    ] {
        let rules = Rules::from_toml(&format!("gravity = true\n{keys}"), "g").unwrap();
        let (game, values) = (rules.game(), table(&rules, Request::Values));
        for options in [&Options::default(), &cramped] {
            let solver = Solver::new(&rules, options).unwrap();
            for seed in 0..300u32 {
                let (mut position, mut random) = (Position::START, seed);
                while !game.legal_moves(&position).is_empty() {
                    let right = values.value(&position).unwrap().value();
                    assert_eq!(Some(solver.value(&position)), right, "{keys}: {position:?}");
                    random = (random ^ 1).wrapping_mul(0x9e37_79b9).rotate_left(13);
                    let cell = game.legal_moves(&position).pick(random).unwrap();
                    position = game.play(&position, cell).unwrap();
                }
            }
        }
    }
}
