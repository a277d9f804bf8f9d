//! Plans the commands that finish a tablebase, independently of any scheduler.

use std::ffi::OsStr;
use std::io;
use std::path::{Path, absolute};

use crate::rules::owned::Rules;
use crate::support::error::{AtPath, Error, Result};
use crate::support::options::Options;
use crate::support::output::{self, Target};
use crate::tablebase::build::folder::{JobId, Task, WorkFolder};
use crate::tablebase::build::job::Job;
use crate::tablebase::build::task::PLIES_KEPT;

/// By default, the largest ply gets one task for this many bytes of tiles.
const TASK_BYTES: u64 = 256 << 20;

/// This many tasks per ply keep a job well below Slurm's default limit of 10,000 queued jobs.
const DEFAULT_MAX_TASKS: u64 = 100;

/// A tablebase that separate processes build in a shared work folder.
pub struct ClusterJob {
    pub(super) folder: WorkFolder,
}

/// Commands that can run in parallel once the previous stage has finished.
pub struct Stage {
    /// The ply to solve. `None` for the last stage, which joins the blocks.
    pub ply: Option<usize>,
    /// The indices of the ply's tasks to run.
    pub tasks: Vec<usize>,
    /// A shell command, to be followed by a task's index.
    pub(super) command: String,
}

impl Stage {
    /// The stage's shell commands.
    pub fn commands(&self) -> Vec<String> {
        match self.ply {
            Some(_) => self.tasks.iter().map(|task| format!("{} {task}", self.command)).collect(),
            None => vec![self.command.clone()],
        }
    }
}

impl ClusterJob {
    /// Prepares a job, without writing any file. A folder with work in it supplies the default for
    /// `tasks`.
    ///
    /// # Errors
    /// If the game can't have a tablebase, `tasks` is over the limit, or `path` is not a folder or
    /// belongs to another job.
    pub fn new(
        rules: &Rules,
        path: &Path,
        tasks: Option<usize>,
        options: &Options,
    ) -> Result<ClusterJob> {
        let job = Job::new(rules, options)?;
        let by_size = job.sweep.footprint.disk(1).div_ceil(TASK_BYTES).clamp(1, DEFAULT_MAX_TASKS);
        let begun = JobId::read(path)?.map(|id| id.tasks);
        let tasks = tasks.or(begun).unwrap_or(by_size as usize);
        if path.exists() && !path.is_dir() {
            return refuse_path(path, "this is not a folder");
        }
        let folder = WorkFolder::new(&absolute(path).at(path)?, job, tasks)?;
        folder.is_started()?;
        Ok(ClusterJob { folder })
    }

    /// The peak disk space for the folder and the table, and the memory for one thread, in bytes.
    pub fn disk_and_memory(&self) -> [u64; 2] {
        let Job { sweep, .. } = &self.folder.job;
        [self.folder.job.disk(sweep.footprint.disk(PLIES_KEPT)), sweep.footprint.memory(1)]
    }

    /// The stages that remain. `program` is the `oxo` command with its options, and `game` names
    /// the rules.
    ///
    /// # Errors
    /// If a task could not read the game or write `out`, a path is not Unicode, or the work folder
    /// is unreadable.
    pub fn plan(&self, program: &[&OsStr], game: &str, out: &Path) -> Result<Vec<Stage>> {
        self.check_output(out)?;
        // A task may start in another folder.
        let game = match Path::new(game) {
            name if Rules::is_built_in(game) => name.into(),
            file if file.is_file() && Target::of(file)?.has_folder() => absolute(file).at(file)?,
            file => {
                return refuse_path(file, "tasks can only read a game from a named regular file");
            }
        };
        let quoted = |word: &OsStr| {
            let text = word.to_str().and_then(|text| shlex::try_quote(text).ok());
            let refuse = || {
                refuse_path(
                    word.as_ref(),
                    "this name is not valid Unicode, so a task's command can't contain it",
                )
            };
            text.map_or_else(refuse, |text| Ok(String::from(text)))
        };
        let program =
            program.iter().map(|word| quoted(word)).collect::<Result<Vec<_>>>()?.join(" ");
        let (game, work) = (quoted(game.as_os_str())?, quoted(self.folder.path.as_os_str())?);
        let common =
            format!("{program} task {game} --work {work} --tasks {}", self.folder.id.tasks);

        let stage = |tasks: Vec<Task>| Stage {
            ply: Some(tasks[0].ply),
            tasks: tasks.iter().map(|task| task.index).collect(),
            command: format!("{common} --ply {} --index", tasks[0].ply),
        };
        let command = format!("{common} --join {}", quoted(absolute(out).at(out)?.as_os_str())?);
        let join = Stage { ply: None, tasks: Vec::new(), command };
        Ok(self.folder.missing()?.into_iter().map(stage).chain([join]).collect())
    }

    /// Rejects an unusable output now, rather than hours later in the join.
    fn check_output(&self, out: &Path) -> Result<()> {
        let (whole, work) = (absolute(out).at(out)?, &self.folder.path);
        if work.starts_with(&whole) || !Target::of(out)?.has_folder() {
            refuse_path(out, "the output must be a regular file, separate from the work folder")
        } else if whole.parent() == Some(work) && !work.exists() {
            Ok(())
        } else {
            output::check_writable(out)
        }
    }

    /// Runs one task, unless it has finished before. Returns whether it ran.
    ///
    /// # Errors
    /// If there is no such task, its input is missing or damaged, memory or disk space is short, or
    /// a file can't be written.
    pub fn run(&self, ply: usize, index: usize) -> Result<bool> {
        let known = match self.folder.tasks(ply).count() {
            0 => format!("the plies are 0 to {}", self.folder.job.rules.cell_count()),
            count if count <= index => format!("its tasks are 0 to {}", count - 1),
            _ => return self.folder.run(Task { ply, index }),
        };
        Err(Error::NoSuchTask { ply, index, known })
    }

    /// Writes the table, and returns its size.
    ///
    /// # Errors
    /// If a task's blocks are missing or damaged, or `out` can't be written.
    pub fn join(&self, out: &Path) -> Result<u64> {
        self.folder.join(out)
    }
}

fn refuse_path<T>(path: &Path, cause: &str) -> Result<T> {
    Err(io::Error::other(cause)).at(path)
}
