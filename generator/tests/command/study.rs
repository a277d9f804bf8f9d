//! Best lines, rows of CSV, `review`, `report`, `puzzles` and `sample`.

use std::collections::HashSet;

use serde_json::{Value, json};

use crate::Folder;

fn words(list: &Value) -> String {
    Vec::from_iter(list.as_array().unwrap().iter().map(|word| word.as_str().unwrap())).join(" ")
}

#[test]
fn a_best_line_is_as_long_as_the_value_says_and_has_only_best_moves() {
    let folder = Folder::with_table("tactic-toe-moves");
    for (command, game, plies) in [
        ("probe t.bin start", "tactic-toe", 13),
        ("solve tactic-toe", "tactic-toe", 13),
        ("probe terni-lapilli start", "terni-lapilli", 9),
        ("solve 4,3,3 --time 100", "4,3,3", 7),
        ("solve misere", "misere", 9),
    ] {
        let answer = &folder.succeed(&format!("{command} --line --json")).json()[0];
        assert_eq!(answer["line"][0], answer["move"]);
        let review = folder.succeed(&format!("review {game} '{}' --json", words(&answer["line"])));
        let (totals, result) = (&review.json()[0]["totals"], &review.json()[0]["result"]);
        assert_eq!(
            [&totals["x"]["best"], &totals["o"]["best"]],
            [plies - plies / 2, plies / 2],
            "{command}"
        );
        assert!(result.is_string());
    }
}

#[test]
fn a_line_stops_at_a_repetition_and_before_an_unproved_move() {
    let folder = Folder::new();
    let line = words(&folder.succeed("solve tactic-toe b2 a1 --line --json").json()[0]["line"]);
    let moves = Vec::from_iter(["b2", "a1"].into_iter().chain(line.split(' ')));
    let games = Vec::from_iter((2..=moves.len()).map(|plies| moves[..plies].join(" ")));
    let answers = folder.feed("probe tactic-toe --json", games.join("\n")).json();
    let states: HashSet<_> = answers.iter().map(|answer| answer["state"].to_string()).collect();
    assert_eq!(states.len(), games.len() - 1);
    assert!(answers.iter().all(|answer| answer["outcome"] == "draw"));
    assert_eq!(folder.succeed("solve 8,8,5 --time 0 --line --json").json()[0]["line"], json!([]));
}

#[test]
fn a_row_of_csv_tells_its_state_and_every_move() {
    let folder = Folder::with_table("tactic-toe-values");
    let exported = folder.succeed("export t.bin --format csv").out;
    let column =
        |at| Vec::from_iter(exported.lines().skip(1).map(|row| row.split(',').nth(at).unwrap()));
    assert_eq!(HashSet::<&str>::from_iter(column(6)).len(), column(6).len());
    assert!(folder.feed("probe tactic-toe --csv", column(0).join("\n")).out == exported);

    let run = folder.run("probe 3,3,3 --csv --line '--X/OO-/XX-' =1+1");
    run.assert_refused(&["=1+1"]);
    assert_eq!(
        run.out,
        "position,board,to_move,outcome,plies,best,state,values,line\n\
         ..X/OO./XX. o,..X/OO./XX.,O,win,1,c2,..X/OO./XX. o,a1:L2 b1:L2 c2:W1 c3:W3,c2\n"
    );
    assert_eq!(folder.run("probe 3,3,3 start --csv --json").code, 2);
}

#[test]
fn a_review_finds_the_move_that_threw_the_game_away() {
    let folder = Folder::with_table("tic-tac-toe-moves");
    let run = folder
        .feed("review t.bin --json", "1. B2 B1 2. A1 C3 3. C1 A3\r\n\r\nX../.../...\nb2 b2\n");
    let [game, board, illegal] = &run.json()[..] else { panic!("{}", run.out) };
    let mistakes =
        Vec::from_iter(game["moves"].as_array().unwrap().iter().map(|m| m["mistake"] == true));
    assert_eq!(mistakes, [false, true, false, false, true, false]);
    let second = json!({
        "move": "b1",
        "before": { "outcome": "draw", "plies": null },
        "after": { "outcome": "loss", "plies": 6 },
        "best": ["a1", "c1", "a3", "c3"],
        "mistake": true,
    });
    assert_eq!((&game["moves"][1], &game["result"]), (&second, &Value::Null));
    assert_eq!(game["totals"]["o"], json!({ "moves": 3, "best": 2, "mistakes": 1 }));
    assert!(board["error"].as_str().unwrap().ends_with("give the moves"));
    assert_eq!((run.code, &illegal["error"]), (1, &json!("move 2, b2, is occupied")));

    let text = folder.succeed("review 3,3,3 'b2 b1' 'b2 a1'").out;
    assert!(text.contains("2. O b1        D to L6   a mistake; best: a1 c1 a3 c3"), "{text}");
    assert!(text.ends_with(
        "All 2 games\nX: moves 2, best 2, mistakes 0\nO: moves 2, best 1, mistakes 1\n"
    ));
    let hurried = &folder.succeed("review 8,8,5 d4 --time 0 --json").json()[0]["moves"][0];
    assert_eq!([&hurried["mistake"], &hurried["best"]], [&Value::Null; 2]);
}

#[test]
fn the_report_on_tic_tac_toe_has_its_known_figures() {
    let report = &Folder::new().succeed("report tic-tac-toe --json --time 1000").json()[0];
    assert_eq!([&report["outcome"], &report["swap"]], ["draw", "draw"]);
    assert_eq!(report["openings"].as_object().unwrap().len(), 9);
    // 737 and 363 of 1,260.
    assert_eq!(
        report["random"],
        json!({ "x": 0.584920635, "o": 0.288095238, "draw": 0.126984127, "exact": true })
    );
    // The centre has four safe replies, an edge four and a corner one.
    assert_eq!(report["sound_play"][1], json!({ "positions": 3, "moves": 24, "keeping": 9 }));
    assert_eq!(report["left_out"], json!([]));
}

#[test]
fn a_report_without_time_says_what_it_left_out() {
    let folder = Folder::new();
    let report = &folder.succeed("report 8,8,5 --time 0 --json").json()[0];
    assert_eq!([&report["outcome"], &report["swap"]], [&Value::Null; 2]);
    assert_eq!(
        report["left_out"],
        json!(["outcome", "openings", "swap", "longest_win", "sound_play"])
    );
    assert!(folder.succeed("report 8,8,5 --time 0").out.contains("Left out: the result; "));
}

#[test]
fn samples_and_puzzles_repeat_on_any_threads() {
    let folder = Folder::new();
    folder.succeed("compile 4,4,4 --kind values --compress --out t.bin");
    for command in
        ["sample t.bin --count 3000", "sample tactic-toe --ply 9", "puzzles t.bin --plies 3"]
    {
        let run = |flags| folder.succeed(&format!("{command} --json {flags}")).out;
        assert!(
            run("--threads 1") == run("--threads 3") && run("") != run("--seed 1"),
            "{command}"
        );
    }
    let drawn = folder.succeed("sample t.bin --count 200 --ply 8 --json");
    let positions =
        Vec::from_iter(drawn.json().iter().map(|row| row["position"].as_str().unwrap().to_owned()));
    assert!(positions.iter().all(|board| board.matches(['X', 'O']).count() == 8));
    assert_eq!(folder.feed("probe 4,4,4 --json", positions.join("\n")).out, drawn.out);
}

#[test]
fn what_can_not_be_found_is_refused_with_its_cause() {
    let folder = Folder::with_table("mnk-5-5-3-x");
    for (command, cause) in [
        ("puzzles 3,3,3 --plies 4", "an odd number of plies"),
        ("puzzles misere --plies 3", "an even number of plies"),
        ("puzzles 3,3,3 --plies 9", "no position of 3,3,3 was found"),
        ("puzzles four-in-a-row --plies 99", "no position of four-in-a-row was found"),
        ("sample 3,3,3 --ply 9", "no unfinished position of 3,3,3 was found at ply 9"),
        ("sample 3,3,3 --count 99999999999", "the limit is 10000000"),
        ("sample tactic-toe --ply 999", "the limit is 200"),
        ("sample t.bin --ply 1", "plays only X"),
    ] {
        folder.run(command).assert_refused(&[cause]);
    }
}

#[test]
fn puzzles_that_differ_by_a_shift_across_the_edges_count_as_one() {
    let folder = Folder::new();
    folder.write("torus.toml", "line = 3\nwrap = true\nboard = '.../.../...'");
    let found = folder.succeed("puzzles torus.toml --plies 3 --count 1000 --json").json();
    let images = found.iter().flat_map(|puzzle| {
        let board = puzzle["state"].as_str().unwrap().replace('/', "").into_bytes();
        let shifted =
            |by: usize| (0..9).map(|at| board[(at + by) % 3 + (at / 3 + by / 3) % 3 * 3]).collect();
        HashSet::<Vec<u8>>::from_iter((0..9).map(shifted))
    });
    let images = Vec::from_iter(images);
    assert!(found.len() > 1 && HashSet::<&Vec<u8>>::from_iter(&images).len() == images.len());
}
