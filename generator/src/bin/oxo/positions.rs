//! The commands that answer for positions: `oxo solve` and `oxo probe`.

use std::io;

use anyhow::Result;
use oxo_generator::Error;
use oxo_generator::command::{Answer, Line, Lines, Numbers, Parsed, Source, load_game, parse};
use oxo_generator::player::Position;
use rayon::prelude::*;
use same_file::Handle;
use serde_json::{Map, Value, json};

use crate::advice;
use crate::console::Console;
use crate::json::{add_move, add_worth, worth};
use crate::picture::{self, summary};
use crate::printable::{json_line, printable};

/// Lines that have already arrived are answered together, in parallel.
const LINES_A_BATCH: usize = 1024;

pub fn solve(
    console: &mut Console,
    game: &str,
    words: &[String],
    numbers: Option<Numbers>,
) -> Result<()> {
    let rules = load_game(game, &console.options)?;
    let open = |console: &Console, read_by_line| {
        console.begin(&format!("solving {rules}"));
        anyhow::Ok(Asker::new(
            console,
            Source::live(&rules, &console.options)?,
            numbers,
            read_by_line,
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
    let (json, summary) = open(console, false)?.solve(position)?;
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
) -> Result<()> {
    let source = Source::open(source, &console.options)?;
    let asker = Asker::new(console, source, numbers, positions.is_empty() && !boards);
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
    json: bool,
    colour: bool,
}

/// Gives what to print for a position, and the text that it was read from.
type Question = fn(&Asker, Parsed, &str) -> Result<String, Error>;

impl Asker {
    fn new(
        console: &Console,
        source: Source,
        numbers: Option<Numbers>,
        read_by_line: bool,
    ) -> Asker {
        Asker { source, numbers, read_by_line, json: console.json, colour: picture::use_colour() }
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
            if self.source.may_be_slow() || batch.len() == LINES_A_BATCH || !lines.is_ready() {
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
        for answer in answers.collect::<Vec<_>>() {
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
        let (rules, answer) = (self.source.rules(), self.source.brief_answer(position)?);
        let value = answer.analysis.map(|(value, _)| value);
        let mut json = json!({ "game": rules.to_string() });
        value.into_iter().for_each(|value| add_worth(&mut json, value));
        add_move(&mut json, rules.game(), answer.best_move);
        Ok((json, summary(rules.game(), &position, value, answer.best_move.as_slice())))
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
        let Answer { best_move, analysis, .. } = self.source.answer(position, moves.as_deref())?;
        let values =
            if analysis.is_some() { self.source.move_values(&position)? } else { Vec::new() };
        if !self.json {
            let summary = match &analysis {
                Some((value, best)) => summary(game, &position, Some(*value), best),
                None => summary(game, &position, None, best_move.as_slice()),
            };
            let board = picture::draw(game, &position, &values, self.colour);
            return Ok(format!("{board}\n{}: {summary}\n", printable(one_line(text.trim()))));
        }
        let (name, mut json) =
            (|each| game.move_name(each).to_string(), json!({ "position": text }));
        add_move(&mut json, game, best_move);
        if let Some((value, best)) = analysis {
            add_worth(&mut json, value);
            json["best"] = best.into_iter().map(name).collect();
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
