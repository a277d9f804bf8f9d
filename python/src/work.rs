//! Runs the library's work beside Python, and stops it at Ctrl-C.
//!
//! The library reports its progress many times a second, at points where its state is consistent.
//! After Ctrl-C, the next report on each of the call's threads unwinds that thread's stack.

use std::cell::OnceCell;
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use oxo_generator::{Options, Progress};
use pyo3::exceptions::{PyOSError, PyValueError};
use pyo3::prelude::*;
use rayon::{ThreadPool, ThreadPoolBuilder};

use crate::cli::advice;

pyo3::create_exception!(
    oxo,
    Error,
    PyValueError,
    "What the oxo command would refuse, in its words."
);

const SIGNAL_INTERVAL: Duration = Duration::from_millis(50);

struct Pool {
    /// A forked process, such as a data loader's, has none of its parent's threads.
    process: u32,
    /// Only Python's main thread gets signals. It has its own pool, so that no other call is stopped.
    is_for_main_thread: bool,
    threads: ThreadPool,
    is_interrupted: Arc<AtomicBool>,
}

thread_local! {
    /// The flag of the pool that this thread belongs to.
    static IS_INTERRUPTED: OnceCell<Arc<AtomicBool>> = const { OnceCell::new() };
}

/// Unwinds to [`work`] if this thread's call has been interrupted.
pub fn stop_if_interrupted() {
    let is_set = IS_INTERRUPTED.with(|flag| flag.get().is_some_and(|flag| flag.load(Relaxed)));
    if is_set && !std::thread::panicking() {
        resume_unwind(Box::new(()));
    }
}

struct Interruptible;

impl Progress for Interruptible {
    fn begin(&self, _: &str, _: Option<u64>) {
        stop_if_interrupted();
    }

    fn advance(&self, _: u64) {
        stop_if_interrupted();
    }

    fn note(&self, _: &str) {}
}

/// The options with which a job can be interrupted.
pub fn options() -> Options {
    let mut options = Options::default();
    options.progress = Some(Arc::new(Interruptible));
    options
}

/// Does a job on the library's threads, with the GIL released.
pub fn work<T: Send>(
    py: Python<'_>,
    job: impl FnOnce() -> oxo_generator::Result<T> + Send,
) -> PyResult<T> {
    let pool = pool(py)?;
    let (sender, receiver) = mpsc::channel();
    let outcome = py.detach(move || {
        let outcome = pool.threads.in_place_scope(|scope| {
            scope.spawn(move |_| drop(sender.send(catch_unwind(AssertUnwindSafe(job)))));
            loop {
                match receiver.recv_timeout(SIGNAL_INTERVAL) {
                    Err(RecvTimeoutError::Timeout) => {}
                    outcome => return Ok(outcome.expect("the job always sends its outcome")),
                }
                if let Err(interrupt) = Python::attach(|py| py.check_signals()) {
                    pool.is_interrupted.store(true, Relaxed);
                    return Err(interrupt);
                }
            }
        });
        pool.is_interrupted.store(false, Relaxed);
        outcome
    });
    let result = outcome?.unwrap_or_else(|panic| resume_unwind(panic));
    result.map_err(|error| match advice::for_error(&error) {
        Some(advice) => Error::new_err(format!("{error}; {advice}")),
        None => Error::new_err(error.to_string()),
    })
}

fn pool(py: Python<'_>) -> PyResult<Arc<Pool>> {
    static POOLS: Mutex<Vec<Arc<Pool>>> = Mutex::new(Vec::new());
    let threading = py.import("threading")?;
    let is_for_main_thread =
        threading.call_method0("current_thread")?.is(threading.call_method0("main_thread")?);
    let (process, mut pools) =
        (std::process::id(), POOLS.lock().unwrap_or_else(PoisonError::into_inner));
    let is_it = |pool: &&Arc<Pool>| {
        (pool.process, pool.is_for_main_thread) == (process, is_for_main_thread)
    };
    if let Some(pool) = pools.iter().find(is_it) {
        return Ok(pool.clone());
    }

    let is_interrupted = Arc::new(AtomicBool::new(false));
    let flag = is_interrupted.clone();
    let threads = ThreadPoolBuilder::new()
        .start_handler(move |_| IS_INTERRUPTED.with(|own| drop(own.set(flag.clone()))))
        .build()
        .map_err(|why| PyOSError::new_err(why.to_string()))?;
    let pool = Arc::new(Pool { process, is_for_main_thread, threads, is_interrupted });
    pools.push(pool.clone());
    Ok(pool)
}
