//! `oxo play`, through a pipe.

use crate::{Folder, Run};

fn play(arguments: &str, typed: &str) -> String {
    let run = Folder::new().feed(&format!("play {arguments}"), typed.replace(' ', "\n"));
    assert_eq!((run.code, run.err.as_str()), (0, ""));
    run.out
}

fn assert_in_order(text: &str, parts: &[&str]) {
    parts.iter().fold(text, |rest, part| {
        rest.split_once(part).unwrap_or_else(|| panic!("{part} in {rest}")).1
    });
}

#[test]
fn two_people_keep_a_tally_and_learn_the_losing_move() {
    let out = play("tic-tac-toe --as both", "a1 a2 b1 b2 c1 hint undo c3 c2 new a1 a2 b1 b2 c1");
    assert_in_order(
        &out,
        &[
            "[X]   [X]   [X]",
            "X wins: a1 b1 c1.\nTally: X 1, O 0, drawn 0.",
            "Move 2, O's a2, threw it away: a draw became a loss in 6. Better: b2.",
            "O wins: a2 b2 c2.\nTally: X 0, O 1, drawn 0.",
            "Tally: X 1, O 1, drawn 0.",
        ],
    );
}

#[test]
fn a_mistyped_move_is_explained_and_asked_again() {
    let out = play("3,3,3 --as both", "B2 b2 d9 5 undo undo quit a1");
    assert_in_order(
        &out,
        &[
            "b2 is occupied",
            "d9 is off this 3x3 board",
            "\"5\" is not a cell",
            "no move to take back",
            "Goodbye",
        ],
    );
}

#[test]
fn tactic_toe_shows_ages_the_score_and_a_repetition() {
    let cycle = "a1 b1 c2 a2 a3 c3 b2 c1 ";
    let out = play("tactic-toe --as both", &format!("hint draw {}draw", cycle.repeat(3)));
    assert_in_order(
        &out,
        &[
            "W13",
            "Score: +5.",
            "third time",
            "(x3)  (o3)",
            "three times",
            "It is a draw.\nTally: X 0, O 0, drawn 1.",
        ],
    );
}

#[test]
fn a_seed_repeats_a_game_and_perfect_varies_its_opening() {
    let openings = |seed| play(&format!("3,3,3 --as o --seed {seed}"), &"new ".repeat(40));
    assert_eq!(openings(1), openings(1));
    assert_ne!(openings(1).replace("seed 1", ""), openings(2).replace("seed 2", ""));
    assert!(
        ["a1", "b1", "b2", "c3"].iter().all(|cell| openings(1).contains(&format!("plays {cell}")))
    );
}

#[test]
fn perfect_is_offered_only_for_the_side_that_a_table_covers() {
    let folder = Folder::with_table("mnk-6-5-4-x");
    folder.run("play t.bin --as x").assert_refused(&["plays only X perfectly", "--as o"]);
    folder.succeed("play t.bin --as x --level medium");
    let run = folder.feed("play t.bin", "hint\na1\nundo\nb1\na5\nf5\nf1\na1\n");
    assert_in_order(&run.out, &["you are O", "holds only moves", "X wins"]);
}

#[test]
fn colour_respects_no_color() {
    let coloured = |variables: &[(&str, &str)]| {
        let folder = Folder::new();
        let mut command = folder.command("play 3,3,3");
        command.env_remove("NO_COLOR").envs(variables.iter().copied());
        Run::of(command, b"b2\n").out.contains('\x1b')
    };
    assert!(coloured(&[("CLICOLOR_FORCE", "1")]));
    assert!(!coloured(&[("CLICOLOR_FORCE", "1"), ("NO_COLOR", "1")]));
    assert!(!coloured(&[]));
}

#[test]
fn undo_after_a_called_draw_takes_back_only_the_call() {
    let cycles = "a1 b1 c2 a2 a3 c3 b2 c1 ".repeat(3);
    let out = play("tactic-toe --as both", &format!("{cycles}draw undo draw"));
    assert_in_order(
        &out,
        &["It is a draw.", "three times", "It is a draw.\nTally: X 0, O 0, drawn 1."],
    );
}

#[test]
fn json_gives_an_object_for_each_line_typed() {
    let said = Folder::new().feed("play 3,3,3 --json --seed 1", "a1\na1\nhint\nhelp\n").json();
    assert_eq!((said.len(), &said[0]["computer"]), (6, &"o".into()));
    assert_eq!(
        [&said[2]["reply"], &said[2]["board"], &said[2]["turn"]],
        ["b2", "X../.O./...", "x"]
    );
    assert_eq!(said[3]["error"], "Not played: a1 is occupied.");
    assert_eq!(said[4]["values"]["b1"]["outcome"], "draw");
}

#[test]
fn a_level_may_be_a_skill_even_against_a_table_for_the_other_side() {
    assert!(play("3,3,3 --level 100", "a1").contains("(skill 100, seed"));
    let folder = Folder::with_table("mnk-5-5-3-x");
    assert!(folder.feed("play t.bin --as x --level 60", "a1\n").out.contains("The computer plays"));
    assert_eq!(folder.run("play t.bin --level 101").code, 2);
}

#[test]
fn odds_are_exact_for_a_small_game_and_seeded_for_a_one_sided_table() {
    let folder = Folder::with_table("mnk-5-5-3-x");
    let exact = folder.succeed("odds tic-tac-toe --x 100 --o 100 --json").json();
    assert_eq!(exact, [serde_json::json!({"x": 0.0, "o": 0.0, "draw": 1.0, "exact": true})]);
    let seeded = folder.succeed("odds t.bin --x 100 --o 50 --json").json();
    assert_eq!(
        seeded,
        [serde_json::json!({"x": 1.0, "o": 0.0, "draw": 0.0, "exact": false, "games": 2000})]
    );
}

#[test]
fn a_table_with_a_model_also_plays_the_other_side_and_says_that_it_guesses() {
    let folder = Folder::with_table("four-in-a-row-x");
    let moves = "1\n2\n1\n2\n7\n7\n1\n2\n7\n6\n";
    let [second, first] =
        ["", "--as x"].map(|side| folder.feed(&format!("play t.bin {side}"), moves).out);
    assert!(second.contains("always wins") && second.contains("X wins"), "{second}");
    assert!(first.contains("it guesses") && first.contains("O wins"), "{first}");
}

#[test]
fn a_huge_game_is_played_from_the_shipped_tables() {
    // These moves beat X's table when it has to guess for O.
    let moves = String::from_iter("1411444225333".chars().flat_map(|column| [column, '\n']));
    let game = Folder::new().feed("play four-in-a-row --json", moves).json();
    assert!(game.iter().all(|line| line["proved"].is_null() && line["result"] != "x"));
    assert!(game.iter().any(|line| line["result"] == "o"));
}

#[test]
fn a_guess_is_not_called_proved_and_a_finished_game_takes_no_column() {
    let folder = Folder::with_table("four-in-a-row-x");
    let guessed = folder.feed("play t.bin --as x --json", "4\n").json();
    assert_eq!(guessed.last().unwrap()["proved"], false);
    let finished = folder.feed("play t.bin --as both", "1\n2\n1\n2\n1\n2\n1\n3\n").out;
    assert!(finished.contains("Not played: the game is over."), "{finished}");
}
