//! The `oxo` command. It lives in the library, so that the Python package can be the command too.

mod allocator;

use std::process::ExitCode;

fn main() -> ExitCode {
    allocator::spare_addresses();
    oxo_generator::cli::main(std::env::args_os().collect()).into()
}
