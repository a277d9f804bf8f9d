//! The three levels, over every line of play.

use std::collections::HashSet;

use oxo_player::tables::{
    MISERE_MOVES, MNK_5_5_3_X, TACTIC_TOE_MOVES, TERNI_LAPILLI_MOVES, TIC_TAC_TOE_MOVES,
    TIC_TAC_TOE_VALUES,
};
use oxo_player::{Cells, Game, Level, Position, Round, Side, Skill, Status, Table};

use crate::{after, cells, every_position};

/// Every move that a level can choose, over random numbers spread across the whole range.
fn choices(round: &Round<'_>, level: Level) -> Cells {
    (0..32).map(|step| round.choose(level, step << 27).unwrap()).collect()
}

/// Collects every way that a game can stand when the computer plays this side.
fn play_out(round: Round<'_>, level: Level, side: Side, found: &mut HashSet<Status>) {
    found.insert(round.status());
    let moves = match round.status() {
        Status::Turn(turn) if turn == side => choices(&round, level),
        _ => round.game().legal_moves(round.position()),
    };
    for cell in moves {
        let mut next = round;
        next.play(cell).unwrap();
        play_out(next, level, side, found);
    }
}

fn can_lose(table: &Table<'_>, level: Level, side: Side) -> bool {
    let mut found = HashSet::new();
    play_out(Round::new(table), level, side, &mut found);
    assert!(found.contains(&Status::Won(side)) && found.contains(&Status::Drawn));
    found.contains(&Status::Won(side.other()))
}

fn winning_moves(game: &Game<'_>, position: &Position) -> Cells {
    let wins =
        |&cell: &_| matches!(game.status(&game.play(position, cell).unwrap()), Status::Won(_));
    game.legal_moves(position).filter(wins).collect()
}

#[test]
fn perfect_never_loses_tic_tac_toe() {
    for side in [Side::X, Side::O] {
        assert!(!can_lose(&TIC_TAC_TOE_MOVES, Level::Perfect, side));
        assert!(!can_lose(&TIC_TAC_TOE_VALUES, Level::Perfect, side));
    }
}

#[test]
fn perfect_varies_its_opening_among_the_best_moves_that_it_knows() {
    assert_eq!(choices(&Round::new(&TIC_TAC_TOE_VALUES), Level::Perfect).len(), 9);
    assert_eq!(choices(&Round::new(&TIC_TAC_TOE_MOVES), Level::Perfect).len(), 4);
}

#[test]
fn easy_takes_a_win_and_else_plays_anywhere() {
    for game in [TIC_TAC_TOE_MOVES.game(), TACTIC_TOE_MOVES.game()] {
        for position in every_position(game) {
            let wins = winning_moves(game, &position);
            let expected = if wins.is_empty() { game.legal_moves(&position) } else { wins };
            assert_eq!(Level::Easy.choices(game, &position), Some(expected));
        }
    }
}

#[test]
fn medium_takes_a_win_and_else_always_blocks() {
    for game in [TIC_TAC_TOE_MOVES.game(), TACTIC_TOE_MOVES.game()] {
        for position in every_position(game) {
            let (wins, legal) = (winning_moves(game, &position), game.legal_moves(&position));
            // A threat is a cell that is empty now, on which the opponent wins after some move.
            let replies =
                legal.map(|cell| winning_moves(game, &game.play(&position, cell).unwrap()));
            let threats = Cells(legal.0 & replies.fold(0, |all, wins| all | wins.0));
            let expected = [wins, threats].into_iter().find(|cells| !cells.is_empty());
            assert_eq!(Level::Medium.choices(game, &position), Some(expected.unwrap_or(legal)));
        }
    }
}

#[test]
fn where_a_line_loses_no_level_makes_one_unless_it_must() {
    let game = MISERE_MOVES.game();
    for position in every_position(game) {
        let (legal, losing) = (game.legal_moves(&position), winning_moves(game, &position));
        let safe = if legal == losing { legal } else { Cells(legal.0 & !losing.0) };
        assert_eq!(Level::Easy.choices(game, &position), Some(safe));
        let medium = Level::Medium.choices(game, &position).unwrap();
        assert!(medium.0 & !safe.0 == 0 && medium.is_empty() == safe.is_empty());
    }
    // O would lose on c2, so Medium leaves it that cell.
    let position = *after(&MISERE_MOVES, "a1 a2 c3 b2").position();
    assert!(Level::Medium.choices(game, &position).unwrap().eq(cells(game, "b1 c1 a3 b3")));
}

#[test]
fn a_mark_that_moves_is_lifted_to_win_or_to_block() {
    let choices = |moves, level| choices(&after(&TERNI_LAPILLI_MOVES, moves), level);
    let game = TERNI_LAPILLI_MOVES.game();
    assert!(choices("a1 a2 b1 a3 c2 c3", Level::Easy).eq(cells(game, "c2")));
    assert!(choices("a1 a2 b1 a3 c2 c3 c2", Level::Easy).eq(cells(game, "c1")));
    // O threatens to slide c2 to c1, which only X's b2 can reach.
    assert!(choices("b2 a1 a2 b1 c3 c2", Level::Medium).eq(cells(game, "b2")));
    assert!(choices("b2 a1 a2 b1 c3 c2 b2", Level::Medium).eq(cells(game, "c1")));
}

#[test]
fn medium_can_be_forked() {
    // It blocks every single threat, so only a fork can beat it.
    assert!(can_lose(&TIC_TAC_TOE_MOVES, Level::Medium, Side::X));
    assert!(can_lose(&TIC_TAC_TOE_MOVES, Level::Medium, Side::O));
}

#[test]
fn a_skill_overlooks_a_trap_before_a_threat_and_that_before_a_win() {
    let misses = |moves, right: &str, skill| {
        let round = after(&TIC_TAC_TOE_MOVES, moves);
        let chosen = (0..=u32::from(u16::MAX))
            .map(|bits| round.choose_by_skill(Skill(skill), bits << 16).unwrap());
        let right = cells(round.game(), right);
        chosen.filter(|cell| !right.contains(cell)).count()
    };
    let all = |skill| {
        [("a1", "b2"), ("a1 b2 b1", "c1"), ("a1 a2 b1 c3", "c1")]
            .map(|(moves, right)| misses(moves, right, skill))
    };
    assert!(matches!(all(10), [trap, threat, win] if trap > threat && threat > win && win > 0));
    assert!(matches!(all(99), [(1..), 0, 0]));
    assert_eq!([all(100), all(255)], [[0; 3]; 2]);
}

#[test]
fn a_skill_plays_on_where_a_one_sided_table_has_no_answer() {
    let round = after(&MNK_5_5_3_X, "a1 e5 a2");
    assert!(round.best_move().is_err());
    assert_eq!(round.choose_by_skill(Skill(100), 0), Ok(cells(round.game(), "a3")[0]));
}
