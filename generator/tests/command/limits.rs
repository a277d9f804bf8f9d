//! Searches that stop short.

use serde_json::{Value, json};

use crate::Folder;

const AVOID: &str =
    "line = 4\ngoal = 'avoid'\nboard = '......./......./......./......./......./.......'";
const CYCLES: &str = "line = 3\nmarks = 3\nboard = '...../...../...../.....'";

#[test]
fn every_kind_of_search_stops_and_claims_nothing() {
    let folder = Folder::new();
    folder.write("avoid.toml", AVOID);
    folder.write("cycles.toml", CYCLES);
    for game in ["8,8,5", "four-in-a-row", "avoid.toml", "cycles.toml"] {
        for command in ["solve", "probe"] {
            let answer =
                &folder.succeed(&format!("{command} {game} start --time 0 --json")).json()[0];
            assert_eq!(
                [&answer["proved"], &answer["outcome"], &answer["at_most"]],
                [&json!(false), &Value::Null, &json!("win")]
            );
            assert_eq!(answer["at_least"], if game == "8,8,5" { "draw" } else { "loss" });
            assert!(answer["move"].is_string() && answer["best"].is_null(), "{answer}");
        }
        assert!(folder.succeed(&format!("solve {game} --time 0")).out.contains("out of time"));
    }
}

#[test]
fn with_time_enough_the_answers_are_those_without_a_limit() {
    let folder = Folder::new();
    for (game, position) in [
        ("4,4,3", "a1"),
        ("4,4,4", "start"),
        ("misere", "a1"),
        ("terni-lapilli", "b2 a1 c1 a3 a2 c2"),
        ("four-in-a-row", "2416615552"),
    ] {
        let ask = |command, flags| {
            folder
                .succeed(&format!("{command} {game} '{position}' --json {flags}"))
                .json()
                .remove(0)
        };
        let (exact, timed, bare) =
            (ask("probe", ""), ask("probe", "--time 9999"), ask("probe", "--outcome-only"));
        assert_eq!(timed["proved"], true);
        ["outcome", "plies", "best", "values"]
            .iter()
            .for_each(|key| assert_eq!(timed[key], exact[key], "{game}"));
        assert_eq!([&bare["outcome"], &bare["plies"]], [&exact["outcome"], &Value::Null]);
        for (name, value) in exact["values"].as_object().unwrap() {
            assert_eq!(bare["values"][name], json!({"outcome": value["outcome"], "plies": null}));
        }
        let (timed, bare) = (ask("solve", "--time 9999"), ask("solve", "--outcome-only"));
        assert!(exact["best"].as_array().unwrap().contains(&timed["move"]), "{game}");
        assert_eq!([&timed["plies"], &bare["plies"]], [&exact["plies"], &Value::Null]);
        assert_eq!(
            exact["values"][bare["move"].as_str().unwrap()]["outcome"],
            bare["outcome"],
            "{game}"
        );
        assert_eq!(bare["outcome"], exact["outcome"]);
    }
}

/// Published by Uiterwijk, by Hsu and others, and by Patashnik.
#[test]
#[ignore = "slow: .ci/run runs it"]
fn the_large_boards_have_their_published_results() {
    let results =
        Folder::new().succeed("survey 8,4,4 7,7,5 9,4,4 qubic --outcome-only --json").json();
    assert_eq!(
        Vec::from_iter(results.iter().map(|row| &row["outcome"])),
        ["draw", "draw", "win", "win"]
    );
}

#[test]
fn a_time_that_is_no_number_of_seconds_is_wrong_usage() {
    for time in ["-1", "soon", "nan", "1e99"] {
        let run = Folder::new().run(&format!("solve 3,3,3 --time {time}"));
        assert!(run.code == 2 && run.err.contains("a number of seconds"), "{time}: {}", run.err);
    }
}

#[test]
#[ignore = "slow: .ci/run runs it"]
fn an_unproven_move_says_so_and_repeats_on_any_threads() {
    let play = |threads| {
        Folder::new()
            .feed(&format!("play 8,8,5 --as o --seed 1 --json --threads {threads}"), "a6\n")
            .json()
    };
    let game = play(1);
    assert_eq!(game[1]["proved"], false);
    assert_eq!(game, play(3));
}

#[test]
fn the_chart_leaves_unknown_what_its_budget_does_not_prove() {
    let rows = Folder::new().succeed("chart --nodes 20000 --json").json();
    let row = |line, height| {
        rows.iter().find(|row| row["line"] == line && row["rows"] == height).unwrap()
    };
    assert_eq!([&row(3, 3)["draws"], &row(3, 3)["wins"][0]], [&json!([3]), &json!(4)]);
    // Each row of these has a pairing.
    for (line, height) in [(3, 1), (3, 2), (4, 1), (4, 2), (4, 3)] {
        assert_eq!(row(line, height)["draws"], json!(Vec::from_iter(line..=64 / height)));
    }
    assert_eq!(row(5, 8)["unknown"], json!([8]));
}

#[test]
fn odds_and_puzzles_stop_and_claim_nothing() {
    let folder = Folder::new();
    folder.write("avoid.toml", AVOID);
    folder.write("cycles.toml", CYCLES);
    for (game, plies) in
        [("8,8,5", 41), ("four-in-a-row", 41), ("avoid.toml", 40), ("cycles.toml", 5)]
    {
        for job in [
            format!("odds {game}"),
            format!("puzzles {game} --plies {plies}"),
            format!("sheet {game} --kind puzzles --plies {plies} --out p.svg"),
        ] {
            let run = folder.run(&format!("{job} --time 0.02 --json"));
            run.assert_refused(&["ran out of time after 0.02 s", "--time 30"]);
            assert_eq!(run.out, "");
        }
    }
    for command in ["odds", "puzzles"] {
        assert!(folder.succeed(&format!("{command} --help")).out.contains("[default: 30]"));
    }
}

#[test]
#[ignore = "slow: .ci/run runs it"]
fn holes_count_toward_no_limit_on_a_job() {
    let folder = Folder::new();
    for keys in ["line = 4\ngoal = 'avoid'", "line = 4\ngravity = true"] {
        let [plain, holed] = ["..../..../..../....", "######/######/#....#/#....#/#....#/#....#"];
        folder.write("plain.toml", format!("name = 'g'\n{keys}\nboard = '{plain}'"));
        folder.write("holed.toml", format!("name = 'g'\n{keys}\nboard = '{holed}'"));
        let counts = |file| folder.succeed(&format!("census {file}.toml --json")).json().remove(0);
        let (plain, holed) = (counts("plain"), counts("holed"));
        assert_eq!([&plain["by_ply"], &plain["games"]], [&holed["by_ply"], &holed["games"]]);
    }
    let board = "....##/#....#/#....#/#....#/######/######";
    folder.write("g.toml", format!("line = 4\ngoal = 'avoid'\nboard = '{board}'"));
    folder.succeed("compile g.toml --kind moves --scope x --out t.bin");
    folder.succeed("verify t.bin --no-solver");
}
