//! Hands a plan to Slurm, through its commands `sbatch`, `scancel` and `squeue`.

use std::collections::BTreeSet;
use std::env;
use std::ffi::OsString;
use std::fs;
use std::io::Write;
use std::path::Path;
use std::process::{Command, Stdio};
use std::thread::sleep;
use std::time::{Duration, Instant};

use xxhash_rust::xxh3::xxh3_64;

use super::flags;
use super::plan::{Stage, Work};
use crate::support::error::{AtPath, Error, Result};
use crate::tablebase::build::task::PLIES_KEPT;

/// The states in which a job has ended without doing its work, as `squeue` names them.
const FAILED: [&str; 8] = [
    "FAILED",
    "OUT_OF_MEMORY",
    "TIMEOUT",
    "NODE_FAIL",
    "BOOT_FAIL",
    "DEADLINE",
    "PREEMPTED",
    "CANCELLED",
];

/// The controller is asked less often as the job gets older.
const PAUSES: [Duration; 2] = [Duration::from_millis(500), Duration::from_secs(10)];

/// A busy controller may fail to answer, so many times in a row.
const RETRIES: usize = 5;

/// The reasons to wait that call for no note.
const USUAL_REASONS: [&str; 4] = ["None", "Dependency", "Priority", "Resources"];

/// A task's threads: the CPUs that were asked for, or else all that it was given.
const THREADS: &str = r#" --threads "${SLURM_CPUS_PER_TASK:-${SLURM_CPUS_ON_NODE:-1}}""#;

/// A stage that Slurm has taken.
pub struct Submitted {
    /// The number of its job or array.
    pub id: String,
    /// Slurm names it only if it was chosen by a flag.
    cluster: Option<String>,
}

/// A line of `squeue`: a job, or one task of an array.
struct Queued {
    stage: usize,
    task: Option<usize>,
    state: String,
    /// Why it waits.
    reason: String,
}

impl Work {
    /// The arguments of `sbatch` for a stage. The user's flags can't undo the order, or the name by
    /// which the jobs are found again.
    pub fn sbatch_arguments(
        &self,
        stage: &Stage,
        after: Option<&str>,
        flags: &[String],
    ) -> Vec<String> {
        let folder = self.folder.path.display().to_string().replace('%', "%%");
        let mut arguments = vec![
            format!("--output={folder}/{}", log_name(stage, "%3a")),
            // Else the later stages of a task that failed would wait for ever.
            "--kill-on-invalid-dep=yes".into(),
        ];
        arguments.extend(flags::without_quiet(flags));
        arguments.extend(stage.ply.map(|_| format!("--array={}", ranges(&stage.tasks))));
        arguments.extend(after.map(|id| format!("--dependency=afterok:{id}")));
        arguments.extend([format!("--job-name={}", self.job_name()), "--parsable".into()]);
        arguments
    }

    /// Submits each stage to wait for the one before, in place of any that still wait from an earlier
    /// call. With `sets_threads`, a task takes as many threads as Slurm gives it CPUs.
    pub fn submit(
        &self,
        stages: &[Stage],
        flags: &[String],
        sets_threads: bool,
        mut report: impl FnMut(&Stage, &Submitted),
    ) -> Result<Vec<Submitted>> {
        if self.folder.path.as_os_str().as_encoded_bytes().contains(&b'\\') {
            let folder = self.folder.path.display();
            return Err(Error::Slurm(format!(
                "Slurm can't keep logs in {folder}, as its path has a backslash"
            )));
        }
        let tiles = if stages.len() > 1 { self.folder.job.sweep.needs.disk(PLIES_KEPT) } else { 0 };
        self.folder.need_disk(tiles)?;
        if self.folder.is_started()? {
            // Tasks may be repeated, so any that this misses cost only time.
            let _ = self.cancel(flags, Some("PENDING"));
        }
        self.folder.start()?;
        let threads = if sets_threads { THREADS } else { "" };
        let mut jobs: Vec<Submitted> = Vec::new();
        for stage in stages {
            let index = stage.ply.map_or("", |_| r#" "$SLURM_ARRAY_TASK_ID""#);
            let script = format!("#!/bin/sh\nexec {}{index}{threads}\n", stage.command);
            let mut arguments =
                self.sbatch_arguments(stage, jobs.last().map(|job| &*job.id), flags);
            // Given several clusters, sbatch chooses anew each time. A job can only wait on its own.
            arguments.extend(cluster_of(&jobs));
            let answer = slurm("sbatch", &arguments, &script)?;
            let mut fields =
                answer.lines().last().unwrap_or_default().trim().split(';').map(String::from);
            let id = fields.next().filter(|id| id.parse::<u64>().is_ok());
            let Some(id) = id else {
                // The job may be queued all the same, and nothing could wait for it.
                self.cancel(flags, None)?;
                return Err(Error::Slurm(format!(
                    "sbatch gave no job number, but {answer:?}, so this folder's jobs are cancelled"
                )));
            };
            let job = Submitted { id, cluster: fields.next() };
            report(stage, &job);
            jobs.push(job);
        }
        Ok(jobs)
    }

    /// Cancels the folder's jobs, or those in one state, wherever these flags send jobs.
    fn cancel(&self, flags: &[String], state: Option<&str>) -> Result<(), Error> {
        let mut arguments = vec![format!("--name={}", self.job_name())];
        arguments.extend(state.map(|state| format!("--state={state}")));
        arguments.extend(flags::clusters(flags).map(|names| format!("--clusters={names}")));
        slurm("scancel", &arguments, "").map(drop)
    }

    /// Returns the table's size when it is written, or an error as soon as a task has failed.
    pub fn wait(&self, stages: &[Stage], jobs: &[Submitted], out: &Path) -> Result<u64> {
        let (started, options) = (Instant::now(), &self.folder.job.sweep.options);
        let all: usize = stages.iter().map(|stage| stage.tasks.len().max(1)).sum();
        let (mut left, mut noted) = (all, BTreeSet::from(USUAL_REASONS.map(String::from)));
        options.begin("waiting for Slurm", Some(all as u64));
        while left > 0 {
            sleep((started.elapsed() / 50).clamp(PAUSES[0], PAUSES[1]));
            let queue = queue(jobs)?;
            // The later stages are cancelled for the sake of the first that failed.
            let rank = |job: &Queued| FAILED.iter().position(|&state| state == job.state);
            let failed =
                queue.iter().filter_map(|job| Some(((job.stage, rank(job)?, job.task), job)));
            if let Some((_, job)) = failed.min_by_key(|&(order, _)| order) {
                let state = format!("ended as {} (Slurm job {})", job.state, jobs[job.stage].id);
                return Err(self.failure(&stages[job.stage], job.task, &state));
            }
            for Queued { stage, state, reason, .. } in &queue {
                if state == "PENDING" && noted.insert(reason.clone()) {
                    options.note(&format!("Slurm job {} waits: {reason}", jobs[*stage].id));
                }
            }
            let live = queue.iter().filter(|job| job.state != "COMPLETED").count().min(left);
            options.advance(left - live);
            left = live;
        }
        // Slurm forgets a job some time after its end, so the files have the last word.
        let undone = self.folder.missing()?.first().map(|tasks| tasks[0]);
        let stage = stages.iter().find(|stage| stage.ply == undone.map(|task| task.ply));
        match stage.or(stages.last()) {
            Some(stage) if undone.is_some() || !self.folder.is_joined_in(out)? => {
                Err(self.failure(stage, undone.map(|task| task.index), "left no result"))
            }
            _ => Ok(out.metadata().at(out)?.len()),
        }
    }

    fn failure(&self, stage: &Stage, task: Option<usize>, fate: &str) -> Error {
        let log = self.folder.path.join(log_name(stage, &format!("{:03}", task.unwrap_or(0))));
        let said = fs::read_to_string(&log).unwrap_or_default();
        let said = said.lines().last().map(|line| format!(", and {} ends: {line}", log.display()));
        let task = match (stage.ply, task) {
            (Some(ply), Some(task)) => format!("task {task} of ply {ply}"),
            (Some(ply), None) => format!("the array of ply {ply}"),
            (None, _) => "the job that joins the blocks".into(),
        };
        Error::TaskFailed { task, fate: format!("{fate}{}", said.unwrap_or_default()) }
    }

    fn job_name(&self) -> String {
        format!("oxo-{:08x}", xxh3_64(self.folder.path.as_os_str().as_encoded_bytes()) as u32)
    }
}

fn log_name(stage: &Stage, task: &str) -> String {
    stage.ply.map_or("join.log".into(), |ply| format!("{ply:02}-{task}.log"))
}

/// The flag that names the cluster of these jobs, if one was chosen.
fn cluster_of(jobs: &[Submitted]) -> Option<String> {
    Some(format!("--clusters={}", jobs.first()?.cluster.as_ref()?))
}

/// What Slurm still knows of these jobs.
fn queue(jobs: &[Submitted]) -> Result<Vec<Queued>> {
    // Asking by number is an error once a job is forgotten.
    let mut arguments =
        ["--me", "--noheader", "--array", "--all", "--states=all", "--format=%F %K %T %r"]
            .map(String::from)
            .to_vec();
    arguments.extend(cluster_of(jobs));
    let read = |line: &str| {
        let [id, task, state, reason] = line.splitn(4, ' ').collect::<Vec<_>>()[..] else {
            return None;
        };
        let stage = jobs.iter().position(|job| job.id == id)?;
        Some(Queued { stage, task: task.parse().ok(), state: state.into(), reason: reason.into() })
    };
    let ask = || slurm("squeue", &arguments, "");
    let answer = (0..RETRIES).fold(ask(), |answer, _| {
        answer.or_else(|_| {
            sleep(PAUSES[1]);
            ask()
        })
    });
    Ok(answer?.lines().filter_map(read).collect())
}

/// Runs one of Slurm's commands, and returns what it prints.
fn slurm(program: &str, arguments: &[String], input: &str) -> Result<String, Error> {
    let mut command = Command::new(program);
    command.args(arguments).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    // These would hide jobs from the two commands.
    let is_filter = |name: &OsString| {
        ["SQUEUE_", "SCANCEL_"].iter().any(|start| name.to_string_lossy().starts_with(start))
    };
    for name in env::vars_os().map(|(name, _)| name).filter(is_filter) {
        command.env_remove(name);
    }
    // Inside another job, this would be handed down to tasks that have other CPUs.
    command.env_remove("SLURM_CPUS_PER_TASK");
    let output = command.spawn().and_then(|mut child| {
        // One that refuses its flags reads nothing, and its own message says more.
        let _ = child.stdin.take().map(|mut stdin| stdin.write_all(input.as_bytes()));
        child.wait_with_output()
    });
    let output = output.map_err(|cause| Error::NoSlurm { program: program.into(), cause })?;
    if !output.status.success() {
        let said = String::from_utf8_lossy(&output.stderr);
        return Err(Error::Slurm(format!(
            "{program} failed: {}",
            said.lines().collect::<Vec<_>>().join(" ")
        )));
    }
    Ok(String::from_utf8_lossy(&output.stdout).into())
}

/// Ascending numbers as `--array` takes them, such as `0-3,7`.
fn ranges(numbers: &[usize]) -> String {
    let runs = numbers.chunk_by(|a, b| a + 1 == *b).map(|run| match run {
        [first, .., last] => format!("{first}-{last}"),
        _ => run[0].to_string(),
    });
    runs.collect::<Vec<_>>().join(",")
}
