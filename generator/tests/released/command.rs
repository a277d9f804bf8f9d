//! The flags, JSON keys and exit codes of every `oxo` command. More keys may stand beside these.

use std::fs::{self, File};
use std::process::Command;

use serde_json::{Value, json};
use tempfile::TempDir;

use crate::{GAME_FILE, released_bytes};

/// A manifest with every key.
const MANIFEST: &str = r#"
[[table]]
name = "one"
game = "../game.toml"
kind = "moves"
scope = "x"

[[table]]
name = "two"
game = "3,3,3"
kind = "values"
compress = true
"#;

/// A folder that holds a game file, a manifest, and three released tables.
struct Project(TempDir);

impl Project {
    fn new() -> Project {
        let project = Project(TempDir::new().unwrap());
        fs::create_dir(project.0.path().join("tables")).unwrap();
        project.write("tables/tables.toml", MANIFEST);
        project.write("game.toml", GAME_FILE);
        project.write("moves.bin", released_bytes("tic-tac-toe-moves"));
        project.write("values.bin", released_bytes("tic-tac-toe-values"));
        project.write("x.bin", released_bytes("mnk-5-5-3-x"));
        project
    }

    fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        fs::write(self.0.path().join(name), contents).unwrap();
    }

    /// Runs `oxo` on this input, checks its exit code, and returns its standard output.
    #[track_caller]
    fn feed(&self, arguments: &str, input: &str, code: i32) -> String {
        self.write("input", input);
        let output = Command::new(env!("CARGO_BIN_EXE_oxo"))
            .args(shlex::split(arguments).unwrap())
            .current_dir(&self.0)
            .stdin(File::open(self.0.path().join("input")).unwrap())
            .output()
            .unwrap();
        let errors = String::from_utf8_lossy(&output.stderr);
        assert_eq!(output.status.code(), Some(code), "oxo {arguments}: {errors}");
        String::from_utf8(output.stdout).unwrap()
    }

    #[track_caller]
    fn run(&self, arguments: &str) -> String {
        self.feed(arguments, "", 0)
    }

    /// Runs `oxo --json`, which must print a line for each object of `expected`.
    #[track_caller]
    fn assert_json(&self, arguments: &str, code: i32, expected: Value) {
        assert_lines(&self.feed(&format!("{arguments} --json"), "", code), expected);
    }
}

#[track_caller]
fn assert_lines(output: &str, expected: Value) {
    let actual: Value = output.lines().map(|line| line.parse::<Value>().unwrap()).collect();
    assert!(fits(&actual, &expected), "expected {expected}\n but got {actual}");
}

/// Stand for any value of their type.
const TEXT: &str = "<text>";
const NUMBER: &str = "<number>";

fn fits(actual: &Value, expected: &Value) -> bool {
    match (actual, expected) {
        (Value::Object(actual), Value::Object(expected)) => expected
            .iter()
            .all(|(key, expected)| actual.get(key).is_some_and(|actual| fits(actual, expected))),
        (Value::Array(actual), Value::Array(expected)) => {
            actual.len() == expected.len() && actual.iter().zip(expected).all(|(a, e)| fits(a, e))
        }
        _ if expected == TEXT => actual.is_string(),
        _ if expected == NUMBER => actual.is_number(),
        _ => actual == expected,
    }
}

#[test]
fn build() {
    let project = Project::new();
    let written = json!({ "file": TEXT, "bytes": NUMBER });
    let fresh = json!({ "file": TEXT, "ok": true });
    project.assert_json("build two --manifest tables/tables.toml", 0, json!([written]));
    project.assert_json("build", 0, json!([written, written]));
    project.assert_json("build --check", 0, json!([fresh, fresh]));
    project.assert_json("verify", 0, json!([fresh, fresh]));
    project.assert_json("verify --manifest tables/tables.toml", 0, json!([fresh, fresh]));
    assert!(project.0.path().join("tables/tables.sums").is_file());

    project.write("tables/one.bin", "stale");
    let stale = json!({ "file": TEXT, "ok": false, "error": TEXT });
    project.assert_json("build --check", 1, json!([stale, fresh]));
}

#[test]
fn compile_and_inspect() {
    let project = Project::new();
    for (arguments, game, kind, scope, compressed) in [
        ("tic-tac-toe --kind moves", "3,3,3", "moves", "any", false),
        ("3,3,3 --kind MOVES --scope X", "3,3,3", "moves", "x", false),
        ("game.toml --kind moves --scope o", "wedge", "moves", "o", false),
        ("tactic-toe --kind values --scope any", "tactic-toe", "values", "any", false),
        ("4,3,3 --kind values --compress", "4,3,3", "values", "any", true),
    ] {
        let compiled = project.run(&format!("compile {arguments} --out t.bin --json"));
        let bytes = fs::metadata(project.0.path().join("t.bin")).unwrap().len();
        assert_lines(&compiled, json!([{ "file": "t.bin", "bytes": bytes }]));
        let about = json!({
            "file": "t.bin", "game": game, "kind": kind, "scope": scope, "guarantee": "perfect",
            "bytes": bytes, "format_version": NUMBER, "compressed": compressed,
        });
        project.assert_json("inspect t.bin", 0, json!([about]));
    }
    let expected = json!([{ "file": "game.toml", "error": TEXT }, { "format_version": 1 }]);
    project.assert_json("inspect game.toml x.bin", 1, expected);
}

#[test]
fn verify() {
    let project = Project::new();
    let passed = |exhaustive| json!({ "file": "moves.bin", "ok": true, "checked": NUMBER, "exhaustive": exhaustive });
    for flag in ["", "--full", "--against values.bin"] {
        project.assert_json(&format!("verify moves.bin {flag}"), 0, json!([passed(true)]));
    }
    project.assert_json("verify moves.bin --no-solver", 0, json!([passed(false)]));
    let unusable = json!({ "file": "game.toml", "ok": false, "checked": 0, "exhaustive": false, "error": TEXT });
    project.assert_json("verify game.toml moves.bin", 1, json!([unusable, passed(true)]));

    // Well-formed, but it answers a1 with c3.
    project.write("wrong.bin", include_bytes!("wrong-move.bin"));
    let wrong = json!({ "file": "wrong.bin", "ok": false, "error": TEXT, "position": "a1" });
    project.assert_json("verify wrong.bin", 1, json!([wrong]));
}

#[test]
fn probe() {
    let project = Project::new();
    let positions = ["a1 b1 a2", "--X/-O-/--X", "b2 b2", "a1 a2 b1 b2 c1"];
    let answers = json!([
        { "position": positions[0], "move": "a3", "outcome": "loss", "plies": 4, "best": ["a3"] },
        { "position": positions[1], "move": "c2", "outcome": "draw", "plies": null, "best": ["c2"] },
        { "position": positions[2], "error": TEXT },
        { "position": positions[3], "move": null, "outcome": "loss", "plies": 0, "best": [] },
    ]);
    for source in ["values.bin", "tic-tac-toe"] {
        let arguments = format!("probe {source} '{}'", positions.join("' '"));
        project.assert_json(&arguments, 1, answers.clone());
        let piped = project.feed(&format!("probe {source} --json"), &positions.join("\n\n"), 1);
        assert_lines(&piped, answers.clone());
    }
    let answer = json!({ "position": "a1 b1 a2", "move": "a3" });
    project.assert_json("probe moves.bin 'a1 b1 a2'", 0, json!([answer]));
    project.assert_json("probe x.bin start", 0, json!([{ "position": "start", "move": TEXT }]));
}

#[test]
fn solve() {
    let project = Project::new();
    let start = json!({ "game": "tactic-toe", "outcome": "win", "plies": 13, "move": TEXT });
    project.assert_json("solve tactic-toe", 0, json!([start]));
    let lost = json!([{ "game": "3,3,3", "outcome": "loss", "plies": 4, "move": "a3" }]);
    for flag in ["", "--threads 1", "--memory 64K", "--memory 16", "--no-symmetry", "--portable"] {
        project.assert_json(&format!("solve 3,3,3 a1 b1 a2 {flag}"), 0, lost.clone());
        project.assert_json(&format!("{flag} solve 3,3,3 XO./X../..."), 0, lost.clone());
    }
}

#[test]
fn census() {
    let project = Project::new();
    let ply =
        json!({ "positions": NUMBER, "unfinished": NUMBER, "wins": NUMBER, "losses": NUMBER });
    let counts = json!({
        "game": "3,3,3", "positions": 5478, "unfinished": 4520, "wins": 2836, "losses": 632,
        "up_to_symmetry": 765, "by_ply": vec![ply; 10],
        "games": { "x": 131_184, "o": 77_904, "draw": 46_080 },
    });
    project.assert_json("census 3,3,3", 0, json!([counts]));
    let counts = json!({ "game": "tactic-toe", "unfinished": 116_074, "up_to_symmetry": NUMBER });
    project.assert_json("census tactic-toe", 0, json!([counts]));
}

#[test]
fn survey() {
    let row = json!({
        "game": "4,4,3", "lines": 24, "squares": 16, "lines_per_square": 1.5, "outcome": "win",
        "plies": 5, "searched": NUMBER, "seconds": NUMBER,
    });
    let drawn = json!({ "game": "3,3,3", "outcome": "draw", "plies": null });
    Project::new().assert_json("survey 4,4,3 3,3,3", 0, json!([row, drawn]));
}

#[test]
fn export() {
    let project = Project::new();
    for (arguments, text) in [
        ("moves.bin --format c", "const size_t oxo_table_moves_len"),
        ("moves.bin --format C --symbol mine", "const uint8_t mine["),
        ("moves.bin --format rust", "pub static TABLE: [u8; 37]"),
        ("moves.bin --format csv", "position,board,to_move,move"),
        ("values.bin --format csv", "position,board,to_move,outcome,plies,best"),
    ] {
        assert!(project.run(&format!("export {arguments}")).contains(text), "{arguments}");
    }
}

#[test]
fn play() {
    let project = Project::new();
    for flags in ["3,3,3 --level easy --as x", "moves.bin --level medium --as o", "x.bin"] {
        let game = || project.feed(&format!("play {flags} --seed 7"), "a1\na2\nundo\nquit\n", 0);
        assert_eq!(game(), game(), "{flags}");
    }
    let game = |moves| project.feed("play 3,3,3 --level perfect --as both --seed 1", moves, 0);
    assert!(game("a1\na2\nb1\nb2\nc1\nhint\nnew\n").contains("[X]"));
    assert!(!game("a1\na2\nb1\nb2\nundo\nc1\n").contains("[X]"));
}

#[test]
fn completions_help_and_version() {
    let project = Project::new();
    for shell in ["bash", "zsh", "fish", "elvish", "powershell"] {
        assert!(project.run(&format!("completions {shell}")).contains("census"), "{shell}");
    }
    assert!(project.run("--help").contains("census"));
    assert!(project.run("--version").contains(env!("CARGO_PKG_VERSION")));
}

#[test]
fn bad_input_exits_with_1_and_wrong_usage_with_2() {
    let project = Project::new();
    for (arguments, code) in [
        ("solve no-such-game", 1),
        ("solve 3,3,3 d4", 1),
        ("inspect missing.bin", 1),
        ("compile 8,8,5 --kind values --out t.bin", 1),
        ("no-such-command", 2),
        ("solve", 2),
        ("compile 3,3,3 --kind moves", 2),
        ("solve 3,3,3 --threads 0", 2),
    ] {
        assert_eq!(project.feed(arguments, "", code), "", "{arguments}");
    }
}
