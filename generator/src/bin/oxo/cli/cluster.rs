//! `oxo cluster` and `oxo task`.

use std::ffi::{OsStr, OsString};
use std::path::{Path, absolute};
use std::time::Instant;

use anyhow::{Context, Result};
use serde_json::json;

use super::args::{ClusterCommand, Settings, Shared, Submission};
use super::console::Console;
use super::printable::printable;
use super::tables::{check_output, report_written};
use oxo_generator::open::source::load_game;
use oxo_generator::tablebase::cluster::plan::{ClusterJob, Stage};

/// Runs either command. `program` is the name by which `oxo` was invoked.
///
/// # Errors
/// If the game can't be loaded, or planning, submitting or running a task fails.
pub fn run(
    console: &mut Console,
    command: ClusterCommand,
    program: &OsStr,
    settings: &Settings,
) -> Result<()> {
    let (ClusterCommand::Cluster { shared, .. } | ClusterCommand::Task { shared, .. }) = &command;
    let Shared { game, work, tasks } = shared;
    let (started, rules) = (Instant::now(), load_game(game, &console.options)?);
    let work = ClusterJob::new(&rules, work, tasks.map(|tasks| tasks as usize), &console.options)?;
    match &command {
        ClusterCommand::Cluster { submission, .. } => {
            check_output(&submission.out)?;
            let program = with_settings(program, settings)?;
            let program: Vec<&OsStr> = program.iter().map(OsString::as_os_str).collect();
            let stages = work.plan(&program, game, &submission.out)?;
            cluster(console, &work, &stages, submission, settings.threads)?;
        }
        ClusterCommand::Task { join: Some(out), .. } => {
            check_output(out)?;
            report_written(console, out, work.join(out)?, started);
        }
        &ClusterCommand::Task { ply, index, .. } => {
            let (ply, index) = ply.zip(index).context("give --ply and --index, or --join")?;
            let (is_new, seconds) = (work.run(ply, index)?, started.elapsed().as_secs_f64());
            let state =
                if is_new { format!("done, in {seconds:.2} s") } else { "already done".into() };
            let json = json!({ "ply": ply, "index": index, "skipped": !is_new });
            console.report(json, format!("task {index} of ply {ply}: {state}"));
        }
    }
    Ok(())
}

/// The `oxo` command and its global options, in a form that works from any folder.
fn with_settings(program: &OsStr, settings: &Settings) -> Result<Vec<OsString>> {
    let is_searched_for = Path::new(program).file_name() == Some(program);
    let mut words = vec![if is_searched_for { program.into() } else { absolute(program)?.into() }];
    let threads = settings.threads.map(|threads| format!("--threads={threads}"));
    let memory = settings.memory.map(|bytes| format!("--memory={bytes}B"));
    let portable = settings.portable.then(|| "--portable".into());
    words.extend([threads, memory, portable].into_iter().flatten().map(OsString::from));
    Ok(words)
}

fn cluster(
    console: &mut Console,
    work: &ClusterJob,
    stages: &[Stage],
    submission: &Submission,
    threads: Option<u16>,
) -> Result<()> {
    let (started, cpus) =
        (Instant::now(), threads.map(|threads| format!("--cpus-per-task={threads}")));
    let flags: Vec<String> = cpus.into_iter().chain(submission.flags.iter().cloned()).collect();
    if submission.dry_run {
        print_plan(console, work, stages, &flags);
        return Ok(());
    }
    let jobs = work.submit(stages, &flags, threads.is_none(), |stage, job| {
        let json = json!({ "ply": stage.ply, "tasks": stage.tasks, "job": job.id });
        console.report(json, format!("{}: job {}", heading(stage), job.id));
    })?;
    if submission.wait {
        let out = &submission.out;
        report_written(console, out, work.wait(stages, &jobs, out)?, started);
    }
    Ok(())
}

fn print_plan(console: &mut Console, work: &ClusterJob, stages: &[Stage], flags: &[String]) {
    if !console.json {
        let [disk, memory] = work.disk_and_memory().map(|bytes| bytes.div_ceil(1_000_000));
        console.say(format!(
            "# Up to {disk} MB of disk, and {memory} MB of memory for each thread.\nset -e"
        ));
    }
    for (number, stage) in stages.iter().enumerate() {
        let sbatch = work.sbatch_arguments(stage, (number > 0).then_some("PREVIOUS"), flags);
        let comment = printable(format!("# {}: sbatch {}", heading(stage), sbatch.join(" ")));
        let commands = stage.commands();
        let json = json!({ "ply": stage.ply, "tasks": stage.tasks, "sbatch": sbatch, "commands": commands });
        console.report(json, format!("{comment}\n{}", commands.join("\n")));
    }
}

fn heading(stage: &Stage) -> String {
    match (stage.ply, stage.tasks.len()) {
        (None, _) => "join".into(),
        (Some(ply), 1) => format!("ply {ply}, 1 task"),
        (Some(ply), tasks) => format!("ply {ply}, {tasks} tasks"),
    }
}
