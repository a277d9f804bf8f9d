//! Tables that promise only the outcome.

use std::sync::LazyLock;

use oxo_generator::pack::compile::modelled_table;
use oxo_generator::{Check, Options, Request, Rules, TableFile, compile, verify};
use oxo_player::{Guarantee, Scope, Side, Table};

use crate::verifier::{failure, resealed};
use crate::{falling, open, rules, table};

/// Large enough to get a model.
static MODELLED: LazyLock<TableFile> = LazyLock::new(|| table(&falling(6, 4), outcome(Side::O)));

fn outcome(side: Side) -> Request {
    Request::Strategy(Scope::Only(side), Guarantee::Outcome)
}

fn modelled(rules: &Rules, side: Side) -> TableFile {
    open(modelled_table(rules, side, Guarantee::Outcome, &Options::default()).unwrap())
}

#[test]
#[ignore = "slow: .ci/run runs it"]
fn the_perfect_table_is_taken_where_it_is_smaller() {
    let (rules, side) = (rules("9,2,4"), Side::O);
    let [outcome, perfect] =
        [outcome(side), Request::Moves(Scope::Only(side))].map(|r| table(&rules, r));
    assert_eq!((outcome.bytes().unwrap(), perfect.size()), (perfect.bytes().unwrap(), 32));
    assert_eq!(MODELLED.guarantee(Side::O), Some(Guarantee::Outcome));
}

#[test]
#[ignore = "slow: .ci/run runs it"]
fn either_side_achieves_its_result() {
    let holes = "line = 4\ngravity = true\nboard = '#...#/...../..#../...../.#...'";
    for rules in
        [falling(5, 4), Rules::from_toml(holes, "holes").unwrap(), rules("4,4,4"), rules("6,6,3")]
    {
        for side in [Side::X, Side::O] {
            let file = modelled(&rules, side);
            assert!(file.has_model() && file.scope() == Scope::Only(side));
            let report = verify(&file, Check::Full, &Options::default()).unwrap();
            assert_eq!((report.failure, report.exhaustive), (None, true), "{rules}, {side}");
        }
    }
}

#[test]
fn a_game_that_the_model_does_not_suit_gets_a_perfect_table() {
    for name in ["tactic-toe", "misere", "terni-lapilli"] {
        let [outcome, perfect] = [outcome(Side::X), Request::Moves(Scope::Only(Side::X))]
            .map(|request| table(&rules(name), request));
        assert_eq!(outcome.bytes().unwrap(), perfect.bytes().unwrap());
    }
}

#[test]
#[ignore = "slow: .ci/run runs it"]
fn training_gives_the_same_bytes_on_any_threads_and_cpu_path() {
    let mut options = Options::default();
    (options.portable, options.memory_limit) = (true, Some(96 << 20));
    let pool = rayon::ThreadPoolBuilder::new().num_threads(3).build().unwrap();
    let bytes = pool.install(|| compile(MODELLED.rules(), outcome(Side::O), &options));
    assert!(MODELLED.bytes().unwrap() == bytes.unwrap());
    assert!(!MODELLED.in_place().unwrap().contents().unwrap().1.network.rows.is_empty());
    assert_eq!(MODELLED.size(), 1_136);
}

#[test]
#[ignore = "slow: .ci/run runs it"]
fn a_wrong_weight_or_correction_is_found_without_a_solver() {
    assert_eq!(failure(&MODELLED, Check::NoSolver), None);
    let wrong_weights =
        resealed(&MODELLED.bytes().unwrap(), |content| content[200..216].fill(0xf0));
    let wrong_answers =
        resealed(&MODELLED.bytes().unwrap(), |content| content[content.len() - 9] ^= 0xff);
    for wrong in [wrong_weights, wrong_answers] {
        let cause = failure(&wrong, Check::NoSolver).unwrap().cause;
        assert!(cause.starts_with("the table claims a win for O, but O has"), "{cause}");
    }
}

#[test]
fn a_claim_that_is_too_modest_or_too_bold_is_found() {
    // The claim follows the layout byte and four bytes of rules.
    let claiming = |game, claim: u8| {
        let honest = modelled(&rules(game), Side::X);
        failure(&resealed(&honest.bytes().unwrap(), |content| content[5] = claim), Check::Solver)
    };
    assert_eq!(claiming("4,3,3", 2), None);
    assert_eq!(claiming("4,3,3", 0).unwrap().cause, "the table claims loss; it is win");
    assert_eq!(claiming("3,3,3", 0).unwrap().cause, "the table claims loss; it is draw");
    assert!(claiming("3,3,3", 2).unwrap().cause.contains("X has not won"));
}

#[test]
#[ignore = "slow: .ci/run runs it"]
fn a_wide_group_is_held_to_the_game_and_a_wrong_move_under_it_is_found() {
    let qubic =
        std::fs::read(concat!(env!("CARGO_MANIFEST_DIR"), "/../tables/qubic-x.bin")).unwrap();
    let (_, model, _) = Table::from_bytes(&qubic).unwrap().contents().unwrap();
    // The content follows eight bytes, and two of its length.
    let offset = |part: &[u8]| part.as_ptr() as usize - qubic.as_ptr() as usize - 10;
    let (permutations, classes) =
        (offset(model.traversal.permutations), offset(model.network.encoder.classes));
    for wrong in [
        resealed(&qubic, |content| content.swap(permutations, permutations + 1)),
        resealed(&qubic, |content| content[classes] ^= 1),
    ] {
        let error = verify(&wrong, Check::NoSolver, &Options::default()).unwrap_err();
        assert!(error.to_string().contains("its symmetries are not those of its game"));
    }
    let weights = offset(model.network.rows.as_flattened());
    let wrong = resealed(&qubic, |content| content[weights..][..2000].fill(0x88));
    assert!(failure(&wrong, Check::NoSolver).is_some());
}
