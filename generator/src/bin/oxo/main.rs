//! The `oxo` command. The Python package compiles `cli/` too, to be the same command.

mod allocator;
mod cli;

use std::process::ExitCode;

fn main() -> ExitCode {
    allocator::spare_addresses();
    cli::main(std::env::args_os().collect()).into()
}
