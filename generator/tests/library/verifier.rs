//! Each check rejects a table that is wrong but well-formed.

use oxo_generator::{
    Check, Failure, Options, Request, Solver, TableFile, pack::sabotage, parse_position, verify,
};
use oxo_player::table::{checksum, take_number};
use oxo_player::{Position, Round, Scope, Side, Value};

use crate::{open, rules, table};

pub fn failure(file: &TableFile, check: Check<'_>) -> Option<Failure> {
    verify(file, check, &Options::default()).unwrap().failure
}

fn with_wrong_move(game: &str, scope: Scope, moves: &str, cell: &str) -> TableFile {
    let rules = rules(game);
    let (position, cell) =
        (parse_position(&rules, moves).unwrap(), rules.game().parse_cell(cell.as_bytes()));
    open(sabotage::moves_table(&rules, scope, &position, cell.unwrap()).unwrap())
}

/// Changes a table's content, and mends its checksum.
pub fn resealed(bytes: &[u8], change: impl FnOnce(&mut [u8])) -> TableFile {
    let mut rest = &bytes[8..];
    let length = take_number(&mut rest).unwrap();
    let (start, mut bytes) = (bytes.len() - rest.len(), bytes.to_vec());
    change(&mut bytes[start..]);
    let sum = checksum(&bytes[start..][..length]);
    bytes[4..8].copy_from_slice(&sum.to_le_bytes());
    open(bytes)
}

#[test]
fn one_losing_move_is_found_with_the_way_there() {
    let wrong = with_wrong_move("3,3,3", Scope::Any, "a1", "c3");
    let found = failure(&wrong, Check::Solver).unwrap();
    assert_eq!(found.position, "a1");
    assert_eq!(found.cause, "the table plays c3; the right moves are b2 (draw)");

    let values = table(&rules("3,3,3"), Request::CompressedValues);
    assert_eq!(failure(&wrong, Check::Against(&values)), Some(found));
    let cause = failure(&wrong, Check::NoSolver).unwrap().cause;
    assert_eq!(cause, "the table claims a draw for O, but O has lost here");
}

#[test]
fn a_slower_win_is_a_mistake() {
    // On this board every opening wins, but a corner takes longer.
    let wrong = with_wrong_move("5,5,3", Scope::Only(Side::X), "start", "a1");
    assert_eq!(failure(&wrong, Check::Solver).unwrap().position, "start");
    let cause = failure(&wrong, Check::NoSolver).unwrap().cause;
    assert_eq!(cause, "the table claims a win in 5 for X, but X has not won here");
}

#[test]
fn an_endless_game_breaks_a_promised_win() {
    let wrong = with_wrong_move("tactic-toe", Scope::Any, "start", "b2");
    assert!(failure(&wrong, Check::Solver).unwrap().cause.contains("b1 a2 c2 b3 (win in 13)"));
    assert!(failure(&wrong, Check::NoSolver).unwrap().cause.contains("has not won"));
}

#[test]
fn one_wrong_distance_is_found() {
    let rules = rules("tactic-toe");
    let position = parse_position(&rules, "b1").unwrap();
    let wrong = open(sabotage::values_table(&rules, &position, Value::Loss(14)).unwrap());
    assert!(failure(&wrong, Check::Solver).is_some());
}

#[test]
fn a_false_claim_is_found() {
    let honest = table(&rules("4,3,3"), Request::Moves(Scope::Only(Side::X)));
    // The claim follows the layout byte and four bytes of rules.
    let modest = resealed(&honest.bytes().unwrap(), |content| content[5] = 0);
    assert_eq!(
        failure(&modest, Check::Solver).unwrap().cause,
        "the table claims draw; it is win in 7"
    );
}

#[test]
fn a_wrong_longest_distance_is_found() {
    let honest = table(&rules("3,3,3"), Request::Values);
    // It follows the layout byte and four bytes of rules. Both numbers take three bits.
    let wrong = resealed(&honest.bytes().unwrap(), |content| content[5] = 7);
    let cause = failure(&wrong, Check::Solver).unwrap().cause;
    assert_eq!(cause, "the table claims that the longest distance is 7; it is 5");
}

#[test]
fn the_five_by_four_strategies_agree_with_the_retrograde_values() {
    let values = table(&rules("5,4,4"), Request::Values);
    for side in ["x", "o"] {
        let path = format!("{}/../tables/mnk-5-4-4-{side}.bin", env!("CARGO_MANIFEST_DIR"));
        let shipped = TableFile::open(path).unwrap();
        assert_eq!(failure(&shipped, Check::Against(&values)), None);
    }
    let other_game = table(&rules("3,3,3"), Request::Moves(Scope::Any));
    assert!(verify(&other_game, Check::Against(&values), &Options::default()).is_err());
}

#[test]
fn the_plain_search_finds_a_slow_win_alone_and_beside_outcomes() {
    let slow = with_wrong_move("5,5,3", Scope::Only(Side::X), "start", "a1");
    assert_eq!(failure(&slow, Check::Plain(None)).unwrap().position, "start");

    let outcomes = TableFile::open(concat!(
        env!("CARGO_MANIFEST_DIR"),
        "/tests/formats/v1/blocks-outcomes.bin"
    ))
    .unwrap();
    let (rules, game) = (outcomes.rules(), outcomes.rules().game());
    assert_eq!(
        failure(&table(rules, Request::Moves(Scope::Only(Side::X))), Check::Plain(Some(&outcomes))),
        None
    );
    let solver = Solver::new(rules, &Options::default()).unwrap();
    let is_slow = |&cell: &_| {
        let value = solver.value(&game.play(&Position::START, cell).unwrap()).before_move();
        matches!(value, Value::Win(_)) && value < solver.value(&Position::START)
    };
    let cell = game.cells().find(is_slow).unwrap();
    let slow =
        open(sabotage::moves_table(rules, Scope::Only(Side::X), &Position::START, cell).unwrap());
    let found = failure(&slow, Check::Plain(Some(&outcomes))).unwrap();
    assert!(found.position == "start" && found.cause.contains("the right moves are"), "{found:?}");
}

/// The game is a draw, so the guarantee check can't see how quickly a mistake is punished.
#[test]
fn the_plain_search_finds_a_slow_win_after_a_mistake() {
    let (rules, scope) = (rules("5,5,4"), Scope::Only(Side::X));
    let (game, honest) = (rules.game(), table(&rules, Request::Moves(scope)));
    assert_eq!(failure(&honest, Check::Plain(None)), None);

    let solver = Solver::new(&rules, &Options::default()).unwrap();
    let opening = Round::new(honest.in_place().unwrap()).best_move().unwrap();
    let opened = game.play(&Position::START, opening).unwrap();
    let slow_win = game.successors(&opened).find_map(|(_, position)| {
        let quickest = solver.value(&position);
        let slow = game.successors(&position).find(|(_, child)| {
            let value = solver.value(child).before_move();
            matches!(value, Value::Win(_)) && value < quickest
        });
        Some((position, slow?.0, quickest))
    });
    let (position, cell, quickest) = slow_win.unwrap();
    let slow = open(sabotage::moves_table(&rules, scope, &position, cell).unwrap());
    assert_eq!(failure(&slow, Check::NoSolver), None);
    let found = failure(&slow, Check::Plain(None)).unwrap();
    assert_eq!(found.position.split(' ').count(), 2, "{found:?}");
    assert!(found.cause.ends_with(&format!("({quickest})")), "{found:?}");
}

/// The random games are too small for the pairing and potential bounds to matter much.
#[test]
#[ignore = "slow: .ci/run runs it"]
fn the_plain_search_gives_the_retrograde_value_of_every_position() {
    for game in ["4,4,3", "4,4,4", "5,3,4"] {
        let values = table(&rules(game), Request::Values);
        assert_eq!(failure(&values, Check::Plain(None)), None, "{game}");
    }
}
