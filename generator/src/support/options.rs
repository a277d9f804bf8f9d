//! How the work is done. None of it changes a result.

use std::sync::Arc;

/// What the process takes without any job: its code, its stacks and its buffers.
pub(super) const PROCESS_BYTES: u64 = 8 << 20;

/// Told how long work is going. Calls come from any thread.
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
    /// The most bytes that the live solver's transposition tables take together.
    pub memory: usize,
    /// A job that needs up to this many bytes is tried, whatever the system says is free.
    pub assured_memory: u64,
    /// The most bytes that a census or a tablebase takes, by keeping its plies on disk. A job whose
    /// floor is higher takes that, and tells [`Progress::note`]. Without one, what is free is the limit.
    /// With gravity, `avoid` or `marks`, a job that would take more is refused.
    pub memory_limit: Option<u64>,
    /// Whether the live solver folds symmetric positions.
    pub symmetry: bool,
    /// Use no BMI2 or AVX2, even on a CPU that has them.
    pub portable: bool,
    /// Where progress is reported.
    pub progress: Option<Arc<dyn Progress>>,
}

impl Default for Options {
    fn default() -> Self {
        Options {
            memory: 1 << 30,
            assured_memory: 0,
            memory_limit: None,
            symmetry: true,
            portable: false,
            progress: None,
        }
    }
}

impl Options {
    /// These options, for a part of a task that reports its own progress.
    pub(crate) fn quiet(&self) -> Options {
        Options { progress: None, ..self.clone() }
    }

    /// Sets every figure of memory so that the whole process keeps to this many bytes.
    #[cfg(feature = "cli")]
    pub(crate) fn limit_memory(&mut self, bytes: u64) {
        (self.assured_memory, self.memory_limit) = (bytes, Some(bytes));
        self.memory = left_for_job(bytes) as usize;
    }

    /// These options, for a live solver that serves a larger job and leaves it half of the limit.
    pub(crate) fn sharing_memory(&self) -> Options {
        let half = self.memory_limit.map_or(u64::MAX, |limit| left_for_job(limit) / 2);
        Options { memory: (self.memory as u64).min(half) as usize, ..self.clone() }
    }

    pub(crate) fn begin(&self, task: &str, total: Option<u64>) {
        self.progress.iter().for_each(|progress| progress.begin(task, total));
    }

    pub(crate) fn advance(&self, positions: usize) {
        self.progress.iter().for_each(|progress| progress.advance(positions as u64));
    }

    pub(crate) fn note(&self, message: &str) {
        self.progress.iter().for_each(|progress| progress.note(message));
    }
}

/// What a limit leaves beside the process itself. A tiny one can't be kept, and still leaves half.
fn left_for_job(limit: u64) -> u64 {
    limit - PROCESS_BYTES.min(limit / 2)
}
