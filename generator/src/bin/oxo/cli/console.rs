//! Results on standard output; progress and errors on standard error.
//!
//! Printing never stops a command, so a closed pipe changes no verdict and leaves no work half done.

use std::fmt::Display;
use std::io::{self, BufWriter, Stdout, Write};
use std::path::Path;
use std::sync::Arc;

use oxo_generator::open::source::Source;
use oxo_generator::support::output::exit_between_writes;
use oxo_generator::{Error, Options, Progress};
use same_file::Handle;

use super::advice;
use super::args::Settings;
use super::printable::{json_line, printable};
use super::progress::Bar;

/// What a shell reports for a process that Ctrl-C ended.
const INTERRUPTED: i32 = 130;

pub struct Console {
    pub json: bool,
    pub options: Options,
    pub out: BufWriter<Stdout>,
    /// The error that closed standard output.
    blocked: Option<io::Error>,
    bar: Arc<Bar>,
    /// Some input was refused or some check failed, though the command went on.
    failed: bool,
}

impl Console {
    pub fn new(settings: &Settings) -> Console {
        let bar = Arc::new(Bar::hidden());
        let mut options = Options::default();
        options.memory_limit = settings.memory.map(|bytes| bytes as u64);
        options.symmetry = !settings.no_symmetry;
        options.portable = settings.portable;
        options.progress = Some(bar.clone());
        let out = BufWriter::with_capacity(1 << 16, io::stdout());
        Console { json: settings.json, options, out, blocked: None, bar, failed: false }
    }

    /// Every file is written whole or checkpointed, so Ctrl-C has only the screen to tidy.
    pub fn leave_on_interrupt(&self) -> Result<(), ctrlc::Error> {
        let bar = self.bar.clone();
        ctrlc::set_handler(move || {
            let bar = bar.current().clone();
            let task = if bar.is_finished() { String::new() } else { bar.message() };
            bar.finish_and_clear();
            let _ = writeln!(io::stderr(), "\n{}", format!("oxo: interrupted {task}").trim_end());
            exit_between_writes(INTERRUPTED);
        })
    }

    pub fn begin(&self, task: &str) {
        self.bar.begin(task, None);
    }

    /// Shows that a search is under way, where one can take a while.
    pub fn thinking(&self, source: &Source) {
        if source.may_be_slow() {
            self.begin("solving");
        }
    }

    /// Prints text, which may wait in the buffer.
    pub fn print(&mut self, text: impl Display) {
        self.bar.clear();
        if self.blocked.is_none() {
            self.blocked = write!(self.out, "{text}").err();
        }
    }

    pub fn say(&mut self, line: impl Display) {
        self.print(format_args!("{line}\n"));
    }

    /// Prints a result at once, for a script or for a person.
    pub fn report(&mut self, json: serde_json::Value, text: impl Display) {
        if self.json {
            self.say(json_line(&json))
        } else {
            self.say(text)
        }
        self.flush();
    }

    pub fn flush(&mut self) {
        if self.blocked.is_none() {
            self.blocked = self.out.flush().err();
        }
    }

    /// Whether nobody reads the output any more.
    pub fn is_blocked(&self) -> bool {
        self.blocked.is_some()
    }

    /// Whether writing to this path is writing to standard output.
    pub fn is_output(path: &Path) -> bool {
        // Opening a pipe to compare it could wait for ever, so on Unix it is only looked at.
        #[cfg(unix)]
        let same = Handle::stdout().and_then(|out| {
            use std::os::unix::fs::MetadataExt;
            path.metadata().map(|file| (file.dev(), file.ino()) == (out.dev(), out.ino()))
        });
        #[cfg(not(unix))]
        let same = Handle::stdout().and_then(|out| Ok(out == Handle::from_path(path)?));
        same.unwrap_or(false)
    }

    /// Makes the exit code 1.
    pub fn fail(&mut self) {
        self.failed = true;
    }

    /// Prints an error and makes the exit code 1. The command may go on.
    pub fn complain(&mut self, message: impl Display) {
        self.complain_with(message, None);
    }

    /// As [`Console::complain`], with what would work.
    pub fn explain(&mut self, error: &Error) {
        self.complain_with(error, advice::for_error(error));
    }

    fn complain_with(&mut self, message: impl Display, advice: Option<String>) {
        self.bar.clear();
        // Earlier results must appear before the error.
        self.flush();
        let advice = advice.map(|advice| format!("; {advice}")).unwrap_or_default();
        let _ = writeln!(io::stderr(), "oxo: {}{advice}", printable(message));
        self.fail();
    }

    pub fn finish(mut self, result: anyhow::Result<()>) -> u8 {
        self.bar.clear();
        self.flush();
        match result.map_err(anyhow::Error::downcast) {
            Ok(()) => {}
            Err(Ok(Error::Output(cause))) => self.blocked = Some(cause),
            Err(Ok(error)) => self.explain(&error),
            Err(Err(error)) => self.complain(error),
        }
        match self.blocked.take() {
            Some(cause) if cause.kind() != io::ErrorKind::BrokenPipe => {
                self.complain(Error::Output(cause))
            }
            _ => {}
        }
        self.failed.into()
    }
}
