//! The images of Four in a Row and Qubic, against the host's player.

use std::sync::LazyLock;

use oxo_emulator::referee::{Player, Verdict};
use oxo_emulator::{Image, Terminal};
use oxo_player::{Round, Side, Skill, Status, Table, tables};

use crate::verdicts::Run;

pub static RUNS: LazyLock<[Run; 2]> = LazyLock::new(|| {
    [
        ("four-in-a-row-both", "four-in-a-row", &tables::FOUR_IN_A_ROW_BOTH, 1_000),
        ("qubic-both", "qubic", &tables::QUBIC_BOTH, 50),
    ]
    .map(|(name, image, table, games)| Run {
        table: name,
        program: image,
        verdict: play(image, table, games),
    })
});

/// So many games as X, and a fiftieth of that as O, on two threads.
fn play(image: &str, table: &Table, games: u64) -> Verdict {
    let half = |first: u64| {
        let (mut terminal, mut verdict) =
            (Terminal::boot(&Image::built(image)), Verdict::default());
        for seed in (first..games).step_by(2) {
            assert_eq!(
                play_game(&mut terminal, table, Side::X, seed, &mut verdict),
                Status::Won(Side::X)
            );
        }
        for seed in (first..games / 50).step_by(2) {
            play_game(&mut terminal, table, Side::O, seed, &mut verdict);
        }
        verdict
    };
    let (odd, even) = std::thread::scope(|scope| {
        let odd = scope.spawn(|| half(1));
        let even = half(0);
        (odd.join().unwrap(), even)
    });
    Verdict {
        positions: odd.positions + even.positions,
        mistakes: Vec::new(),
        worst_cost: odd.worst_cost.worst(even.worst_cost),
        worst_stack: odd.worst_stack.max(even.worst_stack),
    }
}

/// The chip must reply as the host's player does, to an opponent of any skill.
fn play_game(
    terminal: &mut Terminal,
    table: &Table,
    chip: Side,
    seed: u64,
    verdict: &mut Verdict,
) -> Status {
    let mut random = fastrand::Rng::with_seed(seed);
    let (game, mut round) = (table.game(), Round::new(table));
    // At 100, it would always play the same game.
    let skill = Skill(random.u8(..90));
    assert_eq!(terminal.ask("new"), "ok");
    while let Status::Turn(turn) = round.status() {
        let (mut line, mut expected) = ("go".to_owned(), "ok".to_owned());
        if turn != chip {
            let cell = round.choose_by_skill(skill, random.u32(..)).unwrap();
            round.play(cell).unwrap();
            line = game.cell_name(cell).to_string();
        }
        if let Ok(cell) = round.choose_by_skill(Skill(100), 0) {
            assert_eq!(round.is_proved(), chip == Side::X);
            round.play(cell).unwrap();
            expected = game.cell_name(cell).to_string();
            verdict.positions += 1;
        }
        assert_eq!(terminal.ask(&line), expected + Terminal::ending(game, round.position()));
        verdict.worst_cost = verdict.worst_cost.worst(terminal.reply_cost());
    }
    verdict.worst_stack = verdict.worst_stack.max(terminal.machine().stack_used());
    round.status()
}

#[test]
fn they_make_the_hosts_moves_in_time_and_win_every_game_as_x() {
    for (Run { program, verdict, .. }, budget) in RUNS.iter().zip([100.0, 1_000.0]) {
        assert!(verdict.positions > 300, "{program}");
        assert!(verdict.worst_cost.milliseconds_at_48_mhz() < budget, "{program}: {verdict:?}");
    }
}

#[test]
#[ignore = "takes six minutes"]
fn four_in_a_row_does_so_in_ten_thousand_games() {
    let verdict = play("four-in-a-row", &tables::FOUR_IN_A_ROW_BOTH, 10_000);
    assert!(verdict.worst_cost.milliseconds_at_48_mhz() < 100.0, "{verdict:?}");
}

#[test]
fn a_move_is_a_number_a_letter_or_a_cell() {
    let mut terminal = Terminal::boot(&Image::built("four-in-a-row"));
    let replies = ["3", "c", "C", "c6"].map(|line| {
        assert_eq!(terminal.ask("new"), "ok");
        terminal.ask(line)
    });
    assert!(replies.iter().all(|reply| *reply == replies[0] && reply != "error"), "{replies:?}");

    assert_eq!(terminal.ask("new"), "ok");
    (0..6).for_each(|_| assert_eq!(terminal.ask("+1"), "ok"));
    for line in ["1", "a", "0", "8", "h", "b1", "44", "+", "++4", "4444"] {
        assert_eq!(terminal.ask(line), "error", "{line}");
    }
}
