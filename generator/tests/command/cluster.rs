//! The tasks of `oxo cluster`, run without Slurm. `.ci/cluster` runs them under it.

use std::fs;
use std::process::Command;

use serde_json::{Value, json};

use crate::{Folder, Run};

const GAME: &str = "6,3,4 --work work --tasks 3";

/// The stages that are left, in their order.
fn plan(folder: &Folder) -> Vec<Value> {
    folder.succeed(&format!("cluster {GAME} --out t.bin --dry-run --json")).json()
}

fn shell(folder: &Folder, script: &str) {
    let output = Command::new("sh").current_dir(folder.path("")).args(["-c", script]).output();
    let output = output.unwrap();
    assert!(output.status.success(), "{script}: {}", String::from_utf8_lossy(&output.stderr));
}

fn commands(stage: &Value) -> impl Iterator<Item = &str> {
    stage["commands"].as_array().unwrap().iter().map(|command| command.as_str().unwrap())
}

fn task(folder: &Folder, ply: usize, index: usize) -> Run {
    folder.run(&format!("task {GAME} --ply {ply} --index {index}"))
}

/// A folder in which every task is done from the full board down to this ply.
fn solved_to(ply: u64) -> Folder {
    let (folder, is_wanted) = (Folder::new(), |stage: &&Value| stage["ply"].as_u64() >= Some(ply));
    plan(&folder).iter().filter(is_wanted).flat_map(commands).for_each(|task| shell(&folder, task));
    folder
}

fn assert_finishes(folder: &Folder) {
    shell(folder, &folder.succeed(&format!("cluster {GAME} --out t.bin --dry-run")).out);
    folder.succeed("compile 6,3,4 --kind values --out one.bin");
    assert!(folder.read("t.bin") == folder.read("one.bin"));
}

#[test]
#[ignore = "slow: .ci/run runs it"]
fn any_number_of_tasks_gives_the_bytes_of_one_process() {
    let folder = Folder::new();
    folder.write("it's $odd.toml", "line = 3\nboard = '..#../...../.....'");
    for (number, (game, tasks)) in
        [("7,3,3", 1), ("7,3,3", 4), ("\"it's $odd.toml\"", 9)].iter().enumerate()
    {
        let job = format!("cluster {game} --work 'work; {number}' --out 'a table' --tasks {tasks}");
        shell(&folder, &folder.succeed(&format!("{job} --dry-run --memory 1 --portable")).out);
        folder.succeed(&format!("compile {game} --kind values --compress --out one.bin"));
        assert!(folder.read("a table") == folder.read("one.bin"), "{job}");
    }
}

#[test]
fn a_dry_run_writes_nothing_and_shows_an_array_a_ply_and_a_join() {
    let folder = Folder::new();
    let stages =
        folder.succeed(&format!("cluster {GAME} --out t.bin --dry-run --json -- -p short"));
    let stages = stages.json();
    let plies: Vec<_> = stages.iter().map(|stage| stage["ply"].as_u64()).collect();
    assert_eq!(plies, (0..=18).rev().map(Some).chain([None]).collect::<Vec<_>>());
    let flags = stages[8]["sbatch"].to_string();
    assert!(flags.contains(r#""-p","short","--array=0-2","--dependency=afterok:"#), "{flags}");
    assert!(folder.files().is_empty());
}

#[test]
fn only_what_is_missing_is_planned_again() {
    let folder = solved_to(11);
    assert_eq!(task(&folder, 10, 1).code, 0);
    let first = &plan(&folder)[0];
    assert_eq!([&first["ply"], &first["tasks"]], [&json!(10), &json!([0, 2])]);
    task(&folder, 9, 0).assert_refused(&["10-000.tiles is missing"]);
    assert_finishes(&folder);
    assert_eq!(plan(&folder).len(), 1);
}

#[test]
fn tasks_may_be_killed_repeated_and_run_twice_at_once() {
    let folder = Folder::new();
    for stage in plan(&folder) {
        for command in commands(&stage) {
            shell(&folder, &format!("{command} & sleep 0.004; kill -9 $!; wait; true"));
            shell(&folder, &format!("{command} & {command} && wait $! && {command}"));
        }
    }
    assert!([18, 12].iter().all(|&ply| task(&folder, ply, 0).out.contains("already done")));
    assert_finishes(&folder);
    let names = fs::read_dir(folder.path("work")).unwrap().map(|entry| entry.unwrap().path());
    // A kill just before the folder's ID file is renamed leaves a hidden temporary file, which is no task's file.
    let names = names.filter(|name| !name.to_string_lossy().contains(".oxo-job."));
    let left = Vec::from_iter(names.filter(|name| name.extension().is_some_and(|e| e != "blocks")));
    assert!(left.is_empty(), "{left:?}");
}

#[test]
fn a_task_rebuilds_the_damaged_tiles_that_it_reads() {
    let folder = solved_to(11);
    folder.damage("work/11-001.tiles");
    let notes: String = (0..3).map(|index| task(&folder, 10, index).err).collect();
    assert!(notes.contains("11-001.tiles is damaged, and will be rebuilt"), "{notes}");
    assert_eq!(plan(&folder)[0]["ply"], 9);
    assert_finishes(&folder);
}

#[test]
fn tiles_that_cannot_be_rebuilt_are_named_and_planned_again() {
    let folder = solved_to(11);
    folder.damage("work/11-001.tiles");
    (0..3).for_each(|index| {
        fs::remove_file(folder.path(&format!("work/12-00{index}.tiles"))).unwrap()
    });
    let failed = (0..3).map(|index| task(&folder, 10, index)).find(|run| run.code != 0).unwrap();
    assert!(failed.err.contains("11-001.tiles is damaged; `oxo cluster`"), "{}", failed.err);
    assert_finishes(&folder);
}

#[test]
fn damaged_or_misplaced_blocks_are_named_and_never_joined() {
    let folder = solved_to(0);
    folder.damage("work/10-001.blocks");
    folder.write("work/09-000.blocks", folder.read("work/09-001.blocks"));
    folder.run(&format!("task {GAME} --join t.bin")).assert_refused(&["10-001.blocks is damaged"]);
    let notes = folder.succeed(&format!("cluster {GAME} --out t.bin --dry-run")).err;
    assert!(
        notes.contains("10-001.blocks is damaged") && notes.contains("09-000.blocks is damaged")
    );
    assert_finishes(&folder);
}

#[test]
fn the_plies_of_a_work_folder_can_be_sampled() {
    let folder = solved_to(11);
    let report = &folder.succeed("verify work --sample 2000 --seed 3 --json").json()[0];
    assert_eq!([&report["ok"], &report["checked"]], [&json!(true), &json!(2000)]);
    folder.damage("work/12-001.blocks");
    folder.run("verify work --sample 1").assert_refused(&["12-001.blocks is damaged"]);
    folder.run("verify . --sample 1").assert_refused(&["no work folder"]);
}

#[test]
fn other_work_a_wrong_task_and_a_missing_slurm_are_refused() {
    let folder = solved_to(18);
    for (arguments, cause) in [
        ("cluster 6,3,3 --work work --out t.bin", "holds other work: 6,3,4 with --tasks 3"),
        (r"cluster 6,3,3 --work 'a\b' --out t.bin", "has a backslash"),
        ("cluster 6,3,3 --work same --out same", "separate from the work folder"),
        ("cluster 6,3,3 --work other --out /dev/stdout", "regular file"),
        ("cluster 6,3,3 --work work/oxo-job --out t.bin --dry-run", "not a folder"),
        ("task 6,3,4 --work work --tasks 2 --ply 17 --index 0", "--tasks 3"),
        ("task 6,3,4 --work work --ply 10 --index 3", "its tasks are 0 to 2"),
        ("task 6,3,4 --work work --ply 19 --index 0", "the plies are 0 to 18"),
        ("task 6,3,4 --work work --join t.bin", "17-000.blocks is missing"),
    ] {
        folder.run(arguments).assert_refused(&[cause]);
    }
    folder.succeed("cluster 6,3,3 --work new --out new/t.bin --dry-run");
    folder.succeed("task 6,3,4 --work z.bin.work --tasks 2 --ply 18 --index 0");
    folder.run("compile 6,3,4 --kind values --out z.bin").assert_refused(&["holds other work"]);

    let mut command = folder.command(&format!("cluster {GAME} --out t.bin"));
    command.env("PATH", "");
    Run::of(command, b"").assert_refused(&["can't run Slurm's sbatch", "--dry-run"]);
}

/// Stands in for Slurm's commands. Each notes its arguments in `NAME.calls`, and `sbatch` then runs this.
fn mock_slurm(folder: &Folder, sbatch: &str) {
    for (name, body) in [("sbatch", sbatch), ("squeue", ""), ("scancel", "")] {
        let script = format!("#!/bin/sh\necho \"$@\" >>{name}.calls\n{body}");
        shell(folder, &format!("cat >{name} <<'END'\n{script}\nEND\nchmod +x {name}"));
    }
}

fn submit(folder: &Folder, arguments: &str, variables: &[(&str, &str)]) -> Run {
    let mut command = folder.command(&format!("cluster {GAME} --out t.bin {arguments}"));
    command.env_clear().env("PATH", folder.path("")).envs(variables.iter().copied());
    Run::of(command, b"")
}

/// The arguments of each call of a mock, since this was last asked.
fn calls(folder: &Folder, name: &str) -> Vec<String> {
    let file = format!("{name}.calls");
    let text = String::from_utf8(folder.read(&file)).unwrap();
    folder.write(&file, "");
    text.lines().map(String::from).collect()
}

#[test]
fn a_join_that_slurm_has_forgotten_is_not_taken_for_done() {
    let folder = solved_to(0);
    folder.write("t.bin", "an older table");
    mock_slurm(&folder, "echo 7");
    submit(&folder, "--wait", &[])
        .assert_refused(&["the job that joins the blocks left no result"]);
}

#[test]
fn waiting_jobs_are_cancelled_on_the_clusters_that_they_were_sent_to() {
    let folder = solved_to(1);
    mock_slurm(&folder, "echo '7;b'");
    let elsewhere = [("SBATCH_CLUSTERS", "c")];
    for (flags, variables) in [
        ("--clusters=a,b", &[][..]),
        ("--clusters a,b --cluster-constraint=fast", &[]),
        ("--cluster=a,b", &[]),
        ("-M c -p short -M a,b", &[]),
        ("-HMa,b", &elsewhere),
        ("-pMain", &[("SBATCH_CLUSTERS", "a,b")]),
    ] {
        assert_eq!(submit(&folder, &format!("-- {flags}"), variables).code, 0);
        assert!(calls(&folder, "scancel")[0].ends_with(" --clusters=a,b"), "{flags}");
        // The join must follow ply 0 to the cluster that was chosen for that.
        assert!(calls(&folder, "sbatch")[1].ends_with("--parsable --clusters=b"), "{flags}");
    }
    submit(&folder, "-- -pMain", &[]);
    assert!(!calls(&folder, "scancel")[0].contains("--clusters"));
}

#[test]
fn no_job_is_lost_for_want_of_its_number() {
    let folder = solved_to(1);
    mock_slurm(&folder, "echo 7");
    submit(&folder, "-- --quiet --qui -Q -HQQ -QpQuick -pQ --qos Q", &[]);
    assert!(calls(&folder, "sbatch")[0].contains("=yes -H -pQuick -pQ --qos Q --array"));

    mock_slurm(&folder, "");
    submit(&folder, "", &[]).assert_refused(&["no job number", "cancelled"]);
    let cancelled = calls(&folder, "scancel").pop().unwrap();
    assert!(!cancelled.contains("--state") && cancelled.starts_with("--name=oxo-"), "{cancelled}");
}
