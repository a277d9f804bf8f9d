//! The work folder, in which a job's tasks keep their files. The files show which tasks remain.
//!
//! ```text
//! oxo-job          the oxo version, the tasks per ply, and the game
//! 17-003.tiles     the tiles that task 3 of ply 17 writes for ply 16
//! 17-003.blocks    that task's segment of the table
//! ```

use std::fs::{self, File};
use std::io::{self, ErrorKind, Read};
use std::ops::Range;
use std::path::{Path, PathBuf};

use oxo_player::table::Header;
use xxhash_rust::xxh3::xxh3_64_with_seed;

use super::job::{Job, JoinedTable};
use super::partial_file;
use super::segment::Segment;
use crate::rules::owned::Rules;
use crate::support::error::{AtPath, Error, Result, check_count};
use crate::support::limits::MAX_TASKS;
use crate::support::output;
use crate::support::resources::need_disk;
use crate::support::work_file::{STAMP, decode, encode};

const ID_FILE: &str = "oxo-job";

/// A range of one ply's strips, which one process solves.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Task {
    pub ply: usize,
    pub index: usize,
}

#[derive(Clone, Copy)]
pub(super) enum FileKind {
    Tiles,
    Blocks,
}

/// Identifies the job that a folder belongs to.
#[derive(PartialEq, bincode::Encode, bincode::Decode)]
pub(crate) struct JobId {
    /// The maximum number of tasks per ply.
    pub tasks: usize,
    /// The table's header with an empty index: its format version, layout and rules.
    head: Vec<u8>,
}

impl JobId {
    /// Reads a folder's job ID, if it has one.
    ///
    /// # Errors
    /// If the file is unreadable, damaged or from another oxo version.
    pub fn read(folder: &Path) -> Result<Option<JobId>> {
        let path = folder.join(ID_FILE);
        if !path.exists() {
            return Ok(None);
        }
        let bytes = fs::read(&path).at(&path)?;
        let mut encoded = bytes.strip_prefix(STAMP).ok_or(Error::ForeignWork(folder.into()))?;
        let what = format!("its file {ID_FILE} is damaged");
        Ok(Some(decode(&mut encoded).ok_or(Error::OtherWork { path: folder.into(), what })?))
    }

    fn to_bytes(&self) -> Vec<u8> {
        [STAMP, &encode(self)].concat()
    }

    pub fn rules(&self) -> Option<Rules> {
        Rules::decode(Header::read(&self.head).ok()?.rules).ok()
    }
}

pub(crate) struct WorkFolder {
    pub path: PathBuf,
    pub job: Job,
    pub id: JobId,
    /// The strips of each task of each ply.
    pub(super) task_strips: Vec<Vec<Range<usize>>>,
}

impl WorkFolder {
    /// Splits each ply into at most `tasks` tasks, without touching any file.
    ///
    /// # Errors
    /// If `tasks` is over the limit.
    pub fn new(path: &Path, job: Job, tasks: usize) -> Result<WorkFolder> {
        check_count("tasks", tasks, MAX_TASKS)?;
        let id = JobId { tasks, head: job.join(Vec::new())?.head };
        let layouts = job.sweep.layouts.iter();
        let task_strips =
            layouts.map(|layout| layout.split(layout.strips(), tasks.max(1) as u64)).collect();
        Ok(WorkFolder { path: path.into(), job, id, task_strips })
    }

    /// Whether this job has already started in the folder.
    ///
    /// # Errors
    /// If the folder belongs to another job, or as [`JobId::read`].
    pub fn is_started(&self) -> Result<bool> {
        let Some(id) = JobId::read(&self.path)? else { return Ok(false) };
        if id == self.id {
            return Ok(true);
        }
        let game = id.rules().map(|rules| rules.name_beside(&self.job.rules));
        let what = format!("{} with --tasks {}", game.as_deref().unwrap_or("a game"), id.tasks);
        Err(Error::OtherWork { path: self.path.clone(), what })
    }

    /// Creates the folder and its ID file, if necessary.
    ///
    /// # Errors
    /// As [`WorkFolder::is_started`], and if either can't be created.
    pub fn start(&self) -> Result<()> {
        if self.is_started()? {
            return Ok(());
        }
        fs::create_dir_all(&self.path).at(&self.path)?;
        output::write(&self.path.join(ID_FILE), |file| file.write_all(&self.id.to_bytes()))
    }

    /// Checks the disk space for this many bytes of tiles, the blocks and the table.
    ///
    /// # Errors
    /// If there is too little.
    pub fn need_disk(&self, tile_bytes: u64) -> Result<()> {
        let used: u64 = self.files().filter_map(|file| file.metadata().ok()).map(|m| m.len()).sum();
        let bytes = self.job.disk(tile_bytes).saturating_sub(used);
        let path = std::path::absolute(&self.path).at(&self.path)?;
        let existing = path.ancestors().find(|folder| folder.exists()).unwrap_or(&path);
        need_disk(&self.job.sweep.description, bytes, existing)
    }

    /// The tasks of a ply. There are none past the full board.
    pub fn tasks(&self, ply: usize) -> impl Iterator<Item = Task> + use<> {
        (0..self.task_strips.get(ply).map_or(0, Vec::len)).map(move |index| Task { ply, index })
    }

    /// The tasks that have yet to run, grouped by ply, in the order of solving. A finished task is
    /// included if its tiles are needed and no longer exist.
    ///
    /// # Errors
    /// If a segment's file can't be read.
    pub fn missing(&self) -> Result<Vec<Vec<Task>>> {
        let (mut plies, mut wants_tiles) = (Vec::new(), false);
        for ply in 0..self.task_strips.len() {
            let mut tasks = Vec::new();
            for task in self.tasks(ply) {
                if !self.has_blocks(task)? || wants_tiles && !self.has_tiles(task) {
                    tasks.push(task);
                }
            }
            wants_tiles = !tasks.is_empty();
            plies.extend(wants_tiles.then_some(tasks));
        }
        plies.reverse();
        Ok(plies)
    }

    /// Whether a task's tile file exists. Its checksums are verified only when the tiles are read.
    pub fn has_tiles(&self, task: Task) -> bool {
        self.file(task, FileKind::Tiles).exists()
    }

    /// Whether a task's segment is intact. A damaged one is reported, and counts as missing.
    pub(super) fn has_blocks(&self, task: Task) -> Result<bool> {
        match self.segment(task) {
            Ok(_) => Ok(true),
            Err(Error::MissingShard(_)) => Ok(false),
            Err(damage @ Error::DamagedShard(_)) => {
                self.job.sweep.options.note(&format!("{damage}, and will be rebuilt"));
                Ok(false)
            }
            Err(error) => Err(error),
        }
    }

    /// Verifies the segments that exist.
    ///
    /// # Errors
    /// If one is damaged or unreadable.
    pub fn check_blocks(&self) -> Result<()> {
        let tasks = (0..self.task_strips.len()).flat_map(|ply| self.tasks(ply));
        let mut done = tasks.filter(|&task| self.file(task, FileKind::Blocks).exists());
        done.try_for_each(|task| self.segment(task).map(drop))
    }

    fn segment(&self, task: Task) -> Result<Segment> {
        let path = self.file(task, FileKind::Blocks);
        if !path.exists() {
            return Err(Error::MissingShard(path));
        }
        Segment::open(&path, self.seed(task))
    }

    /// Writes the table from all the tasks' segments, removes the tiles, and returns the table's
    /// size.
    ///
    /// # Errors
    /// If a segment is missing or damaged, or the table can't be written.
    pub fn join(&self, out: &Path) -> Result<u64> {
        let joined = self.joined()?;
        output::write(out, |file| joined.write(file))?;
        self.remove_tiles(0..self.task_strips.len())?;
        Ok(joined.size)
    }

    /// Whether a file has this table's header, index and size.
    ///
    /// # Errors
    /// If a segment is missing or damaged.
    #[cfg_attr(not(feature = "cli"), allow(dead_code))]
    pub fn is_joined_in(&self, out: &Path) -> Result<bool> {
        let JoinedTable { head, size, .. } = self.joined()?;
        let mut found = vec![0; head.len()];
        let is_read = File::open(out).and_then(|mut file| file.read_exact(&mut found)).is_ok();
        Ok(is_read && found == head && out.metadata().is_ok_and(|file| file.len() == size))
    }

    fn joined(&self) -> Result<JoinedTable> {
        let tasks = (0..self.task_strips.len()).rev().flat_map(|ply| self.tasks(ply));
        self.job.join(tasks.map(|task| self.segment(task)).collect::<Result<_>>()?)
    }

    pub(super) fn remove_tiles(&self, plies: Range<usize>) -> Result<()> {
        let mut tasks = plies.flat_map(|ply| self.tasks(ply));
        tasks.try_for_each(|task| remove(&self.file(task, FileKind::Tiles)))
    }

    /// Removes oxo's work files, whichever job wrote them, and leaves all other files.
    pub(super) fn clear(&self) -> Result<()> {
        self.files().try_for_each(|file| remove(&file))?;
        remove(&self.path.join(ID_FILE))
    }

    pub(super) fn file(&self, Task { ply, index }: Task, kind: FileKind) -> PathBuf {
        self.path.join(format!("{ply:02}-{index:03}.{}", ["tiles", "blocks"][kind as usize]))
    }

    /// The tasks' files that exist.
    fn files(&self) -> impl Iterator<Item = PathBuf> {
        let is_ours = |name: &str| {
            let kind = name.trim_start_matches(|c: char| c.is_ascii_digit() || c == '-');
            kind.len() < name.len()
                && [".tiles", ".blocks"].contains(&kind.trim_end_matches(partial_file::SUFFIX))
        };
        let entries = fs::read_dir(&self.path).into_iter().flatten().flatten();
        entries.filter(move |entry| is_ours(&entry.file_name().to_string_lossy())).map(|e| e.path())
    }

    /// A hash that distinguishes a task's files from those of any other task or job.
    pub(super) fn seed(&self, task: Task) -> u64 {
        xxh3_64_with_seed(&self.id.to_bytes(), (task.ply * MAX_TASKS + task.index) as u64)
    }
}

pub(super) fn remove(path: &Path) -> Result<()> {
    let gone =
        |cause: io::Error| if cause.kind() == ErrorKind::NotFound { Ok(()) } else { Err(cause) };
    fs::remove_file(path).or_else(gone).at(path)
}
