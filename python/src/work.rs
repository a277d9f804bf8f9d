//! Runs the library's work beside Python.

use std::sync::{Arc, Mutex, PoisonError};

use oxo_generator::cli::explained;
use pyo3::exceptions::{PyOSError, PyValueError};
use pyo3::prelude::*;
use rayon::{ThreadPool, ThreadPoolBuilder};

pyo3::create_exception!(
    oxo,
    Error,
    PyValueError,
    "What the oxo command would refuse, in its words."
);

/// Does a job on the library's threads, with the GIL released.
pub fn work<T: Send>(
    py: Python<'_>,
    job: impl FnOnce() -> oxo_generator::Result<T> + Send,
) -> PyResult<T> {
    let pool = this_process_pool()?;
    py.detach(|| pool.install(job)).map_err(|error| Error::new_err(explained(&error)))
}

/// A forked process, such as a data loader's, has none of its parent's threads, and so needs its own.
fn this_process_pool() -> PyResult<Arc<ThreadPool>> {
    static POOLS: Mutex<Vec<(u32, Arc<ThreadPool>)>> = Mutex::new(Vec::new());
    let mut pools = POOLS.lock().unwrap_or_else(PoisonError::into_inner);
    if let Some((_, pool)) = pools.last().filter(|(owner, _)| *owner == std::process::id()) {
        return Ok(pool.clone());
    }
    let pool =
        ThreadPoolBuilder::new().build().map_err(|why| PyOSError::new_err(why.to_string()))?;
    let pool = Arc::new(pool);
    pools.push((std::process::id(), pool.clone()));
    Ok(pool)
}
