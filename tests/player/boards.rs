//! Boards that a round sees without their moves, and what it then guarantees.

use oxo_player::tables::*;
use oxo_player::{
    Cells, ImpossibleBoard, LookupError, Position, Round, Side, Skill, Status, Value,
};

use crate::{after, cells, every_position};

fn set(round: &mut Round<'_>, position: &Position) -> Result<(), ImpossibleBoard> {
    round.set(position.cells(Side::X), position.cells(Side::O), position.turn())
}

#[test]
fn a_table_for_any_position_is_proved_on_any_board() {
    let mut round = Round::new(&TIC_TAC_TOE_MOVES);
    for position in every_position(round.game()).iter().rev() {
        set(&mut round, position).unwrap();
        assert_eq!(
            (round.position(), round.best_move()),
            (position, TIC_TAC_TOE_MOVES.best_move(position))
        );
        assert_eq!(round.is_proved(), matches!(round.status(), Status::Turn(_)));
    }
}

/// A camera shows the board after the person's move, and a robot plays the table's.
#[test]
fn ages_and_guarantees_carry_on_from_board_to_board() {
    for (table, side) in [
        (&TACTIC_TOE_MOVES, Side::X),
        (&TERNI_LAPILLI_MOVES, Side::X),
        (&FOUR_IN_A_ROW_BOTH, Side::X),
        (&FOUR_IN_A_ROW_O, Side::O),
        (&MNK_5_5_4_O, Side::O),
    ] {
        let mut seen = Round::new(table);
        for seed in 0..50u32 {
            let mut real = Round::new(table);
            for ply in 0u32.. {
                let Status::Turn(turn) = real.status() else { break };
                let random = xxhash_rust::const_xxh32::xxh32(&ply.to_le_bytes(), seed);
                if turn == side && real.position().lifted().is_none() {
                    set(&mut seen, real.position()).unwrap();
                    assert!(seen.position() == real.position() && seen.is_proved());
                }
                let skill = Skill(if turn == side { 100 } else { 30 });
                real.play(real.choose_by_skill(skill, random).unwrap()).unwrap();
            }
        }
    }
}

#[test]
fn a_board_out_of_the_blue_gets_a_guess() {
    let mut real = Round::new(&FOUR_IN_A_ROW_BOTH);
    (0..6).for_each(|_| real.play(real.best_move().unwrap()).unwrap());
    let mut seen = Round::new(&FOUR_IN_A_ROW_BOTH);
    set(&mut seen, real.position()).unwrap();
    assert_eq!((real.is_proved(), seen.is_proved()), (true, false));
    assert_eq!(seen.best_move(), Err(LookupError::SetUp));
    assert!(seen.choose_by_skill(Skill(100), 0).is_ok());
}

#[test]
fn an_impossible_board_changes_nothing() {
    for (table, x, o, turn, cause) in [
        (&FOUR_IN_A_ROW_BOTH, "d5", "", Side::O, ImpossibleBoard::Floating),
        (&TIC_TAC_TOE_MOVES, "a1", "a1", Side::X, ImpossibleBoard::Misplaced),
        (&TIC_TAC_TOE_MOVES, "a1", "", Side::X, ImpossibleBoard::WrongTurn(Side::X)),
        (&TIC_TAC_TOE_MOVES, "a1 b1 c1", "a2 b2 c2", Side::X, ImpossibleBoard::BothWon),
        (&TACTIC_TOE_MOVES, "a1 b1", "a2 c3", Side::X, ImpossibleBoard::AgesUnknown),
    ] {
        let mut round = Round::new(table);
        let [x, o] = [x, o].map(|names| Cells::from_iter(cells(table.game(), names)));
        assert_eq!((round.set(x, o, turn), round.position()), (Err(cause), &Position::START));
    }
}

#[test]
fn a_persons_side_is_not_played() {
    let mut round = Round::against(&FOUR_IN_A_ROW_BOTH, Side::X);
    assert_eq!((round.best_move(), round.is_proved()), (Err(LookupError::OtherSide), false));
    round.play(cells(round.game(), "d6")[0]).unwrap();
    assert!(round.best_move().is_ok() && !round.is_proved());
}

#[test]
fn each_move_has_its_value() {
    let round = after(&TIC_TAC_TOE_VALUES, "a1 a2 b1 b2");
    let values = [Value::Win(1), Value::Draw, Value::Loss(2), Value::Loss(2), Value::Loss(2)];
    assert!(
        round
            .move_values()
            .unwrap()
            .eq(cells(round.game(), "c1 c2 a3 b3 c3").into_iter().zip(values))
    );
    assert!(Round::new(&TIC_TAC_TOE_MOVES).move_values().is_err());
}
