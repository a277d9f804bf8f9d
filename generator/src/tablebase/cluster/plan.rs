//! The commands that finish a tablebase, whoever runs them.

use std::ffi::OsStr;
use std::io;
use std::path::{Path, absolute};

use crate::rules::owned::Rules;
use crate::support::error::{AtPath, Error, Result};
use crate::support::options::Options;
use crate::support::output::{self, Target};
use crate::tablebase::build::folder::{Folder, Label, Task};
use crate::tablebase::build::job::Job;
use crate::tablebase::build::task::PLIES_KEPT;

/// Unless their number is given, the largest ply gets a task for so many bytes of tiles.
const TASK_BYTES: u64 = 256 << 20;

/// With so many a ply, a whole job stays well below Slurm's usual limit of 10,000 in the queue.
const USUAL_MOST_TASKS: u64 = 100;

/// A tablebase that is made in a work folder.
pub struct Work {
    pub(super) folder: Folder,
}

/// Commands that may run at once, when all those of the stage before are done.
pub struct Stage {
    /// The last stage has none: it joins the blocks.
    pub ply: Option<usize>,
    /// The numbers of a ply's tasks.
    pub tasks: Vec<usize>,
    /// For `sh`. A task's number follows it.
    pub(super) command: String,
}

impl Stage {
    /// Each one for `sh`.
    pub fn commands(&self) -> Vec<String> {
        match self.ply {
            Some(_) => self.tasks.iter().map(|task| format!("{} {task}", self.command)).collect(),
            None => vec![self.command.clone()],
        }
    }
}

impl Work {
    /// Touches no file. A folder that has work in it already knows its number of tasks.
    pub fn new(
        rules: &Rules,
        path: &Path,
        tasks: Option<usize>,
        options: &Options,
    ) -> Result<Work> {
        let job = Job::new(rules, options)?;
        let by_size = job.sweep.needs.disk(1).div_ceil(TASK_BYTES).clamp(1, USUAL_MOST_TASKS);
        let begun = Label::read(path)?.map(|label| label.tasks);
        let tasks = tasks.or(begun).unwrap_or(by_size as usize);
        if path.exists() && !path.is_dir() {
            return unfit(path, "this is not a folder");
        }
        let folder = Folder::new(&absolute(path).at(path)?, job, tasks)?;
        folder.is_started()?;
        Ok(Work { folder })
    }

    /// The most bytes that the folder and the table take together, and that a task's thread does.
    pub fn disk_and_memory(&self) -> [u64; 2] {
        let Job { sweep, .. } = &self.folder.job;
        [self.folder.job.disk(sweep.needs.disk(PLIES_KEPT)), sweep.needs.memory(1)]
    }

    /// What is left to do. `program` is the `oxo` command with its options, and `game` names the rules.
    pub fn plan(&self, program: &[&OsStr], game: &str, out: &Path) -> Result<Vec<Stage>> {
        self.check_output(out)?;
        // A task may start in another folder.
        let game = match Path::new(game) {
            name if Rules::is_built_in(game) => name.into(),
            file if file.is_file() && Target::of(file)?.has_folder() => absolute(file).at(file)?,
            file => return unfit(file, "tasks can only read a game from a file with a name"),
        };
        let quoted = |word: &OsStr| {
            let text = word.to_str().and_then(|text| shlex::try_quote(text).ok());
            let refuse =
                || unfit(word.as_ref(), "a task's command can't hold this name, as it is not text");
            text.map_or_else(refuse, |text| Ok(String::from(text)))
        };
        let program =
            program.iter().map(|word| quoted(word)).collect::<Result<Vec<_>>>()?.join(" ");
        let (game, work) = (quoted(game.as_os_str())?, quoted(self.folder.path.as_os_str())?);
        let common =
            format!("{program} task {game} --work {work} --tasks {}", self.folder.label.tasks);

        let stage = |tasks: Vec<Task>| Stage {
            ply: Some(tasks[0].ply),
            tasks: tasks.iter().map(|task| task.index).collect(),
            command: format!("{common} --ply {} --index", tasks[0].ply),
        };
        let command = format!("{common} --join {}", quoted(absolute(out).at(out)?.as_os_str())?);
        let join = Stage { ply: None, tasks: Vec::new(), command };
        Ok(self.folder.missing()?.into_iter().map(stage).chain([join]).collect())
    }

    /// Refuses now what the join would, hours later.
    fn check_output(&self, out: &Path) -> Result<()> {
        let (whole, work) = (absolute(out).at(out)?, &self.folder.path);
        if work.starts_with(&whole) || !Target::of(out)?.has_folder() {
            unfit(out, "the last task can only write a regular file, apart from the work folder")
        } else if whole.parent() == Some(work) && !work.exists() {
            Ok(())
        } else {
            output::check_writable(out)
        }
    }

    /// Does one task, unless it is done. Returns whether there was anything to do.
    pub fn run(&self, ply: usize, index: usize) -> Result<bool> {
        let known = match self.folder.tasks(ply).count() {
            0 => format!("the plies are 0 to {}", self.folder.job.rules.cell_count()),
            count if count <= index => format!("it has 0 to {}", count - 1),
            _ => return self.folder.run(Task { ply, index }),
        };
        Err(Error::NoSuchTask { ply, index, known })
    }

    /// Writes the table, and returns its size.
    pub fn join(&self, out: &Path) -> Result<u64> {
        self.folder.join(out)
    }
}

fn unfit<T>(path: &Path, cause: &str) -> Result<T> {
    Err(io::Error::other(cause)).at(path)
}
