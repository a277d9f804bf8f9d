//! Reads positions from the arguments or from standard input, and prints an answer for each.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;
use std::{io, thread};

use anyhow::Result;
use rayon::prelude::*;
use same_file::Handle;
use serde_json::json;

use super::args::Input;
use super::console::Console;
use super::printable::{json_line, one_line};
use oxo_generator::Error;
use oxo_generator::open::analysis::Query;
use oxo_generator::open::source::Source;
use oxo_generator::rules::input::{Line, LineReader, PositionReader, Unit};
use oxo_generator::rules::notation::Parsed;

/// Lines that have already arrived are answered together, in parallel.
const LINES_PER_BATCH: usize = 1024;

const LONG: Duration = Duration::from_secs(10);

/// Gives what to print for a position, and the text that it was read from.
pub type Question<'a> = &'a (dyn Fn(Parsed, &str) -> Result<String, Error> + Sync);

pub struct Responder<'a> {
    source: &'a Source,
    query: Query,
    reader: PositionReader<'a>,
    has_run_long: AtomicBool,
}

impl<'a> Responder<'a> {
    pub fn new(source: &'a Source, query: Query, reader: PositionReader<'a>) -> Self {
        Responder { source, query, reader, has_run_long: false.into() }
    }

    pub fn ask(
        mut self,
        console: &mut Console,
        input: Input<'_>,
        question: Question<'_>,
    ) -> Result<()> {
        let goes_alone = self.source.may_be_slow() || self.query.limit.is_some();
        let batch_size = if goes_alone { 1 } else { LINES_PER_BATCH };
        let mut batch = Vec::new();
        let mut take = |console: &mut Console, line: Option<Line>, is_more_ready: bool| {
            if let Some(line) = line
                && (line.refusal.is_some() || !self.reader.skips(&line.text)?)
            {
                batch.push(line);
            }
            if batch.len() == batch_size || !is_more_ready {
                self.answer(console, std::mem::take(&mut batch), input, question);
            }
            anyhow::Ok(())
        };
        match input {
            Input::Arguments(texts) => texts.iter().try_for_each(|text| {
                take(console, Some(Line { text: text.clone(), refusal: None }), true)
            })?,
            Input::Stdin(unit) => {
                let mut lines = LineReader::new(io::stdin(), unit)?;
                // A file is read to its end, for the exit code. Any other input may have no end.
                let file = Handle::stdin().and_then(|input| input.as_file().metadata());
                let ends = file.is_ok_and(|file| file.is_file());
                while (ends || !console.is_blocked())
                    && let Some(line) = lines.read()?
                {
                    take(console, Some(line), lines.is_ready())?;
                }
            }
        }
        take(console, None, false)?;
        Ok(self.reader.finish()?)
    }

    /// Names the flags that would shorten a search, the first time that one runs long.
    pub fn with_hint_if_slow<T>(&self, console: &Console, search: impl FnOnce() -> T) -> T {
        if !self.source.may_be_slow() || self.query.limit.is_some() {
            return search();
        }
        let ((_done, waiting), progress) = (mpsc::channel::<()>(), &console.options.progress);
        let advice = if self.query.outcome_only {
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

    fn answer(
        &self,
        console: &mut Console,
        lines: Vec<Line>,
        input: Input<'_>,
        question: Question<'_>,
    ) {
        console.thinking(self.source);
        let answers = lines.into_par_iter().map(|Line { text, refusal }| {
            let (text, parsed) = match refusal {
                Some(refusal) => (text, Err(refusal)),
                None => self.reader.read(&text),
            };
            match parsed {
                Ok(parsed) => question(parsed, &text).map_err(|why| (text, why.to_string())),
                Err(_)
                    if matches!(input, Input::Stdin(Unit::Line))
                        && self.reader.is_part_of_drawing(&text) =>
                {
                    Err((
                        text,
                        "this looks like one line of a drawing; give --boards to read drawings"
                            .into(),
                    ))
                }
                Err(why) => Err((text, why.to_string())),
            }
        });
        for answer in self.with_hint_if_slow(console, || answers.collect::<Vec<_>>()) {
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
}
