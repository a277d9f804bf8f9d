//! Tables for both sides, and limits on a table's size.

use oxo_generator::{Check, Error, Options, Request, Rules, TableFile, compile};
use oxo_player::{Guarantee, Scope, Side};

use crate::verifier::{failure, resealed};
use crate::{falling, open, rules, table};

const SIDES: [Side; 2] = [Side::X, Side::O];

fn within(rules: &Rules, bytes: usize) -> Result<TableFile, Error> {
    compile(rules, Request::Moves(Scope::Any).within(Some(bytes)), &Options::default()).map(open)
}

#[test]
fn a_wrong_correction_on_either_side_is_found() {
    let both = table(&rules("4,4,4"), Request::Moves(Scope::Both));
    assert_eq!(failure(&both, Check::Solver), None);
    let bytes = both.bytes().unwrap();
    for side in SIDES {
        let (weights, ..) = both.in_place().unwrap().part(side).unwrap().contents().unwrap();
        let from_end = bytes.as_ptr_range().end as usize - weights.as_ptr() as usize;
        let wrong = resealed(&bytes, |content| {
            let start = content.len() - from_end;
            content[start..][..weights.len()]
                .iter_mut()
                .for_each(|byte| *byte = byte.wrapping_neg());
        });
        let moves = failure(&wrong, Check::Solver).unwrap().position;
        assert_eq!(moves.split(' ').filter(|&word| word != "start").count() % 2, side as usize);
    }
}

/// Each table is verified, and is followed by the largest one that is smaller.
#[test]
#[ignore = "slow: .ci/run runs it"]
fn a_smaller_limit_gives_up_more_and_keeps_the_rest() {
    for (rules, expected) in [
        (
            rules("tactic-toe"),
            &["any perfect perfect", "both perfect perfect", "o - perfect", "x perfect -"][..],
        ),
        (
            falling(4, 4),
            &[
                "any perfect perfect",
                "both perfect perfect",
                "both outcome outcome",
                "both - outcome",
                "o - perfect",
                "both - -",
            ],
        ),
    ] {
        let (mut limit, mut found) = (usize::MAX, Vec::new());
        let least = loop {
            let file = match within(&rules, limit) {
                Ok(file) => file,
                Err(Error::NoTableFits { least, .. }) => break least,
                Err(error) => panic!("{error}"),
            };
            assert!(file.size() <= limit as u64 && failure(&file, Check::Solver).is_none());
            let name = |each: Option<Guarantee>| each.map_or("-".into(), |each| each.to_string());
            let [x, o] = SIDES.map(|side| name(file.guarantee(side)));
            found.push(format!("{} {x} {o}", file.scope()));
            limit = file.size() as usize - 1;
        };
        found.dedup();
        assert_eq!(
            (found, least),
            (Vec::from_iter(expected.iter().map(|&each| each.to_owned())), limit + 1)
        );
    }
}
