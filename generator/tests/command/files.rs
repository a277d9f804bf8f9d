//! Outputs that are links or devices, and tables that change while they are open.

use std::fs::{self, File};
use std::io::{BufRead, BufReader, Write};
use std::os::unix::fs::{MetadataExt, PermissionsExt, symlink};

use crate::Folder;

const COMPILE: &str = "compile 3,3,3 --kind moves --out";

#[test]
fn links_are_written_through_as_by_cp() {
    let folder = Folder::with_table("tic-tac-toe-moves");
    for name in ["soft-target", "hard-target"] {
        folder.write(name, "old");
    }
    symlink("soft-target", folder.path("soft")).unwrap();
    fs::hard_link(folder.path("hard-target"), folder.path("hard")).unwrap();
    for name in ["soft", "hard"] {
        folder.succeed(&format!("{COMPILE} {name}"));
        assert_eq!(folder.read(&format!("{name}-target")), folder.read("t.bin"));
    }
    symlink("nowhere", folder.path("dangling")).unwrap();
    folder.run(&format!("{COMPILE} dangling")).assert_refused(&["dangling: not writing through"]);
    assert!(folder.path("soft").is_symlink() && folder.path("dangling").is_symlink());
}

#[test]
fn a_read_only_file_is_never_replaced() {
    let folder = Folder::new();
    folder.write("kept.svg", "mine");
    fs::set_permissions(folder.path("kept.svg"), fs::Permissions::from_mode(0o444)).unwrap();
    symlink("kept.svg", folder.path("link.svg")).unwrap();
    for command in [
        COMPILE,
        "compile 3,3,3 --kind values --compress --out",
        "export 3,3,3 --format python --out",
        "sheet 3,3,3 --kind blank --out",
    ] {
        for name in ["kept.svg", "link.svg"] {
            folder.run(&format!("{command} {name}")).assert_refused(&[name, "read-only"]);
        }
    }
    assert_eq!((folder.read("kept.svg"), folder.files().len()), (b"mine".into(), 2));
}

#[test]
fn devices_and_open_files_take_the_table() {
    let folder = Folder::with_table("tic-tac-toe-moves");
    folder.succeed("compile 3,3,3 --kind values --compress --out /dev/null");
    let to_stdout = format!("{COMPILE} /dev/stdout");
    assert_eq!(folder.command(&to_stdout).output().unwrap().stdout, folder.read("t.bin"));

    let log = File::create(folder.path("log")).unwrap();
    let inode = log.metadata().unwrap().ino();
    assert!(folder.command(&to_stdout).stdout(log).status().unwrap().success());
    assert_eq!(folder.path("log").metadata().unwrap().ino(), inode);
    assert_eq!(folder.read("log"), folder.read("t.bin"));
}

/// Probes `t.bin` once, changes it in place, and returns the answer for another position.
fn answer_after_change(folder: &Folder, position: &str, contents: &[u8]) -> String {
    let mut child = folder.command("probe t.bin --json").spawn().unwrap();
    let (mut input, output) = (child.stdin.take().unwrap(), child.stdout.take().unwrap());
    let mut answers = BufReader::new(output).lines().map(Result::unwrap);
    writeln!(input, "start").unwrap();
    assert!(answers.next().unwrap().contains("\"move\""));
    folder.write("t.bin", contents);
    writeln!(input, "{position}").unwrap();
    drop(input);
    let answer = answers.next().unwrap();
    assert!(child.wait().unwrap().code().is_some(), "a signal ended it");
    answer
}

#[test]
fn a_small_table_answers_as_it_was_opened() {
    for contents in [vec![], vec![0xff; 4000]] {
        let folder = Folder::with_table("tactic-toe-values");
        assert!(answer_after_change(&folder, "b1", &contents).contains("\"loss\",\"plies\":12"));
    }
}

#[test]
fn a_large_table_that_changes_gives_an_error() {
    let folder = Folder::new();
    folder.write("g.toml", "line = 4\nboard = '....#/...../...../...../.####'");
    folder.succeed("compile g.toml --kind values --out t.bin");
    let table = folder.read("t.bin");
    assert!(table.len() > 1 << 20);
    for (contents, cause) in [(vec![], "was truncated"), (vec![0; table.len()], "checksum")] {
        folder.write("t.bin", &table);
        let answer = answer_after_change(&folder, "a1 b2 e4 c2", &contents);
        assert!(answer.contains("\"error\":\"t.bin: block") && answer.contains(cause), "{answer}");
    }
}
