//! The native part of the Python package. `oxo/__init__.py` gives it its types and its words.

mod batch;
#[path = "../../generator/src/bin/oxo/cli/mod.rs"]
mod cli;
mod engine;
mod work;

use std::ffi::OsString;

use pyo3::prelude::*;

/// Runs the `oxo` command, and returns its exit code.
#[pyfunction]
fn main(py: Python<'_>, arguments: Vec<OsString>) -> u8 {
    py.detach(|| cli::main(arguments))
}

#[pymodule]
mod _oxo {
    #[pymodule_export]
    use super::engine::Engine;
    #[pymodule_export]
    use super::main;
    #[pymodule_export]
    use super::work::Error;
}
