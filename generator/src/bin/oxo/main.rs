//! The `oxo` command. It parses arguments and prints; the library does the work.

mod advice;
mod allocator;
mod args;
mod console;
mod export;
mod games;
mod json;
mod picture;
mod play;
mod positions;
mod printable;
mod progress;
mod tables;

use std::process::ExitCode;

use anyhow::{Result, anyhow};
use clap::{CommandFactory, Parser};
use oxo_generator::command::open_table;
use oxo_generator::{Check, Request};

use args::{Cli, Command};
use console::Console;

fn main() -> ExitCode {
    allocator::spare_addresses();
    let cli = Cli::parse_from(args::shielded(std::env::args_os().collect()));
    let mut console = Console::new(&cli.settings);
    let result = run(cli, &mut console);
    console.finish(result)
}

fn run(cli: Cli, console: &mut Console) -> Result<()> {
    let threads = cli.settings.threads.map_or(0, usize::from);
    rayon::ThreadPoolBuilder::new()
        .num_threads(threads)
        .build_global()
        .map_err(|cause| anyhow!("can't start the threads: {cause}; try `--threads 1`"))?;
    console.leave_on_interrupt()?;

    match cli.command {
        Command::Build { names, check, all, manifest } => {
            tables::build(console, &manifest, &names, [all, check])
        }
        Command::Compile { game, kind, scope, guarantee, compress, out } => tables::compile(
            console,
            &game,
            Request::new(kind.into(), scope.into(), guarantee.into(), compress)?,
            &out,
        ),
        Command::Verify { files, manifest, full, against, plain, no_solver } => {
            let against = against.map(|path| open_table(&path, &console.options)).transpose()?;
            let check = match &against {
                values if plain => Check::Plain(values.as_ref()),
                Some(values) => Check::Against(values),
                None if full => Check::Full,
                None if no_solver => Check::Promise,
                None => Check::Solver,
            };
            tables::verify(console, &files, &manifest, check)
        }
        Command::Inspect { files } => tables::inspect(console, &files),
        Command::Export { file, format, symbol, out } => {
            export::export(console, &file, format, symbol.as_deref(), out.as_deref())
        }
        Command::Solve { game, position, notation, search } => {
            positions::solve(console, &game, &position, notation.numbers, search.into())
        }
        Command::Census { game } => games::census(console, &game),
        Command::Probe { source, positions, notation, search, boards } => {
            positions::probe(console, &source, &positions, notation.numbers, boards, search.into())
        }
        Command::Odds { source, x, o } => games::odds(console, &source, [x, o]),
        Command::Survey { games, search } => games::survey(console, games, search.into()),
        Command::Chart { nodes } => games::chart(console, nodes),
        Command::Play { source, level, person, seed } => {
            play::play(console, &source, level, person, seed)
        }
        Command::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Cli::command(), "oxo", &mut script);
            console.say(String::from_utf8_lossy(&script).trim_end());
            Ok(())
        }
    }
}
