//! Submits a plan to Slurm and monitors it, using `sbatch`, `scancel` and `squeue`.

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
use super::plan::{ClusterJob, Stage};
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

/// The shortest and longest polling intervals. The interval grows as the job gets older.
const PAUSES: [Duration; 2] = [Duration::from_millis(500), Duration::from_secs(10)];

/// How many times a failed query is retried, as a busy controller may not answer.
const RETRIES: usize = 5;

/// The reasons for a pending job that are not worth reporting.
const USUAL_REASONS: [&str; 4] = ["None", "Dependency", "Priority", "Resources"];

/// A task's threads: the CPUs that were asked for, or else all that it was given.
const THREADS: &str = r#" --threads "${SLURM_CPUS_PER_TASK:-${SLURM_CPUS_ON_NODE:-1}}""#;

/// A stage that Slurm has accepted.
pub struct SlurmJob {
    /// The ID of the job or job array.
    pub id: String,
    /// The cluster that took the job. Slurm names it only if clusters were specified.
    cluster: Option<String>,
}

/// A line of `squeue`: a job, or one task of an array.
struct QueueEntry {
    stage: usize,
    task: Option<usize>,
    state: String,
    /// Why the job is pending.
    reason: String,
}

impl ClusterJob {
    /// The arguments of `sbatch` for a stage. The user's flags can't override the dependencies, or
    /// the name by which the jobs are found later.
    pub fn sbatch_arguments(
        &self,
        stage: &Stage,
        after: Option<&str>,
        flags: &[String],
    ) -> Vec<String> {
        let folder = self.folder.path.display().to_string().replace('%', "%%");
        let mut arguments = vec![
            format!("--output={folder}/{}", log_name(stage, "%3a")),
            // Without this flag, the stages after a failed task would stay pending for ever.
            "--kill-on-invalid-dep=yes".into(),
        ];
        arguments.extend(flags::without_quiet(flags));
        arguments.extend(stage.ply.map(|_| format!("--array={}", ranges(&stage.tasks))));
        arguments.extend(after.map(|id| format!("--dependency=afterok:{id}")));
        arguments.extend([format!("--job-name={}", self.job_name()), "--parsable".into()]);
        arguments
    }

    /// Submits the stages, each depending on the previous one, and cancels pending jobs from an
    /// earlier call. With `sets_threads`, a task uses one thread for each CPU that Slurm gives it.
    ///
    /// # Errors
    /// If disk space is short, the folder is unusable, or `sbatch` is missing, fails or prints no
    /// job ID.
    pub fn submit(
        &self,
        stages: &[Stage],
        flags: &[String],
        sets_threads: bool,
        mut report: impl FnMut(&Stage, &SlurmJob),
    ) -> Result<Vec<SlurmJob>> {
        if self.folder.path.as_os_str().as_encoded_bytes().contains(&b'\\') {
            let folder = self.folder.path.display();
            return Err(Error::Slurm(format!(
                "Slurm can't keep logs in {folder}, as its path has a backslash"
            )));
        }
        let tiles =
            if stages.len() > 1 { self.folder.job.sweep.footprint.disk(PLIES_KEPT) } else { 0 };
        self.folder.need_disk(tiles)?;
        if self.folder.is_started()? {
            // Repeating a task is harmless, so a failure to cancel only costs time.
            let _ = self.cancel(flags, Some("PENDING"));
        }
        self.folder.start()?;
        let threads = if sets_threads { THREADS } else { "" };
        let mut jobs: Vec<SlurmJob> = Vec::new();
        for stage in stages {
            let index = stage.ply.map_or("", |_| r#" "$SLURM_ARRAY_TASK_ID""#);
            let script = format!("#!/bin/sh\nexec {}{index}{threads}\n", stage.command);
            let mut arguments =
                self.sbatch_arguments(stage, jobs.last().map(|job| &*job.id), flags);
            // Given several clusters, sbatch chooses one each time, but dependencies work only
            // within a cluster.
            arguments.extend(cluster_of(&jobs));
            let answer = slurm("sbatch", &arguments, &script)?;
            let mut fields =
                answer.lines().last().unwrap_or_default().trim().split(';').map(String::from);
            let id = fields.next().filter(|id| id.parse::<u64>().is_ok());
            let Some(id) = id else {
                // The job may have been queued anyway, and no later stage could depend on it.
                self.cancel(flags, None)?;
                return Err(Error::Slurm(format!(
                    "sbatch gave no job number, but {answer:?}, so this folder's jobs are cancelled"
                )));
            };
            let job = SlurmJob { id, cluster: fields.next() };
            report(stage, &job);
            jobs.push(job);
        }
        Ok(jobs)
    }

    /// Cancels the folder's jobs, or those in one state, on the clusters that the flags name.
    fn cancel(&self, flags: &[String], state: Option<&str>) -> Result<(), Error> {
        let mut arguments = vec![format!("--name={}", self.job_name())];
        arguments.extend(state.map(|state| format!("--state={state}")));
        arguments.extend(flags::clusters(flags).map(|names| format!("--clusters={names}")));
        slurm("scancel", &arguments, "").map(drop)
    }

    /// Waits until the table is written, and returns its size.
    ///
    /// # Errors
    /// As soon as a task fails, if the jobs end without writing the table, or if `squeue` keeps
    /// failing.
    pub fn wait(&self, stages: &[Stage], jobs: &[SlurmJob], out: &Path) -> Result<u64> {
        let (started, options) = (Instant::now(), &self.folder.job.sweep.options);
        let all: usize = stages.iter().map(|stage| stage.tasks.len().max(1)).sum();
        let (mut left, mut noted) = (all, BTreeSet::from(USUAL_REASONS.map(String::from)));
        options.begin("waiting for Slurm", Some(all as u64));
        while left > 0 {
            sleep((started.elapsed() / 50).clamp(PAUSES[0], PAUSES[1]));
            let queue = queue(jobs)?;
            // Report the first failure, which is why any later stages were cancelled.
            let rank = |job: &QueueEntry| FAILED.iter().position(|&state| state == job.state);
            let failed =
                queue.iter().filter_map(|job| Some(((job.stage, rank(job)?, job.task), job)));
            if let Some((_, job)) = failed.min_by_key(|&(order, _)| order) {
                let state = format!("ended as {} (Slurm job {})", job.state, jobs[job.stage].id);
                return Err(self.failure(&stages[job.stage], job.task, &state));
            }
            for QueueEntry { stage, state, reason, .. } in &queue {
                if state == "PENDING" && noted.insert(reason.clone()) {
                    options.note(&format!("Slurm job {} is pending: {reason}", jobs[*stage].id));
                }
            }
            let live = queue.iter().filter(|job| job.state != "COMPLETED").count().min(left);
            options.advance(left - live);
            left = live;
        }
        // Slurm forgets a job some time after it ends, so only the files can confirm success.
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
fn cluster_of(jobs: &[SlurmJob]) -> Option<String> {
    Some(format!("--clusters={}", jobs.first()?.cluster.as_ref()?))
}

/// The entries that `squeue` still lists for these jobs.
fn queue(jobs: &[SlurmJob]) -> Result<Vec<QueueEntry>> {
    // List all the user's jobs, because querying the ID of a forgotten job is an error.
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
        Some(QueueEntry {
            stage,
            task: task.parse().ok(),
            state: state.into(),
            reason: reason.into(),
        })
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
    // These variables would hide jobs from `squeue` and `scancel`.
    let is_filter = |name: &OsString| {
        ["SQUEUE_", "SCANCEL_"].iter().any(|start| name.to_string_lossy().starts_with(start))
    };
    for name in env::vars_os().map(|(name, _)| name).filter(is_filter) {
        command.env_remove(name);
    }
    // Inside another Slurm job, tasks would inherit this variable although their CPU count differs.
    command.env_remove("SLURM_CPUS_PER_TASK");
    let output = command.spawn().and_then(|mut child| {
        // A command that rejects its flags reads no input, and its own message explains more.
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
