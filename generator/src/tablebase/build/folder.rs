//! The folder in which a job's tasks keep their files, and what those say is left to do.
//!
//! ```text
//! oxo-job          the version, the tasks a ply, and the game
//! 17-003.tiles     what task 3 of ply 17 hands on to ply 16
//! 17-003.blocks    its part of the table
//! ```

use std::fs::{self, File};
use std::io::{self, ErrorKind, Read};
use std::ops::Range;
use std::path::{Path, PathBuf};

use oxo_player::table::Header;
use xxhash_rust::xxh3::xxh3_64_with_seed;

use super::draft;
use super::job::Job;
use super::record::Record;
use crate::rules::owned::Rules;
use crate::support::error::{AtPath, Error, Result, check_count};
use crate::support::limits::MAX_TASKS;
use crate::support::output;
use crate::support::resources::need_disk;
use crate::support::work_file::{STAMP, decode, encode};

const LABEL: &str = "oxo-job";

/// A run of one ply's strips.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Task {
    pub ply: usize,
    pub index: usize,
}

#[derive(Clone, Copy)]
pub(super) enum Part {
    Tiles,
    Blocks,
}

/// Which job a folder holds.
#[derive(PartialEq, bincode::Encode, bincode::Decode)]
pub(crate) struct Label {
    /// The most that a ply has.
    pub tasks: usize,
    /// The table's head with an empty index: its format version, layout and rules.
    head: Vec<u8>,
}

impl Label {
    /// The label of a folder, if it has one. Fails if that is damaged or from another version.
    pub fn read(folder: &Path) -> Result<Option<Label>> {
        let path = folder.join(LABEL);
        if !path.exists() {
            return Ok(None);
        }
        let bytes = fs::read(&path).at(&path)?;
        let mut encoded = bytes.strip_prefix(STAMP).ok_or(Error::ForeignWork(folder.into()))?;
        let what = format!("its file {LABEL} is damaged");
        Ok(Some(decode(&mut encoded).ok_or(Error::OtherWork { path: folder.into(), what })?))
    }

    fn to_bytes(&self) -> Vec<u8> {
        [STAMP, &encode(self)].concat()
    }

    pub fn rules(&self) -> Option<Rules> {
        Rules::decode(Header::read(&self.head).ok()?.rules).ok()
    }
}

pub(crate) struct Folder {
    pub path: PathBuf,
    pub job: Job,
    pub label: Label,
    /// The strips of each task of each ply.
    pub(super) runs: Vec<Vec<Range<usize>>>,
}

impl Folder {
    /// Cuts each ply into at most so many tasks, and touches no file.
    pub fn new(path: &Path, job: Job, tasks: usize) -> Result<Folder> {
        check_count("tasks", tasks, MAX_TASKS)?;
        let label = Label { tasks, head: job.head(&[])? };
        let layouts = job.sweep.layouts.iter();
        let runs =
            layouts.map(|layout| layout.split(layout.strips(), tasks.max(1) as u64)).collect();
        Ok(Folder { path: path.into(), job, label, runs })
    }

    /// Whether this job has started here. The work of another is refused.
    pub fn is_started(&self) -> Result<bool> {
        let Some(label) = Label::read(&self.path)? else { return Ok(false) };
        if label == self.label {
            return Ok(true);
        }
        let game = label.rules().map(|rules| rules.name_beside(&self.job.rules));
        let what = format!("{} with --tasks {}", game.as_deref().unwrap_or("a game"), label.tasks);
        Err(Error::OtherWork { path: self.path.clone(), what })
    }

    pub fn start(&self) -> Result<()> {
        if self.is_started()? {
            return Ok(());
        }
        fs::create_dir_all(&self.path).at(&self.path)?;
        output::write(&self.path.join(LABEL), |file| file.write_all(&self.label.to_bytes()))
    }

    /// Refuses if the disk can't take so many bytes of tiles, the blocks and the table.
    pub fn need_disk(&self, tile_bytes: u64) -> Result<()> {
        let held: u64 = self.files().filter_map(|file| file.metadata().ok()).map(|m| m.len()).sum();
        let bytes = self.job.disk(tile_bytes).saturating_sub(held);
        let path = std::path::absolute(&self.path).at(&self.path)?;
        let existing = path.ancestors().find(|folder| folder.exists()).unwrap_or(&path);
        need_disk(&self.job.sweep.job, bytes, existing)
    }

    /// None, past the last ply.
    pub fn tasks(&self, ply: usize) -> impl Iterator<Item = Task> + use<> {
        (0..self.runs.get(ply).map_or(0, Vec::len)).map(move |index| Task { ply, index })
    }

    /// The tasks that have yet to run, for each ply that has any, in the order of solving. A task
    /// that is done runs again if its tiles are gone and still wanted.
    pub fn missing(&self) -> Result<Vec<Vec<Task>>> {
        let (mut plies, mut wants_tiles) = (Vec::new(), false);
        for ply in 0..self.runs.len() {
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

    /// Only their reader finds out whether they are sound.
    pub fn has_tiles(&self, task: Task) -> bool {
        self.file(task, Part::Tiles).exists()
    }

    /// Damaged ones are named, and count as missing.
    pub(super) fn has_blocks(&self, task: Task) -> Result<bool> {
        match self.record(task) {
            Ok(_) => Ok(true),
            Err(Error::MissingShard(_)) => Ok(false),
            Err(damage @ Error::DamagedShard(_)) => {
                self.job.sweep.options.note(&format!("{damage}, and is made again"));
                Ok(false)
            }
            Err(error) => Err(error),
        }
    }

    /// Refuses the first damaged file of blocks.
    pub fn check_blocks(&self) -> Result<()> {
        let tasks = (0..self.runs.len()).flat_map(|ply| self.tasks(ply));
        let mut done = tasks.filter(|&task| self.file(task, Part::Blocks).exists());
        done.try_for_each(|task| self.record(task).map(drop))
    }

    fn record(&self, task: Task) -> Result<Record> {
        let path = self.file(task, Part::Blocks);
        if !path.exists() {
            return Err(Error::MissingShard(path));
        }
        Record::open(&path, self.seed(task))
    }

    /// Writes the table from all the tasks' blocks, and returns its size.
    pub fn join(&self, out: &Path) -> Result<u64> {
        let (head, records, bytes) = self.parts()?;
        output::write(out, |table| {
            table.write_all(&head)?;
            records.iter().try_for_each(|record| record.copy_blocks(table))
        })?;
        self.remove_tiles(0..self.runs.len())?;
        Ok(bytes)
    }

    /// Whether a file has this table's head and size.
    #[cfg_attr(not(feature = "cli"), allow(dead_code))]
    pub fn is_joined_in(&self, out: &Path) -> Result<bool> {
        let (head, _, bytes) = self.parts()?;
        let mut found = vec![0; head.len()];
        let is_read = File::open(out).and_then(|mut file| file.read_exact(&mut found)).is_ok();
        Ok(is_read && found == head && out.metadata().is_ok_and(|file| file.len() == bytes))
    }

    /// The table's head, the records that hold its blocks, and its size.
    fn parts(&self) -> Result<(Vec<u8>, Vec<Record>, u64)> {
        let tasks = (0..self.runs.len()).rev().flat_map(|ply| self.tasks(ply));
        let records = tasks.map(|task| self.record(task)).collect::<Result<Vec<_>>>()?;
        let (mut index, mut bytes) = (Vec::new(), 0);
        for record in &records {
            let start = index.len();
            index.extend_from_slice(&record.index);
            index[start..].iter_mut().for_each(|entry| entry.end += bytes);
            bytes = index.last().map_or(0, |last| last.end);
        }
        let head = self.job.head(&index)?;
        bytes += head.len() as u64;
        Ok((head, records, bytes))
    }

    pub(super) fn remove_tiles(&self, plies: Range<usize>) -> Result<()> {
        let mut tasks = plies.flat_map(|ply| self.tasks(ply));
        tasks.try_for_each(|task| remove(&self.file(task, Part::Tiles)))
    }

    /// Removes the files of any job, and no others.
    pub(super) fn clear(&self) -> Result<()> {
        self.files().try_for_each(|file| remove(&file))?;
        remove(&self.path.join(LABEL))
    }

    pub(super) fn file(&self, Task { ply, index }: Task, part: Part) -> PathBuf {
        self.path.join(format!("{ply:02}-{index:03}.{}", ["tiles", "blocks"][part as usize]))
    }

    /// The tasks' files that are there.
    fn files(&self) -> impl Iterator<Item = PathBuf> {
        let is_ours = |name: &str| {
            let kind = name.trim_start_matches(|c: char| c.is_ascii_digit() || c == '-');
            kind.len() < name.len()
                && [".tiles", ".blocks"].contains(&kind.trim_end_matches(draft::SUFFIX))
        };
        let entries = fs::read_dir(&self.path).into_iter().flatten().flatten();
        entries.filter(move |entry| is_ours(&entry.file_name().to_string_lossy())).map(|e| e.path())
    }

    /// Tells a task's files from those of any other task or job.
    pub(super) fn seed(&self, task: Task) -> u64 {
        xxh3_64_with_seed(&self.label.to_bytes(), (task.ply * MAX_TASKS + task.index) as u64)
    }
}

pub(super) fn remove(path: &Path) -> Result<()> {
    let gone =
        |cause: io::Error| if cause.kind() == ErrorKind::NotFound { Ok(()) } else { Err(cause) };
    fs::remove_file(path).or_else(gone).at(path)
}
