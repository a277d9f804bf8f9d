//! The commands that answer for positions: `oxo solve` and `oxo probe`.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;
use std::{io, thread};

use anyhow::Result;
use oxo_generator::Error;
use oxo_generator::command::{
    Effort, Line, Lines, Numbers, Parsed, Source, Study, load_game, parse,
};
use oxo_generator::player::Position;
use rayon::prelude::*;
use same_file::Handle;
use serde_json::{Map, Value, json};

use crate::advice;
use crate::console::Console;
use crate::json::{add_answer, add_move, worth};
use crate::picture::{self, summary};
use crate::printable::{json_line, printable};

/// Lines that have already arrived are answered together, in parallel.
const LINES_A_BATCH: usize = 1024;

const LONG: Duration = Duration::from_secs(10);

pub fn solve(
    console: &mut Console,
    game: &str,
    words: &[String],
    numbers: Option<Numbers>,
    effort: Effort,
) -> Result<()> {
    let rules = load_game(game, &console.options)?;
    let open = |console: &Console, read_by_line| {
        console.begin(&format!("solving {rules}"));
        let make = if effort.limit.is_some() { Source::idle } else { Source::live };
        anyhow::Ok(Asker::new(
            console,
            make(&rules, &console.options)?,
            numbers,
            read_by_line,
            effort,
        ))
    };
    if words == ["-"] {
        return open(console, true)?.answer_input(
            console,
            Lines::new(io::stdin())?,
            Asker::solve_line,
        );
    }
    let text = if words.is_empty() { "start".into() } else { words.join(" ") };
    let position = parse(rules.game(), &text, numbers)
        .map_err(|why| Error::Position(advice::for_misreading(&why, false)))?
        .position;
    let asker = open(console, false)?;
    let (json, summary) = asker.patiently(console, || asker.solve(position))?;
    let board = picture::draw(rules.game(), &position, &[], picture::use_colour());
    console.report(json, format!("{board}\n{}: {summary}", printable(&rules)));
    Ok(())
}

pub fn probe(
    console: &mut Console,
    source: &str,
    positions: &[String],
    numbers: Option<Numbers>,
    boards: bool,
    effort: Effort,
) -> Result<()> {
    let open = if effort.limit.is_some() { Source::open_idle } else { Source::open };
    let source = open(source, &console.options)?;
    let asker = Asker::new(console, source, numbers, positions.is_empty() && !boards, effort);
    for text in positions {
        asker.answer(console, vec![Line { text: text.clone(), refusal: None }], Asker::probe);
    }
    if positions.is_empty() {
        let lines = if boards { Lines::drawings(io::stdin()) } else { Lines::new(io::stdin()) }?;
        asker.answer_input(console, lines, Asker::probe)?;
    }
    Ok(())
}

struct Asker {
    source: Source,
    numbers: Option<Numbers>,
    read_by_line: bool,
    effort: Effort,
    json: bool,
    colour: bool,
    has_run_long: AtomicBool,
}

/// Gives what to print for a position, and the text that it was read from.
type Question = fn(&Asker, Parsed, &str) -> Result<String, Error>;

impl Asker {
    fn new(
        console: &Console,
        source: Source,
        numbers: Option<Numbers>,
        read_by_line: bool,
        effort: Effort,
    ) -> Asker {
        let (json, colour, has_run_long) = (console.json, picture::use_colour(), false.into());
        Asker { source, numbers, read_by_line, effort, json, colour, has_run_long }
    }

    /// Names the flags that would shorten a search, the first time that one runs long.
    fn patiently<T>(&self, console: &Console, search: impl FnOnce() -> T) -> T {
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

    fn answer_input(
        &self,
        console: &mut Console,
        mut lines: Lines<'_>,
        question: Question,
    ) -> Result<()> {
        // A file is read to its end, for the exit code. Any other input may have no end.
        let ends =
            Handle::stdin().and_then(|input| input.as_file().metadata()).is_ok_and(|m| m.is_file());
        let mut batch = Vec::new();
        while (ends || !console.is_blocked())
            && let Some(line) = lines.read()?
        {
            batch.push(line);
            let goes_alone = self.source.may_be_slow() || self.effort.limit.is_some();
            if goes_alone || batch.len() == LINES_A_BATCH || !lines.is_ready() {
                self.answer(console, std::mem::take(&mut batch), question);
            }
        }
        self.answer(console, batch, question);
        Ok(())
    }

    fn answer(&self, console: &mut Console, lines: Vec<Line>, question: Question) {
        console.thinking(&self.source);
        let answers = lines.into_par_iter().map(|Line { text, refusal }| {
            let parsed = refusal.map_or_else(|| self.parse(&text), Err);
            parsed
                .and_then(|parsed| question(self, parsed, &text))
                .map_err(|error| (text, error.to_string()))
        });
        for answer in self.patiently(console, || answers.collect::<Vec<_>>()) {
            match answer {
                Ok(printed) => console.say(printed),
                Err((text, error)) if self.json => {
                    console.fail();
                    console.say(json_line(&json!({ "position": text, "error": error })));
                }
                Err((text, error)) => console.complain(format!("\"{}\": {error}", one_line(&text))),
            }
        }
        console.flush();
    }

    fn parse(&self, text: &str) -> Result<Parsed, Error> {
        parse(self.source.rules().game(), text, self.numbers)
            .map_err(|why| Error::Position(advice::for_misreading(&why, self.read_by_line)))
    }

    /// The position's own value and one best move, as JSON and in words.
    fn solve(&self, position: Position) -> Result<(Value, String), Error> {
        let (rules, Study { finding, chosen, .. }) =
            (self.source.rules(), self.source.glance(position, self.effort)?);
        let mut json = json!({ "game": rules.to_string() });
        finding.into_iter().for_each(|value| add_answer(&mut json, value, self.effort));
        add_move(&mut json, rules.game(), chosen);
        Ok((json, summary(rules.game(), &position, finding, chosen.as_slice())))
    }

    fn solve_line(&self, parsed: Parsed, text: &str) -> Result<String, Error> {
        let (mut json, summary) = self.solve(parsed.position)?;
        json["position"] = text.into();
        Ok(if self.json {
            json_line(&json)
        } else {
            format!("{}: {summary}", printable(text.trim()))
        })
    }

    fn probe(&self, Parsed { position, moves }: Parsed, text: &str) -> Result<String, Error> {
        let game = self.source.rules().game();
        let Study { finding, chosen, best, values } =
            self.source.study(position, moves.as_deref(), self.effort)?;
        let is_open = finding.is_some_and(|value| value.verdict().is_none());
        if !self.json {
            let summary = summary(
                game,
                &position,
                finding,
                if best.is_empty() { chosen.as_slice() } else { &best },
            );
            let mut board = picture::draw(game, &position, &values, self.colour);
            if is_open {
                board += &format!("\n{}", picture::OPEN_KEY);
            }
            return Ok(format!("{board}\n{}: {summary}\n", printable(one_line(text.trim()))));
        }
        let (name, mut json) =
            (|each| game.move_name(each).to_string(), json!({ "position": text }));
        add_move(&mut json, game, chosen);
        if let Some(value) = finding {
            add_answer(&mut json, value, self.effort);
            json["best"] = (!is_open).then(|| Vec::from_iter(best.into_iter().map(name))).into();
            let values = values.into_iter().map(|(each, value)| (name(each), worth(value)));
            json["values"] = Map::from_iter(values).into();
        }
        Ok(json_line(&json))
    }
}

/// A drawing's rows, side by side.
fn one_line(text: &str) -> String {
    text.lines().collect::<Vec<_>>().join(" / ")
}
