//! Reads positions from the arguments or from standard input, and prints an answer for each.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;
use std::{io, thread};

use anyhow::Result;
use rayon::prelude::*;
use same_file::Handle;
use serde_json::json;

use super::console::Console;
use super::printable::{json_line, one_line};
use crate::Error;
use crate::command::{Effort, Line, Lines, Numbers, Parsed, Source, parse};
use crate::command::{Lack, Misreading};

/// Lines that have already arrived are answered together, in parallel.
const LINES_A_BATCH: usize = 1024;

const LONG: Duration = Duration::from_secs(10);

/// Where the positions come from, and how they are written.
#[derive(Clone, Copy, Default)]
pub struct Input<'a> {
    /// Without any, standard input is read.
    pub arguments: &'a [String],
    pub numbers: Option<Numbers>,
    /// Standard input has drawings, and not a position a line.
    pub boards: bool,
}

/// Gives what to print for a position, and the text that it was read from.
pub type Question<'a> = &'a (dyn Fn(Parsed, &str) -> Result<String, Error> + Sync);

pub struct Asker<'a> {
    source: &'a Source,
    effort: Effort,
    input: Input<'a>,
    has_run_long: AtomicBool,
}

impl<'a> Asker<'a> {
    pub fn new(source: &'a Source, effort: Effort, input: Input<'a>) -> Self {
        Asker { source, effort, input, has_run_long: false.into() }
    }

    pub fn ask(&self, console: &mut Console, question: Question<'_>) -> Result<()> {
        let goes_alone = self.source.may_be_slow() || self.effort.limit.is_some();
        let batch_size = if goes_alone { 1 } else { LINES_A_BATCH };
        for texts in self.input.arguments.chunks(batch_size) {
            let lines = texts.iter().map(|text| Line { text: text.clone(), refusal: None });
            self.answer(console, lines.collect(), question);
        }
        if !self.input.arguments.is_empty() {
            return Ok(());
        }

        let mut lines =
            if self.input.boards { Lines::drawings(io::stdin()) } else { Lines::new(io::stdin()) }?;
        // A file is read to its end, for the exit code. Any other input may have no end.
        let ends =
            Handle::stdin().and_then(|input| input.as_file().metadata()).is_ok_and(|m| m.is_file());
        let mut batch = Vec::new();
        while (ends || !console.is_blocked())
            && let Some(line) = lines.read()?
        {
            batch.push(line);
            if batch.len() == batch_size || !lines.is_ready() {
                self.answer(console, std::mem::take(&mut batch), question);
            }
        }
        self.answer(console, batch, question);
        Ok(())
    }

    /// Names the flags that would shorten a search, the first time that one runs long.
    pub fn patiently<T>(&self, console: &Console, search: impl FnOnce() -> T) -> T {
        if !self.source.may_be_slow() || self.effort.limit.is_some() {
            return search();
        }
        let ((_done, waiting), progress) = (mpsc::channel::<()>(), &console.options.progress);
        let advice = if self.effort.outcome_only {
            ""
        } else {
            ", and `--outcome-only` is often far quicker"
        };
        thread::scope(|scope| {
            let _done = _done;
            scope.spawn(move || {
                if waiting.recv_timeout(LONG) == Err(RecvTimeoutError::Timeout)
                    && !self.has_run_long.swap(true, Relaxed)
                {
                    let note = format!(
                        "still searching; `--time SECONDS` stops with what is proved{advice}"
                    );
                    progress.iter().for_each(|progress| progress.note(&note));
                }
            });
            search()
        })
    }

    fn answer(&self, console: &mut Console, lines: Vec<Line>, question: Question<'_>) {
        console.thinking(self.source);
        let answers = lines.into_par_iter().map(|Line { text, refusal }| {
            let parsed = refusal.map_or_else(|| self.parse(&text), Err);
            parsed.and_then(|parsed| question(parsed, &text)).map_err(|why| (text, why.to_string()))
        });
        for answer in self.patiently(console, || answers.collect::<Vec<_>>()) {
            match answer {
                Ok(printed) => console.say(printed),
                Err((text, error)) if console.json => {
                    console.fail();
                    console.say(json_line(&json!({ "position": text, "error": error })));
                }
                Err((text, error)) => console.complain(format!("\"{}\": {error}", one_line(&text))),
            }
        }
        console.flush();
    }

    fn parse(&self, text: &str) -> Result<Parsed, Error> {
        let read_by_line = self.input.arguments.is_empty() && !self.input.boards;
        parse(self.source.rules().game(), text, self.input.numbers)
            .map_err(|why| Error::Position(for_misreading(&why, read_by_line)))
    }
}

/// Why a position was not read, with the flag that would help. Only input that is read a line at a
/// time can have cut a drawing into its rows.
pub fn for_misreading(misreading: &Misreading, read_by_line: bool) -> String {
    let advice = match misreading.lacks {
        Some(Lack::CellNumbering) => " or --numbers",
        Some(Lack::PairNumbering) => "; give --numbers",
        Some(Lack::MarkNumbers) => "; give --numbers=1,-1,0",
        Some(Lack::OtherRows) if read_by_line => "; give --boards to read drawings",
        _ => "",
    };
    format!("{misreading}{advice}")
}
