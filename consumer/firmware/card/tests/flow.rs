//! The state machine: gestures in, pictures out.

use std::collections::HashSet;

use oxo_card::config::{MENU, SKILL_COLOUR, THINKING_TICKS, WIN_COLOUR};
use oxo_card::{Card, Choice, Gesture, Picture, Shape, Tile};
use oxo_player::{Cell, Level, Round, Side, Skill, tables};

fn tap(card: &mut Card, pad: usize) {
    card.tick(Some(Gesture::Tap(Cell(pad as u8))), 0);
}

fn pad_of(choice: Choice) -> usize {
    MENU.iter().position(|&other| other == choice).unwrap()
}

fn after(choices: &[Choice], moves: &[usize]) -> Card {
    let mut card = Card::default();
    choices.iter().for_each(|&choice| tap(&mut card, pad_of(choice)));
    moves.iter().for_each(|&pad| tap(&mut card, pad));
    card
}

fn let_think(card: &mut Card, random: u32) {
    (0..THINKING_TICKS).for_each(|_| card.tick(None, random));
}

fn pads_with(picture: Picture, shape: Shape) -> Vec<usize> {
    (0..9).filter(|&pad| picture[pad] == Tile::new(shape, picture[pad].colour())).collect()
}

fn winner(picture: Picture) -> Option<Shape> {
    [Shape::Cross, Shape::Ring]
        .into_iter()
        .find(|&shape| picture.contains(&Tile::new(shape, WIN_COLOUR)))
}

#[test]
fn the_menu_shows_the_chosen_game_and_level() {
    for game in [Choice::TicTacToe, Choice::TacticToe] {
        for level in [Level::Easy, Level::Medium, Level::Perfect].map(Choice::Level) {
            let picture = after(&[game, Choice::SwapSides, Choice::Skill, level], &[]).picture();
            let chosen: HashSet<_> = pads_with(picture, Shape::Cross).into_iter().collect();
            assert_eq!(chosen, [pad_of(game), pad_of(level)].into());
            assert_eq!(picture[pad_of(Choice::SwapSides)], Tile::mark(Side::O));
        }
    }
}

#[test]
fn each_tap_on_the_skill_pad_shows_and_plays_the_next_skill() {
    let start = Round::new(&tables::TACTIC_TOE_MOVES);
    let mut menu = after(&[Choice::SwapSides], &[]);
    for skill in [20, 40, 60, 80, 100, 0, 20] {
        tap(&mut menu, pad_of(Choice::Skill));
        let picture = menu.picture();
        assert_eq!(picture[pad_of(Choice::Skill)], Tile::gauge(skill / 20, SKILL_COLOUR));
        assert!(pads_with(picture, Shape::Dot).contains(&pad_of(Choice::Level(Level::Perfect))));
        for random in (0..=u32::MAX).step_by(0x0061_0000) {
            let mut card = menu.clone();
            tap(&mut card, pad_of(Choice::AgainstComputer));
            let_think(&mut card, random);
            let Cell(opening) = start.choose_by_skill(Skill(skill), random).unwrap();
            assert_eq!(pads_with(card.picture(), Shape::Cross), [usize::from(opening)]);
        }
    }
}

#[test]
fn a_tap_on_a_mark_changes_nothing() {
    let picture = |moves| after(&[Choice::TwoPlayers], moves).picture();
    assert_eq!(picture(&[4, 4, 0]), picture(&[4, 0]));
}

#[test]
fn taps_are_ignored_while_the_computer_thinks() {
    let mut card = after(&[Choice::AgainstComputer], &[4, 0, 1]);
    assert_eq!(pads_with(card.picture(), Shape::Blank).len(), 8);
    let_think(&mut card, 0);
    assert_eq!(pads_with(card.picture(), Shape::Cross), [4]);
    assert_eq!(pads_with(card.picture(), Shape::Ring).len(), 1);
}

#[test]
fn only_a_hold_that_made_no_move_leaves_the_game() {
    let held = |moves| {
        let mut card = after(&[Choice::TwoPlayers], moves);
        card.tick(Some(Gesture::Hold), 0);
        card.picture() == Card::default().picture()
    };
    assert!(held(&[4, 4]));
    assert!(!held(&[]) && !held(&[4]) && !held(&[4, 4, 0]) && !held(&[0, 3, 1, 4, 2]));
}

#[test]
fn the_end_of_a_game_stays_until_a_tap_and_the_settings_are_kept() {
    let mut card = after(&[Choice::TicTacToe, Choice::TwoPlayers], &[0, 3, 1, 4, 2]);
    let_think(&mut card, 0);
    assert_eq!(winner(card.picture()), Some(Shape::Cross));
    tap(&mut card, 8);
    assert_eq!(card.picture(), after(&[Choice::TicTacToe], &[]).picture());
}

#[test]
fn the_lower_levels_open_anywhere_and_the_perfect_one_on_an_edge() {
    let openings = |level| -> HashSet<usize> {
        let choices = [Choice::SwapSides, Choice::Level(level), Choice::AgainstComputer];
        let opening = |random: u32| {
            let mut card = after(&choices, &[]);
            let_think(&mut card, random << 24);
            pads_with(card.picture(), Shape::Cross)[0]
        };
        (0..256).map(opening).collect()
    };
    assert_eq!((openings(Level::Easy).len(), openings(Level::Medium).len()), (9, 9));
    assert!(openings(Level::Perfect).is_subset(&[1, 3, 5, 7].into()));
}

#[test]
fn no_taps_at_all_beat_the_computer_when_it_starts_tactic_toe() {
    let mut unfinished = vec![after(&[Choice::SwapSides, Choice::AgainstComputer], &[])];
    // X wins in 13 plies, which is 7 moves of its own.
    for _ in 0..7 {
        for mut card in std::mem::take(&mut unfinished) {
            let_think(&mut card, 0);
            assert_ne!(winner(card.picture()), Some(Shape::Ring));
            if winner(card.picture()).is_none() {
                for pad in pads_with(card.picture(), Shape::Blank) {
                    unfinished.push(card.clone());
                    tap(unfinished.last_mut().unwrap(), pad);
                }
            }
        }
    }
    assert!(unfinished.is_empty());
}
