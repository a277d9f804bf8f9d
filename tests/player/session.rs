//! The session that the terminal and the page share.

use std::convert::Infallible;

use oxo_player::play::Session;
use oxo_player::rules::Move;
use oxo_player::tables::{TACTIC_TOE_VALUES, TIC_TAC_TOE_VALUES};
use oxo_player::{Outcome, Side, Status, Table};

use crate::cells;

fn session<'t>(
    table: &'t Table<'t>,
    moves: &str,
    computer: Option<Side>,
) -> Session<'t, impl Iterator<Item = Move> + Clone + use<>> {
    let moves = cells(table.game(), moves).into_iter().map(|to| Move { from: None, to });
    Session { game: table.game(), moves, computer, draw_called: false }
}

/// The number, side and outcomes of the last mistake.
fn mistake(
    table: &Table<'_>,
    moves: &str,
    draw_called: bool,
) -> Option<(usize, Side, Outcome, Outcome)> {
    let session = Session { draw_called, ..session(table, moves, None) };
    let Ok(found) =
        session.last_mistake(|p| Ok::<_, Infallible>(table.value(p).unwrap().outcome()));
    found.map(|found| (found.number, found.side, found.before, found.after))
}

#[test]
fn undo_goes_back_to_a_persons_turn() {
    let undo = |moves, computer| session(&TIC_TAC_TOE_VALUES, moves, computer).undo();
    assert_eq!([undo("", None), undo("a1 b2", None)], [None, Some(1)]);
    assert_eq!([undo("a1 b2", Some(Side::O)), undo("a1 b2 c3", Some(Side::O))], [Some(0), Some(2)]);
    assert_eq!([undo("a1", Some(Side::X)), undo("a1 b2 c3", Some(Side::X))], [None, Some(1)]);
}

#[test]
fn a_called_draw_ends_the_game_and_is_taken_back_alone() {
    let cycle = "a1 b1 c2 a2 a3 c3 b2 c1 ";
    assert!(!session(&TACTIC_TOE_VALUES, &cycle.repeat(2), None).may_call_draw());
    let open = session(&TACTIC_TOE_VALUES, &cycle.repeat(3), Some(Side::O));
    assert_eq!(
        (open.may_call_draw(), open.status(), open.undo()),
        (true, Status::Turn(Side::X), Some(22))
    );
    let called = Session { draw_called: true, ..open };
    assert_eq!(
        (called.may_call_draw(), called.status(), called.undo()),
        (false, Status::Drawn, Some(24))
    );
}

#[test]
fn the_last_mistake_is_the_last_move_that_changed_the_outcome() {
    use Outcome::{Draw, Loss, Win};
    assert_eq!(mistake(&TIC_TAC_TOE_VALUES, "b2 a1", false), None);
    assert_eq!(
        mistake(&TIC_TAC_TOE_VALUES, "a1 a2 b1 b2 c1", false),
        Some((2, Side::O, Draw, Loss))
    );
    assert_eq!(mistake(&TIC_TAC_TOE_VALUES, "a1 a2 a3", false), Some((3, Side::X, Win, Draw)));
    assert_eq!(mistake(&TACTIC_TOE_VALUES, "b2 b1", false), Some((2, Side::O, Draw, Loss)));
    assert_eq!(mistake(&TACTIC_TOE_VALUES, "b2", true), Some((1, Side::X, Win, Draw)));
    // X still wins here, so it is the call that costs the win.
    assert_eq!(mistake(&TACTIC_TOE_VALUES, "b2 b1", true), Some((3, Side::X, Win, Draw)));
}
