//! What the commands print.

use std::io::{BufRead, BufReader, Write};

use oxo_generator::player::Scope;
use oxo_generator::{Rules, pack::sabotage, parse_position};
use serde_json::json;

use crate::Folder;

#[test]
fn solve_census_and_survey_have_their_keys() {
    let folder = Folder::new();
    assert_eq!(
        folder.succeed("solve tic-tac-toe a1 b1 a2 --json --memory 64K --threads 1").json(),
        [json!({"game": "3,3,3", "outcome": "loss", "plies": 4, "move": "a3"})]
    );
    let census = &folder.succeed("census 3,3,3 --json").json()[0];
    assert_eq!([&census["positions"], &census["up_to_symmetry"]], [5478, 765]);
    assert_eq!(
        census["by_ply"][2],
        json!({"positions": 72, "unfinished": 72, "wins": 48, "losses": 0})
    );
    assert_eq!(census["games"], json!({"x": 131_184, "o": 77_904, "draw": 46_080}));

    let survey = folder.succeed("survey --json").json();
    let last = &survey[8];
    assert_eq!(
        (survey.len(), &last["game"], &last["outcome"]),
        (9, &json!("6,5,4"), &json!("win"))
    );
    assert_eq!([&last["lines"], &last["squares"], &last["plies"]], [39, 30, 11]);
}

#[test]
fn inspect_and_verify_have_their_keys() {
    let folder = Folder::with_table("tactic-toe-moves");
    assert_eq!(
        folder.succeed("inspect t.bin --json").json(),
        [json!({
            "file": "t.bin", "game": "tactic-toe", "kind": "moves", "scope": "any", "guarantee": "perfect",
            "sides": { "x": "perfect", "o": "perfect" },
            "bytes": folder.read("t.bin").len(), "format_version": 2, "compressed": false,
        })]
    );
    assert_eq!(
        folder.succeed("verify t.bin --json").json(),
        [json!({"file": "t.bin", "ok": true, "checked": 116_074, "exhaustive": true})]
    );
}

#[test]
fn verify_shows_a_wrong_move() {
    let (folder, rules) = (Folder::new(), Rules::load("3,3,3").unwrap());
    let (position, cell) =
        (parse_position(&rules, "a1").unwrap(), rules.game().parse_cell(b"c3").unwrap());
    folder.write("wrong.bin", sabotage::moves_table(&rules, Scope::Any, &position, cell).unwrap());
    let run = folder.run("verify wrong.bin --json");
    run.assert_refused(&["wrong.bin", "\"a1\"", "plays c3", "right moves are b2"]);
    assert_eq!(run.json()[0]["ok"], false);
}

#[test]
fn probe_answers_every_line_and_reports_the_bad_ones() {
    let folder = Folder::with_table("tic-tac-toe-values");
    let input = format!("\u{feff}A1\r\n\r\nd4\rXXX/OO./...\n{}\nXOX/XOO/OXX", "a".repeat(70_000));
    for source in ["t.bin", "tic-tac-toe"] {
        let run = folder.feed(&format!("probe {source} --json"), &input);
        let mut answers = run.json();
        assert_eq!((run.code, answers.len()), (1, 5));
        let values =
            [0, 2].map(|at| answers[at].as_object_mut().unwrap().remove("values").unwrap());
        let states = [0, 2].map(|at| answers[at].as_object_mut().unwrap().remove("state").unwrap());
        assert_eq!(states, ["X../.../... o", "XXX/OO./... o"]);
        assert_eq!(values[0]["b2"], json!({"outcome": "draw", "plies": null}));
        assert_eq!(values[0]["b1"], json!({"outcome": "loss", "plies": 6}));
        assert_eq!(values.map(|moves| moves.as_object().unwrap().len()), [8, 0]);
        assert_eq!(
            answers[0],
            json!({"position": "A1", "move": "b2", "outcome": "draw", "plies": null, "best": ["b2"]})
        );
        assert_eq!(answers[1], json!({"position": "d4", "error": "d4 is off this 3x3 board"}));
        assert_eq!(
            answers[2],
            json!({"position": "XXX/OO./...", "move": null, "outcome": "loss", "plies": 0, "best": []})
        );
        assert!(answers[3]["error"].as_str().unwrap().contains("longer than 65536 bytes"));
        assert_eq!([&answers[4]["move"], &answers[4]["outcome"]], [&json!(null), &json!("draw")]);
    }
}

#[test]
fn a_board_may_start_with_a_dash() {
    let answers = Folder::new().succeed("probe 3,3,3 ---/-x-/--- --X|-O-|--- --json").json();
    assert_eq!([&answers[0]["position"], &answers[0]["move"]], ["---/-x-/---", "a1"]);
    assert_eq!(answers[1]["outcome"], "draw");
    Folder::new().succeed("probe 3,3,3 --numbers -1,1,0 '-1 0 0 0 1 0 0 0 0' --b/-X-/---");
}

#[test]
fn probe_draws_each_moves_value() {
    let expected = "    a     b     c\n1   X     L6    L6\n2   L6    D     L6\n3   L6    L6    L6\na1: O to move, draw; play b2\n\n";
    assert_eq!(Folder::new().succeed("probe 3,3,3 a1").out, expected);
}

#[test]
fn probe_says_where_a_game_left_a_one_sided_table() {
    let folder = Folder::with_table("mnk-5-5-3-x");
    let answers =
        folder.run("probe t.bin start 'a1 e5' c3 X...O/...../...../...../..... --json").json();
    let empty = "...../...../...../...../..... x";
    assert_eq!(answers[0], json!({"position": "start", "move": "c3", "state": empty}));
    assert_eq!(
        answers[1]["error"],
        "the game left the table at move 1: X played a1, and the table plays c3"
    );
    assert_eq!(answers[2]["error"], "O is to move, and this table plays only X");
    assert!(answers[3]["error"].as_str().unwrap().ends_with("give the moves"));
}

#[test]
fn probe_answers_a_program_that_waits() {
    let folder = Folder::with_table("tic-tac-toe-moves");
    let mut child = folder.command("probe t.bin --json").spawn().unwrap();
    let (mut stdin, stdout) = (child.stdin.take().unwrap(), child.stdout.take().unwrap());
    let mut answers = BufReader::new(stdout).lines();
    stdin.write_all(b"9\n").unwrap();
    assert!(answers.next().unwrap().unwrap().contains("bare numbers"));
    for line in ["a1\n", "a3\r\n\r\n", "c1\r"] {
        stdin.write_all(line.as_bytes()).unwrap();
        assert!(answers.next().unwrap().unwrap().contains("\"move\":\"b2\""));
    }
    drop(stdin);
    assert_eq!(child.wait().unwrap().code(), Some(1));
}

#[test]
fn a_closed_pipe_ends_a_command_quietly() {
    let folder = Folder::with_table("tactic-toe-values");
    for arguments in
        ["export t.bin --format csv", "survey", "probe t.bin start", "completions bash"]
    {
        assert_eq!(folder.run_unread(arguments), (Some(0), String::new()), "{arguments}");
    }
}

#[test]
fn a_closed_pipe_changes_no_verdict() {
    let folder = Folder::with_table("tic-tac-toe-moves");
    folder.write("bad.bin", "OXO");
    for arguments in ["verify t.bin bad.bin", "inspect t.bin bad.bin --json", "probe t.bin a1 z9"] {
        assert_eq!(folder.run_unread(arguments).0, Some(1), "{arguments}");
    }
}

#[test]
fn verify_says_what_it_skipped() {
    let folder = Folder::with_table("mnk-5-4-4-x");
    let report = &folder.succeed("verify t.bin --json").json()[0];
    assert!(report["dead_ends"].as_u64().unwrap() > 0);
    assert!(folder.succeed("verify t.bin").out.contains("skipped; `--full` plays them out"));
    assert_eq!(folder.succeed("verify t.bin --full --json").json()[0].get("dead_ends"), None);
}

#[test]
fn a_game_that_may_have_been_meant_otherwise_says_how_it_was_read() {
    let folder = Folder::new();
    assert!(folder.succeed("solve 3x3x3").err.contains("flat board of 3x3 with 3 in a row"));
    assert_eq!(folder.succeed("solve 3,3,3").err, "");
    for (board, remark) in [
        ("\n..\n..\n\n..\n..\n", "g.toml, line 2: the blank lines in `board` are skipped"),
        ("\n...\n ...\n  ...\n", "it is a square grid"),
        ("\n\n  ..\n\n  ..\n\n  ..\n", ""),
        ("..\n           ..\n           ..", ""),
    ] {
        folder.write("g.toml", format!("line = 2\nboard = \'\'\'{board}\'\'\'"));
        let told = folder.succeed("census g.toml").err;
        assert!(told.contains(remark) && told.is_empty() == remark.is_empty(), "{board:?}: {told}");
    }
}

#[test]
fn a_games_name_can_not_steer_the_terminal() {
    let folder = Folder::new();
    folder.write(
        "g.toml",
        r#"name = "a\nb\u202Ec\u009B"
line = 2
marks = 2
board = '../..'"#,
    );
    folder.succeed("compile g.toml --kind moves --out t.bin");
    for arguments in [
        "solve g.toml",
        "inspect t.bin",
        "play t.bin",
        "compile g.toml --kind values --compress --out u.bin",
    ] {
        let run = folder.run(arguments);
        assert!((run.out + &run.err).contains("a\u{fffd}b\u{fffd}c\u{fffd}"), "{arguments}");
    }
    let run = folder.succeed("inspect t.bin --json");
    assert!(run.out.is_ascii() && run.json()[0]["game"] == "a\nb\u{202e}c\u{9b}");
}

#[test]
fn numbers_and_drawings_are_read_with_their_flags_which_a_refusal_names() {
    let folder = Folder::new();
    for (position, flag) in [
        ("'4 1'", "--numbers 0"),
        ("'(2,2) (1,2)'", "--numbers 1"),
        ("0,-1,0,0,1,0,0,0,0", "--numbers=1,-1,0"),
    ] {
        for command in ["solve", "probe"] {
            folder.run(&format!("{command} 3,3,3 {position}")).assert_refused(&["--numbers"]);
            assert_eq!(
                folder.succeed(&format!("{command} 3,3,3 {position} {flag} --json")).json()[0]["plies"],
                5
            );
        }
    }
    let drawings = ".O.\n.X.\n...\n\nX..\n...\n...\n";
    assert!(folder.feed("probe 3,3,3", drawings).err.contains("--boards"));
    let answers = folder.feed("probe 3,3,3 --boards --json", drawings).json();
    assert_eq!([&answers[0]["outcome"], &answers[1]["outcome"]], ["win", "draw"]);
}

#[test]
fn solve_reads_a_file_of_columns_and_reports_the_bad_lines() {
    let run = Folder::new().feed("solve four-in-a-row - --json", "4455\r\n\n448\n445566\n");
    let answers = run.json();
    assert_eq!((run.code, answers.len()), (1, 3));
    assert_eq!([&answers[0]["position"], &answers[0]["outcome"]], ["4455", "win"]);
    assert_eq!([&answers[0]["plies"], &answers[2]["plies"]], [3, 1]);
    assert!(answers[1]["error"].as_str().unwrap().contains("8 is no column"));
}

#[test]
fn answers_name_and_number_cells_as_the_flags_do() {
    let folder = Folder::new();
    let answer = |arguments: &str| folder.succeed(&format!("{arguments} --json")).json().remove(0);
    let probed = answer("probe 3,3,3 --layout columns-up --numbers 1 '1 2 4 5' --line");
    assert_eq!([&probed["move"], &probed["number"]], [&json!("c1"), &json!(7)]);
    assert_eq!([&probed["best"], &probed["line"]], [&json!(["c1"]); 2]);
    assert_eq!(probed["values"]["c1"]["plies"], 1);
    assert_eq!(probed["state"], ".../OO./XX. x");
    let solved = answer("solve four-in-a-row --layout rows-up --numbers 0 010101");
    assert_eq!(json!([solved["move"], solved["column"], solved["number"]]), json!(["a4", 1, 0]));
    assert_eq!(answer("solve terni-lapilli --numbers 0 0 3 1 6 5 8")["number"], "5-2");
    assert_eq!(answer("review 3,3,3 --layout rows-up a1")["moves"][0]["move"], "a1");
    let drawn = folder.succeed("solve 3,3,3 --layout rows-up a1").out;
    assert!(drawn.contains("3   .     .     .\n2   .     .     .\n1   X"), "{drawn}");
}

#[test]
fn a_sample_reads_back_from_its_csv_and_its_json() {
    let folder = Folder::new();
    for game in ["tactic-toe", "terni-lapilli", "4,3,3"] {
        let sample = format!("sample {game} --count 40");
        let (csv, json) = (
            folder.succeed(&format!("{sample} --csv")),
            folder.succeed(&format!("{sample} --json")),
        );
        let states = |run: &crate::Run| {
            Vec::from_iter(run.json().iter().map(|answer| answer["state"].clone()))
        };
        for (field, file) in [("position", &csv), ("state", &csv), ("1", &csv), ("state", &json)] {
            let again = folder.feed(&format!("probe {game} --field {field} --json"), &file.out);
            assert_eq!((again.code, states(&again)), (0, states(&json)), "{game}, {field}");
        }
    }
}
