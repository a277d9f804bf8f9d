//! How the tables of the huge games play where they guarantee nothing.

use oxo_player::tables::{FOUR_IN_A_ROW_BOTH, FOUR_IN_A_ROW_O, FOUR_IN_A_ROW_X, QUBIC_BOTH};
use oxo_player::{Round, Side, Skill, Status, Table};
use xxhash_rust::const_xxh32::xxh32;

/// The half points that a table scores as O, of 200, against another at a skill.
fn score_as_o(table: &Table<'_>, skill: u8, opponent: &Table<'_>, opponent_skill: u8) -> u32 {
    let game = |seed| {
        let mut rounds = [Round::against(opponent, Side::O), Round::against(table, Side::X)];
        for ply in 0u8.. {
            let Status::Turn(side) = rounds[0].status() else { break };
            let skill = Skill([opponent_skill, skill][side as usize]);
            let cell = rounds[side as usize].choose_by_skill(skill, xxh32(&[ply], seed)).unwrap();
            rounds.iter_mut().for_each(|round| round.play(cell).unwrap());
        }
        u32::from(rounds[0].status() != Status::Won(Side::X))
            + u32::from(rounds[0].status() == Status::Won(Side::O))
    };
    (0..100).map(game).sum()
}

#[test]
fn the_fallback_model_plays_o_better_than_the_model_of_xs_strategy() {
    let [new, old] = [&FOUR_IN_A_ROW_BOTH, &FOUR_IN_A_ROW_X]
        .map(|table| score_as_o(table, 100, &FOUR_IN_A_ROW_BOTH, 80));
    assert!(new > old + 20, "{new} against {old}");
}

#[test]
fn a_higher_skill_scores_more() {
    for (table, opponent) in [(&FOUR_IN_A_ROW_O, &FOUR_IN_A_ROW_BOTH), (&QUBIC_BOTH, &QUBIC_BOTH)] {
        let scores = [0, 30, 60, 100].map(|skill| score_as_o(table, skill, opponent, 40));
        assert!(scores.is_sorted_by(|lower, higher| lower < higher), "{scores:?}");
    }
}
