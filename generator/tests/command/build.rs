//! `oxo build`.

use crate::Folder;

const MANIFEST: &str = r#"
[[table]]
name = "small"
game = "3,3,3"
kind = "moves"
scope = "o"

[[table]]
name = "own"
game = "own.toml"
kind = "values"
compress = true
"#;

fn project() -> Folder {
    let folder = Folder::new();
    std::fs::create_dir(folder.path("tables")).unwrap();
    folder.write("tables/tables.toml", MANIFEST);
    folder.write("tables/own.toml", "line = 3\nboard = '#.../..../...#'");
    folder
}

#[test]
fn check_names_a_stale_table_and_a_command_that_mends_it() {
    let folder = project();
    folder.succeed("build");
    folder.succeed("build --check");
    assert_eq!(folder.succeed("verify --json").json().len(), 2);
    let sums = folder.read("tables/tables.sums");

    folder.write("tables/own.toml", "line = 3\nboard = '..../..../...#'");
    folder.run("verify").assert_refused(&["tables/own.bin is not the table of own"]);
    let run = folder.run("build --check");
    run.assert_refused(&["tables/own.bin differs"]);
    assert_eq!(folder.read("tables/tables.sums"), sums);
    folder.succeed(run.err.split('`').nth(1).unwrap().strip_prefix("oxo ").unwrap());
    folder.succeed("build --check");

    folder.write("tables/tables.sums", sums);
    folder.run("build --check").assert_refused(&["tables/own.bin", "tables.sums"]);
}

#[test]
fn names_choose_tables() {
    let folder = project();
    folder.succeed("build small");
    assert!(folder.path("tables/small.bin").exists() && !folder.path("tables/own.bin").exists());
    folder.run("build large").assert_refused(&["no table large", "small, own"]);
}

#[test]
fn a_mistake_in_the_manifest_is_given_its_line() {
    let folder = project();
    for (from, to, cause) in [
        ("scope", "scoop", "line 6: unknown field `scoop`"),
        ("3,3,3", "3,3,9", "line 4: 3,3,9: a line of 9 can't fit"),
        ("\"own\"", "\"small\"", "line 9: two tables are named small"),
        ("\"own\"", "\"../own\"", "line 9: a name is made of"),
        ("\"values\"", "\"moves\"", "line 8: only values can be compressed"),
    ] {
        folder.write("tables/tables.toml", MANIFEST.replace(from, to));
        folder.run("build").assert_refused(&[cause]);
    }
}

#[test]
fn with_no_manifest_it_shows_one_that_works() {
    let folder = Folder::new();
    let run = folder.run("build");
    assert_eq!(run.code, 1);
    folder.write("mine.toml", run.err.split_once("\n\n").unwrap().1);
    folder.succeed("build --manifest mine.toml");
    assert_eq!(folder.files(), ["mine.sums", "mine.toml", "my-moves.bin"]);
}

#[test]
fn a_closed_pipe_stops_no_build_and_hides_no_stale_table() {
    let folder = project();
    assert_eq!(folder.run_unread("build").0, Some(0));
    folder.succeed("build --check");
    folder.write("tables/own.bin", "stale");
    assert_eq!(folder.run_unread("build --check").0, Some(1));
}

#[test]
fn builds_at_once_keep_each_others_sums() {
    let folder = Folder::new();
    let table = |n| format!("[[table]]\nname = 't{n}'\ngame = '2,2,2'\nkind = 'moves'\n");
    folder.write("m.toml", (0..100).map(table).collect::<String>());
    let builds = [0, 1, 2, 3].map(|first| {
        let names: Vec<String> = (first..100).step_by(4).map(|n| format!("t{n}")).collect();
        folder.command(&format!("build --manifest m.toml {}", names.join(" "))).spawn().unwrap()
    });
    assert!(builds.into_iter().all(|build| build.wait_with_output().unwrap().status.success()));
    folder.succeed("build --manifest m.toml --check");
}

#[test]
fn a_manifest_is_no_place_for_a_table() {
    let folder = project();
    let run = folder.run("compile 3,3,3 --kind moves --out tables/tables.toml");
    run.assert_refused(&["tables.toml is a manifest"]);
    assert_eq!(folder.read("tables/tables.toml"), MANIFEST.as_bytes());

    folder.write("typo.toml", b"# caf\xe9\nBoard = '...'");
    folder.run("compile 3,3,3 --kind moves --out typo.toml").assert_refused(&["would be lost"]);
    folder.write("m.sums", "[[table]]\nname = 't'\ngame = '2,2,2'\nkind = 'moves'");
    folder.run("build --manifest m.sums").assert_refused(&["m.sums is a manifest"]);
}

#[test]
fn a_slow_table_is_made_only_when_asked_for_and_is_still_held_to_its_hash() {
    let folder = project();
    let slow = "[[table]]\nname = 'big'\ngame = '4,4,3'\nkind = 'moves'\nscope = 'x'\nguarantee = 'outcome'\nslow = true";
    folder.write("tables/tables.toml", format!("{MANIFEST}\n{slow}"));
    assert!(folder.succeed("build").out.contains("tables/big.bin: skipped as slow"));
    folder
        .run("build --check")
        .assert_refused(&["tables/big.bin can't be read", "tables.toml big"]);

    folder.succeed("build big");
    assert_eq!(folder.succeed("inspect tables/big.bin --json").json()[0]["scope"], "x");
    folder.succeed("build");
    assert_eq!(folder.succeed("build --check --json").json()[0]["skipped"], true);
    assert!(!folder.succeed("build --check --all").out.contains("skipped"));
    assert_eq!(folder.succeed("verify --json").json().len(), 3);

    folder.write("tables/big.bin", folder.read("tables/small.bin"));
    folder.run("build --check").assert_refused(&["tables/big.bin has no right size and hash"]);
    folder.succeed("build --all");
    folder.succeed("build --check");
}
