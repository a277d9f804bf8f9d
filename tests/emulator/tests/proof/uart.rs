//! `minimal` and `all-games`, used as a person at a terminal would.

use oxo_emulator::{Image, Terminal};
use oxo_player::{Cell, Position, Round, Scope, Side, Status, Table, tables};

use crate::verdicts::{all_games_playing, move_tables};

fn both_images() -> [Terminal; 2] {
    ["minimal", "all-games"].map(|name| Terminal::boot(&Image::built(name)))
}

/// Plays the cells that `choose` gives until the turn passes, and returns the move's name.
fn take_turn(round: &mut Round, mut choose: impl FnMut(&Round) -> Option<Cell>) -> String {
    let (side, mut names) = (round.position().turn(), Vec::new());
    while round.position().turn() == side {
        let cell = choose(round).unwrap();
        round.play(cell).unwrap();
        names.push(round.game().cell_name(cell).to_string());
    }
    names.join("-")
}

/// Plays one game of random moves against the chip, which must reply as the host's player does.
fn play_game(terminal: &mut Terminal, table: &Table, chip: Side, seed: u64) -> Status {
    let mut random = fastrand::Rng::with_seed(seed);
    let (game, mut round) = (table.game(), Round::new(table));
    assert_eq!(terminal.ask("new"), "ok");
    while let Status::Turn(turn) = round.status() {
        let mut line = "go".to_owned();
        if turn != chip {
            line = take_turn(&mut round, |round| {
                game.legal_moves(round.position()).pick(random.u32(..))
            });
        }
        let expected = match round.status() {
            Status::Turn(_) => take_turn(&mut round, |round| round.best_move().ok()),
            _ => "ok".to_owned(),
        };
        assert_eq!(terminal.ask(&line), expected + Terminal::ending(game, round.position()));
    }
    assert_eq!(terminal.ask("go"), "error");
    round.status()
}

#[test]
fn minimal_plays_whole_games_and_wins_all_that_it_starts() {
    let mut terminal = Terminal::boot(&Image::built("minimal"));
    for seed in 0..50 {
        let table = &tables::TACTIC_TOE_MOVES;
        assert_eq!(play_game(&mut terminal, table, Side::X, seed), Status::Won(Side::X));
        play_game(&mut terminal, table, Side::O, seed);
    }
}

#[test]
fn all_games_plays_whole_games_on_every_table_that_it_lists() {
    let mut terminal = Terminal::boot(&Image::built("all-games"));
    let names: Vec<_> = move_tables().map(|(name, _)| name).collect();
    assert_eq!(terminal.ask("list"), format!("ok {}", names.join(" ")));
    for (name, table) in move_tables() {
        assert_eq!(terminal.ask(name), "ok");
        for side in [Side::X, Side::O].into_iter().filter(|&side| table.scope().covers(side)) {
            for seed in 0..5 {
                play_game(&mut terminal, table, side, seed);
            }
        }
    }
}

#[test]
fn bad_lines_get_an_error_and_change_nothing() {
    let words = ["b2", "+b2", "d1", "a4", "a0", "+", "++a3", "+go", "goo", "2b", "a3 ", "a3a3a3"];
    let mut lines: Vec<Vec<u8>> = words.map(Vec::from).to_vec();
    lines.extend([b"tactic-toe-values".to_vec(), [&[b'x'; 1024][..], b"a3"].concat()]);
    for stray in (0..=255).filter(|byte| !b"\r\n+".contains(byte)) {
        lines.extend([vec![stray], vec![stray, b'a', b'3'], vec![b'a', b'3', stray]]);
    }
    for (mut disturbed, mut undisturbed) in both_images().into_iter().zip(both_images()) {
        assert_eq!(disturbed.ask("b2"), undisturbed.ask("b2"));
        for line in &lines {
            assert_eq!(disturbed.send(&[line, &b"\n"[..]].concat()), "error\r\n", "{line:?}");
        }
        for _ in 0..20 {
            assert_eq!(disturbed.ask("go"), undisturbed.ask("go"));
        }
    }
}

#[test]
fn a_person_can_win_and_then_no_move_is_taken() {
    for mut terminal in both_images() {
        for line in ["+a1", "+a2", "+b1", "+b2"] {
            assert_eq!(terminal.ask(line), "ok");
        }
        assert_eq!(terminal.ask("c1"), "ok X wins");
        assert_eq!(terminal.ask("c2"), "error");
    }
}

#[test]
fn a_mark_moves_in_one_line_or_two_and_a_bad_move_lifts_nothing() {
    let mut terminal = all_games_playing("terni-lapilli-moves");
    assert_eq!(terminal.ask("a1-b2"), "error");
    for line in ["+a1", "+a2", "+b1", "+a3", "+c2", "+c3"] {
        assert_eq!(terminal.ask(line), "ok");
    }
    for (line, reply) in
        [("c2-b3", "error"), ("+b1-b2", "ok"), ("+c3-b3", "ok"), ("c2", "ok"), ("+c3", "ok X wins")]
    {
        assert_eq!(terminal.ask(line), reply, "{line}");
    }
}

#[test]
fn any_line_ending_and_either_case_will_do() {
    for mut terminal in both_images() {
        let expected = terminal.send(b"b2\n");
        for line in ["b2\r", "b2\r\n", "\r\n\nB2\n"] {
            assert_eq!(terminal.send(b"new\r\n"), "ok\r\n");
            assert_eq!(terminal.send(line.as_bytes()), expected, "{line:?}");
        }
    }
}

#[test]
fn typing_over_a_reply_does_not_stop_the_receiver() {
    for mut terminal in both_images() {
        terminal.send(&b"nonsense\n".repeat(20));
        terminal.send(b"\n");
        assert_eq!(terminal.ask("new"), "ok");
    }
}

#[test]
fn a_table_for_one_side_refuses_the_other_side_and_stray_games() {
    let table = &tables::MNK_5_5_4_X;
    assert_eq!(table.scope(), Scope::Only(Side::X));
    let advised = Round::new(table).best_move().unwrap();
    let name = |cell| table.game().cell_name(cell).to_string();
    let mut terminal = all_games_playing("mnk-5-5-4-x");
    assert_eq!(terminal.ask(&name(advised)), "error");
    assert_eq!(Terminal::move_in(&terminal.ask("go"), table.game(), &Position::START), advised);

    let other = table.game().cells().find(|&cell| cell != advised).unwrap();
    assert_eq!(terminal.ask("new"), "ok");
    assert_eq!(terminal.ask(&format!("+{}", name(other))), "ok");
    assert_eq!(terminal.ask(&name(advised)), "error");
}
