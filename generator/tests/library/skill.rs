//! The scale of skill is real.

use std::time::Duration;

use oxo_generator::Options;
use oxo_generator::open::source::Source;
use oxo_generator::study::odds::odds;
use oxo_player::{Side, Skill};

/// A side's expected score at each of these skills: 1 for a win, and half for a draw.
fn scores(source: &Source, side: Side, skills: impl Iterator<Item = u8>, opponent: u8) -> Vec<f64> {
    let score = |skill| {
        let skills = if side == Side::X { [skill, opponent] } else { [opponent, skill] };
        let odds = odds(source, skills.map(Skill), Duration::MAX, &Options::default()).unwrap();
        assert!(odds.exact);
        odds.draw / 2.0 + if side == Side::X { odds.x } else { odds.o }
    };
    skills.map(score).collect()
}

fn shipped(table: &str) -> Source {
    Source::open(
        &format!("{}/../tables/{table}.bin", env!("CARGO_MANIFEST_DIR")),
        None,
        &Options::default(),
    )
    .unwrap()
}

#[test]
fn against_perfect_play_the_score_never_falls_as_skill_rises() {
    for (table, step, best) in [
        ("tic-tac-toe-moves", 1, [0.5, 0.5]),
        ("tic-tac-toe-values", 5, [0.5, 0.5]),
        ("misere-moves", 5, [0.5, 0.5]),
        ("terni-lapilli-moves", 5, [1.0, 0.0]),
        ("tactic-toe-moves", 10, [1.0, 0.0]),
    ] {
        for side in [Side::X, Side::O] {
            let scores = scores(&shipped(table), side, (0..=100).step_by(step), 100);
            assert!(scores.is_sorted(), "{table}, {side}: {scores:?}");
            assert_eq!(scores.last(), Some(&best[side as usize]), "{table}, {side}");
        }
    }
}

#[test]
fn against_a_middling_opponent_it_climbs() {
    let scores = scores(&shipped("tactic-toe-moves"), Side::X, (0..=100).step_by(25), 50);
    assert!(scores.is_sorted_by(|lower, higher| lower + 0.03 < *higher), "{scores:?}");
}
