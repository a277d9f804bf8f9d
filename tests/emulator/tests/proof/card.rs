//! The `card` image, through its pads and LEDs alone.

use oxo_emulator::{Image, Look, NameCard};
use oxo_generator::{Options, Rules, Solver};
use oxo_player::{Cell, Game, Level, Position, Side, Status};

// The menu's pads, counted from 0.
const TWO_PLAYERS: usize = 0;
const AGAINST_COMPUTER: usize = 3;
const SWAP_SIDES: usize = 6;
const SKILL: usize = 7;
const GAMES: [(usize, &str); 2] = [(1, "tic-tac-toe"), (4, "tactic-toe")];
const LEVELS: [(usize, Level); 3] = [(2, Level::Easy), (5, Level::Medium), (8, Level::Perfect)];

const EMPTY: [Look; 9] = [Look::Dark; 9];
const CALIBRATION_MS: u64 = 400;

fn plug_in() -> NameCard {
    let mut card = NameCard::new(&Image::built("card"));
    card.wait(CALIBRATION_MS);
    card
}

fn two_player_game() -> NameCard {
    let mut card = plug_in();
    card.tap(TWO_PLAYERS);
    assert_eq!(card.board(), EMPTY);
    card
}

fn only_x_on(pad: usize) -> [Look; 9] {
    std::array::from_fn(|other| if other == pad { Look::Mark(Side::X) } else { Look::Dark })
}

fn expected_board(game: &Game, position: &Position) -> [Look; 9] {
    std::array::from_fn(|pad| {
        let cell = Cell(pad as u8);
        let Some(side) = position.owner(cell) else { return Look::Dark };
        let over = game.legal_moves(position).is_empty();
        if game.winning_cells(position).contains(cell) {
            Look::Winning(side)
        } else if over || game.next_to_vanish(position, side) == Some(cell) {
            Look::Faint(side)
        } else {
            Look::Mark(side)
        }
    })
}

/// Taps random pads against the computer to the end of a game, checking every picture.
fn play_computer(card: &mut NameCard, solver: &Solver, level: Level, person: Side, seed: u64) {
    let mut random = fastrand::Rng::with_seed(seed);
    let (game, mut position) = (solver.rules().game(), Position::START);
    card.tap(AGAINST_COMPUTER);
    while let Status::Turn(side) = game.status(&position) {
        assert_eq!(card.board(), expected_board(game, &position));
        let mut legal = game.legal_moves(&position);
        let cell = if side == person {
            let cell = legal.pick(random.u32(..)).unwrap();
            card.tap(cell.0.into());
            cell
        } else {
            card.wait(400);
            let board = card.board();
            let cell = legal.find(|cell| board[usize::from(cell.0)] != Look::Dark).unwrap();
            let allowed = level.choices(game, &position).unwrap_or(solver.best_moves(&position));
            assert!(allowed.contains(cell), "{level:?} plays {cell:?} in {position:?}");
            cell
        };
        position = game.play(&position, cell).unwrap();
    }
    assert_eq!(card.board(), expected_board(game, &position));
}

#[test]
fn every_game_level_and_side_is_played_without_unplugging() {
    let mut card = plug_in();
    let mut seeds = 0..;
    for (game_pad, game) in GAMES {
        let solver = Solver::new(&Rules::load(game).unwrap(), &Options::default()).unwrap();
        card.tap(game_pad);
        for (level_pad, level) in LEVELS {
            card.tap(level_pad);
            for person in [Side::X, Side::O].repeat(2) {
                assert_eq!(card.board()[SWAP_SIDES], Look::Mark(person));
                let menu = card.lights();
                play_computer(&mut card, &solver, level, person, seeds.next().unwrap());
                card.tap(4);
                assert_eq!(card.lights(), menu);
                card.tap(SWAP_SIDES);
            }
        }
    }
}

#[test]
fn the_skill_pad_lights_an_led_for_each_tap_and_all_five_play_perfectly() {
    let solver = Solver::new(&Rules::load("tactic-toe").unwrap(), &Options::default()).unwrap();
    let mut card = plug_in();
    card.tap(LEVELS[0].0);
    for lit in [1, 2, 3, 4, 5, 0, 1, 2, 3, 4, 5] {
        card.tap(SKILL);
        assert_eq!(card.lights()[SKILL].iter().filter(|led| led.brightness() > 0).count(), lit);
    }
    for seed in 0..4 {
        play_computer(&mut card, &solver, Level::Perfect, Side::X, seed);
        card.tap(4);
    }
}

#[test]
fn two_players_see_the_oldest_marks_fade_and_the_winning_line() {
    use Look::{Dark, Faint, Mark, Winning};
    use Side::{O, X};
    let mut card = two_player_game();
    [0, 3, 1, 4, 8, 2].into_iter().for_each(|pad| card.tap(pad));
    let board = [Faint(X), Mark(X), Mark(O), Faint(O), Mark(O), Dark, Dark, Dark, Mark(X)];
    assert_eq!(card.board(), board);
    [5, 6].into_iter().for_each(|pad| card.tap(pad));
    let line = Winning(O);
    assert_eq!(card.board(), [Dark, Faint(X), line, Dark, line, Faint(X), line, Dark, Faint(X)]);
}

#[test]
fn a_full_board_is_a_faint_draw_within_the_current_budget() {
    let mut card = plug_in();
    [GAMES[0].0, TWO_PLAYERS, 0, 1, 2, 4, 7, 6, 3, 5, 8].into_iter().for_each(|pad| card.tap(pad));
    assert!(card.board().iter().all(|look| matches!(look, Look::Faint(_))));
}

#[test]
fn noise_and_spikes_press_nothing_and_the_leds_stay_quiet() {
    let mut card = two_player_game();
    let updates = card.led_updates();
    for pad in 0..9 {
        card.pads().spikes[pad] = 2;
        card.wait(500);
    }
    assert_eq!((card.board(), card.led_updates()), (EMPTY, updates));
}

#[test]
fn a_long_press_is_one_move_and_on_a_mark_it_leaves_the_game() {
    let menu = plug_in().lights();
    let mut card = two_player_game();
    card.press(&[4], 4_000);
    assert_eq!(card.board(), only_x_on(4));
    card.press(&[4], 1_000);
    assert_eq!(card.board(), only_x_on(4));
    card.press(&[4], 4_000);
    assert_eq!(card.lights(), menu);
}

#[test]
fn two_pads_at_once_do_nothing() {
    let mut card = two_player_game();
    for first in 0..9 {
        for second in 0..first {
            card.press(&[first, second], 200);
        }
    }
    assert_eq!(card.board(), EMPTY);
    card.tap(7);
    assert_eq!(card.board(), only_x_on(7));
}

#[test]
fn drift_of_more_than_a_finger_is_followed() {
    for per_step in [0.999, 1.001] {
        let mut card = two_player_game();
        for _ in 0..200 {
            card.pads().rest[2] *= per_step;
            card.wait(300);
        }
        assert_eq!(card.board(), EMPTY);
        card.tap(2);
        assert_eq!(card.board(), only_x_on(2));
    }
}

#[test]
fn a_finger_on_a_pad_at_power_up_does_no_harm() {
    let mut card = NameCard::new(&Image::built("card"));
    card.press(&[TWO_PLAYERS], 1_000);
    card.wait(600);
    assert_eq!(card.lights(), plug_in().lights());
    card.tap(TWO_PLAYERS);
    assert_eq!(card.board(), EMPTY);
}

#[test]
fn a_pad_that_never_finishes_leaves_the_others_working() {
    let mut card = two_player_game();
    card.pads().rest[0] = 1e6;
    card.press(&[3], 400);
    assert_eq!(card.board(), only_x_on(3));
}
