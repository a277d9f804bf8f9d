//! A long compile, really killed and really out of room.

use std::fs;
use std::process::{Child, Command, Stdio};
use std::sync::LazyLock;
use std::time::Duration;

use oxo_generator::{Options, Request, Rules, compile};

use crate::{Folder, Run};

const COMPILE: &str = "compile 5,4,4 --kind values --out t.bin";

static UNBROKEN: LazyLock<Vec<u8>> = LazyLock::new(|| {
    compile(&Rules::load("5,4,4").unwrap(), Request::Values, &Options::default()).unwrap()
});

/// Starts the compile, and returns when it has saved this many more plies.
fn start(folder: &Folder, plies: usize) -> Child {
    start_job(folder, COMPILE, plies)
}

fn start_job(folder: &Folder, arguments: &str, saves: usize) -> Child {
    let stamp = || {
        let checkpoint = folder.path("t.bin.checkpoint").metadata();
        (checkpoint.map_or(0, |file| file.len()), plies_saved(folder))
    };
    let mut last = stamp();
    let mut child = folder.command(arguments).spawn().unwrap();
    for _ in 0..saves {
        while stamp() == last {
            assert!(child.try_wait().unwrap().is_none(), "it ended before it could be stopped");
            std::thread::sleep(Duration::from_micros(500));
        }
        last = stamp();
    }
    child
}

fn plies_saved(folder: &Folder) -> usize {
    (0..=20).filter(|ply| folder.path(&format!("t.bin.work/{ply:02}-000.blocks")).exists()).count()
}

fn kill_after(folder: &Folder, plies: usize) {
    kill(start(folder, plies));
}

fn signal(child: &Child, name: &str) {
    let script = format!("kill -{name} {}", child.id());
    assert!(Command::new("sh").args(["-c", &script]).status().unwrap().success());
}

fn assert_finishes(folder: &Folder, note: &str) {
    let run = folder.succeed(COMPILE);
    assert!(run.err.contains(note), "{}", run.err);
    assert!(folder.read("t.bin") == *UNBROKEN);
    assert_eq!(folder.files(), ["t.bin"]);
}

/// Runs `oxo` under a shell's `ulimit`.
fn limited(folder: &Folder, limit: &str, arguments: &str) -> Run {
    let mut shell = Command::new("sh");
    let script = format!("trap '' XFSZ; ulimit {limit}; exec \"$0\" {arguments}");
    shell.current_dir(folder.path("")).args(["-c", &script, env!("CARGO_BIN_EXE_oxo")]);
    shell.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    Run::of(shell, b"")
}

#[test]
fn it_resumes_after_each_kill_and_gives_the_same_bytes() {
    let folder = Folder::new();
    for plies in [2, 3, 1] {
        kill_after(&folder, plies);
        assert_eq!(folder.files(), ["t.bin.work"]);
    }
    assert_finishes(&folder, "resuming from t.bin.work");
}

const STRATEGY: &str = "compile g.toml --kind moves --scope o --guarantee outcome --out t.bin";

/// A folder in which a strategy's compile has saved this many rounds, and is still running.
fn start_strategy(rounds: usize) -> (Folder, Child) {
    let folder = Folder::new();
    folder.write("g.toml", "line = 4\ngravity = true\nboard = '....../....../....../......'");
    let child = start_job(&folder, STRATEGY, rounds);
    (folder, child)
}

fn kill(mut child: Child) {
    child.kill().unwrap();
    child.wait().unwrap();
}

#[test]
#[ignore = "slow: .ci/run runs it"]
fn a_strategy_keeps_a_second_run_out_and_resumes_to_the_same_bytes() {
    let (whole, mut first) = start_strategy(1);
    signal(&first, "STOP");
    let second = whole.run(STRATEGY);
    signal(&first, "CONT");
    second.assert_refused(&["another run is writing t.bin"]);
    assert!(first.wait().unwrap().success());

    let (folder, child) = start_strategy(2);
    kill(child);
    folder.run("inspect t.bin.checkpoint").assert_refused(&["not an oxo table"]);
    kill(start_job(&folder, STRATEGY, 3));
    let saved = folder.read("t.bin.checkpoint");
    folder.write("t.bin.checkpoint", &saved[..saved.len() - 1]);
    let notes = folder.succeed(STRATEGY).err;
    assert!(notes.contains("resuming from t.bin.checkpoint") && notes.contains("damaged"));
    assert!(folder.read("t.bin") == whole.read("t.bin"));
    assert_eq!(folder.files(), ["g.toml", "t.bin"]);
}

#[test]
fn a_checkpoint_that_is_damaged_or_of_other_rules_is_named_and_not_used() {
    let (folder, child) = start_strategy(1);
    kill(child);
    let saved = folder.read("t.bin.checkpoint");
    folder.write("g.toml", "line = 3\ngravity = true\nboard = '.../.../...'");
    for (bytes, cause) in [(&saved[..], "g (whose rules have changed"), (&saved[..40], "damaged")] {
        folder.write("t.bin.checkpoint", bytes);
        let notes = folder.succeed(STRATEGY).err;
        assert!(notes.contains(cause) && notes.contains("starting afresh"), "{notes}");
        folder.succeed("verify t.bin");
        assert_eq!(folder.files(), ["g.toml", "t.bin"]);
    }
}

#[test]
fn files_of_the_user_or_of_another_version_are_refused_and_kept() {
    let strategy = STRATEGY.replace("g.toml", "3,3,3");
    let cluster = "cluster 5,4,4 --work t.bin.work --out t.bin --dry-run";
    let (foreign, old_label) = ("not written by this version", "oxo 0.1.0\n1\nOXO");
    for (job, files, cause) in [
        (&strategy[..], &[("t.bin.checkpoint", "my notes")][..], foreign),
        (&strategy, &[("t.bin.checkpoint", "oxo 0.1.0 round \x01")], foreign),
        (&strategy, &[("t.bin.checkpoint/mine", "my notes")], "is not a regular file"),
        (COMPILE, &[("t.bin.work", "my notes")], "is not a folder"),
        (COMPILE, &[("t.bin.work/lock", "my notes")], foreign),
        (COMPILE, &[("t.bin.work/oxo-job", old_label), ("t.bin.work/lock", "")], foreign),
        (cluster, &[("t.bin.work/oxo-job", old_label)], foreign),
    ] {
        let folder = Folder::new();
        for (name, text) in files {
            fs::create_dir_all(folder.path(name).parent().unwrap()).unwrap();
            folder.write(name, text);
        }
        folder.run(job).assert_refused(&[files[0].0.split('/').next().unwrap(), cause]);
        files.iter().for_each(|(name, text)| assert_eq!(folder.read(name), text.as_bytes()));
        assert_eq!(folder.files().len(), 1);
    }
}

#[test]
fn a_work_folder_says_that_its_game_has_changed() {
    let folder = Folder::new();
    let task = "task g.toml --work work --ply 9 --index 0";
    folder.write("g.toml", "line = 3\nboard = '.../.../...'");
    folder.succeed(task);
    folder.write("g.toml", "line = 2\nboard = '.../.../...'");
    folder.run(task).assert_refused(&["holds other work: g (whose rules have changed since)"]);
}

#[test]
fn damaged_work_is_never_used() {
    for (suffix, note) in [(".tiles", "starting afresh"), (".blocks", "will be rebuilt")] {
        let folder = Folder::new();
        kill_after(&folder, 4);
        for name in (0..=20).map(|ply| format!("t.bin.work/{ply:02}-000{suffix}")) {
            if folder.path(&name).exists() {
                folder.damage(&name);
            }
        }
        assert_finishes(&folder, note);
    }
}

#[test]
fn another_games_work_is_never_used() {
    let folder = Folder::new();
    kill_after(&folder, 5);
    let run = folder.succeed("compile 5,4,3 --kind values --out t.bin");
    assert!(run.err.contains("starting afresh"), "{}", run.err);
    folder.succeed("verify t.bin");
}

#[test]
fn a_second_run_on_one_output_is_refused() {
    let folder = Folder::new();
    let mut first = start(&folder, 1);
    signal(&first, "STOP");
    let second = folder.run(COMPILE);
    signal(&first, "CONT");
    second.assert_refused(&["another run is writing t.bin"]);
    assert!(first.wait().unwrap().success());
    assert!(folder.read("t.bin") == *UNBROKEN);
}

#[test]
fn a_failed_write_loses_only_the_ply_in_hand() {
    let folder = Folder::new();
    folder.write("t.bin", "the old table");
    limited(&folder, "-f 2000", COMPILE).assert_refused(&["t.bin.", "File too large"]);
    assert_eq!(folder.read("t.bin"), b"the old table");
    assert_finishes(&folder, "resuming");
}

#[test]
#[cfg(target_os = "linux")]
fn a_job_that_would_not_fit_in_memory_is_refused_with_the_figures() {
    let folder = Folder::new();
    for arguments in [
        "compile 4,4,4 --kind moves --out t.bin",
        "compile 5,5,5 --kind moves --scope o --out t.bin",
    ] {
        limited(&folder, "-v 60000", &format!("{arguments} --threads 1"))
            .assert_refused(&["memory"]);
    }
    assert!(folder.files().is_empty());
}

#[test]
#[cfg(target_os = "linux")]
fn with_little_memory_the_plies_go_to_disk_and_the_bytes_are_the_same() {
    let folder = Folder::new();
    let census = folder.succeed("census 5,4,4 --json").out;
    // In turn: a part of the tiles in memory, none of them, and as the system allows.
    for (limit, flag) in
        [("-v 4000000", "--memory 72"), ("-v 150000", "--memory 1"), ("-v 150000", "")]
    {
        let run = limited(&folder, limit, &format!("{COMPILE} --threads 2 {flag}"));
        assert_eq!(run.code, 0, "{}", run.err);
        assert_eq!(run.err.contains("no lower limit"), flag == "--memory 1", "{}", run.err);
        assert!(folder.read("t.bin") == *UNBROKEN, "{flag}");
        assert_eq!(
            limited(&folder, limit, &format!("census 5,4,4 --json --threads 2 {flag}")).out,
            census
        );
        assert_eq!(folder.files(), ["t.bin"]);
    }
}

#[test]
fn ctrl_c_leaves_cleanly() {
    let folder = Folder::new();
    let child = start(&folder, 2);
    signal(&child, "INT");
    let output = child.wait_with_output().unwrap();
    assert_eq!(output.status.code(), Some(130));
    assert!(String::from_utf8(output.stderr).unwrap().contains("interrupted"));
    assert_finishes(&folder, "resuming");
}

#[test]
fn a_job_that_cannot_use_the_disk_says_so() {
    for job in ["census 3,3,3", "compile 3,3,3 --kind values --out t.bin"] {
        let notes = Folder::new().succeed(&format!("{job} --memory 1")).err;
        assert!(
            notes.contains("may take more than the limit") && !notes.contains("no lower limit"),
            "{job}"
        );
    }
}
