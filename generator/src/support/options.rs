//! Settings for how work is done. None of them changes a result.

use std::sync::Arc;

/// The memory that an idle process takes: its code, stacks and buffers.
pub(crate) const PROCESS_BYTES: u64 = 8 << 20;

/// Receives progress reports during long work. Calls come from any thread.
pub trait Progress: Send + Sync {
    /// A task starts, and ends the one before. `total` is its size, if that is known.
    fn begin(&self, task: &str, total: Option<u64>);
    /// This many more positions are done.
    fn advance(&self, positions: u64);
    /// Something happened that the user should know.
    fn note(&self, message: &str);
}

/// Settings for solving. Parallel work runs on the current `rayon` thread pool.
#[derive(Clone)]
#[non_exhaustive]
pub struct Options {
    /// The most bytes that the process should take, as `--memory` sets it. It caps the transposition
    /// table, and a census or a tablebase keeps to it by using the disk. A job of up to this size is
    /// tried even if the system says that less is free. `docs/limits.md` has the details.
    pub memory_limit: Option<u64>,
    /// Whether the live solver treats symmetric positions as one.
    pub symmetry: bool,
    /// Use no BMI2 or AVX2, even on a CPU that has them.
    pub portable: bool,
    /// Where progress is reported.
    pub progress: Option<Arc<dyn Progress>>,
    /// Whether the live solver is part of a larger job, and must leave that job half of the limit.
    pub(crate) shares_memory: bool,
}

impl Default for Options {
    fn default() -> Self {
        Options {
            memory_limit: None,
            symmetry: true,
            portable: false,
            progress: None,
            shares_memory: false,
        }
    }
}

impl Options {
    /// These options, for a part of a task that reports its own progress.
    pub(crate) fn quiet(&self) -> Options {
        Options { progress: None, ..self.clone() }
    }

    /// These options, for a live solver that serves a larger job and leaves it half of the limit.
    pub fn sharing_memory(&self) -> Options {
        Options { shares_memory: true, ..self.clone() }
    }

    pub(crate) fn begin(&self, task: &str, total: Option<u64>) {
        self.progress.iter().for_each(|progress| progress.begin(task, total));
    }

    pub(crate) fn advance(&self, positions: usize) {
        self.progress.iter().for_each(|progress| progress.advance(positions as u64));
    }

    /// Tells the user something, through [`Progress::note`].
    pub fn note(&self, message: &str) {
        self.progress.iter().for_each(|progress| progress.note(message));
    }
}
