//! `oxo probe`.

use std::io;

use anyhow::Result;
use oxo_generator::Error;
use oxo_generator::command::{Answer, Line, Lines, Numbers, Parsed, Source, parse};
use rayon::prelude::*;
use same_file::Handle;
use serde_json::json;

use crate::advice;
use crate::console::Console;
use crate::json::add_move;
use crate::picture::{self, summary};
use crate::printable::{json_line, printable};

pub fn probe(
    console: &mut Console,
    source: &str,
    positions: &[String],
    numbers: Option<Numbers>,
    boards: bool,
) -> Result<()> {
    let source = Source::open(source, &console.options)?;
    let slow = source.may_be_slow();
    let prober = Prober {
        source,
        numbers,
        read_by_line: positions.is_empty() && !boards,
        json: console.json,
        colour: picture::use_colour(),
    };
    for text in positions {
        prober.answer(console, vec![Line { text: text.clone(), refusal: None }]);
    }
    if positions.is_empty() {
        let (mut lines, mut batch) = (
            if boards { Lines::drawings(io::stdin()) } else { Lines::new(io::stdin()) }?,
            Vec::new(),
        );
        // A file is read to its end, for the exit code. Any other input may have no end.
        let ends =
            Handle::stdin().and_then(|input| input.as_file().metadata()).is_ok_and(|m| m.is_file());
        while (ends || !console.is_blocked())
            && let Some(line) = lines.read()?
        {
            batch.push(line);
            if slow || batch.len() == LINES_A_BATCH || !lines.is_ready() {
                prober.answer(console, std::mem::take(&mut batch));
            }
        }
        prober.answer(console, batch);
    }
    Ok(())
}

/// Lines that have already arrived are answered together, in parallel.
const LINES_A_BATCH: usize = 1024;

struct Prober {
    source: Source,
    numbers: Option<Numbers>,
    read_by_line: bool,
    json: bool,
    colour: bool,
}

impl Prober {
    fn answer(&self, console: &mut Console, lines: Vec<Line>) {
        console.thinking(&self.source);
        let answers = lines.into_par_iter().map(|Line { text, refusal }| {
            let answer = refusal.map_or_else(|| self.probe(&text), Err);
            let printed = answer.and_then(|answer| match self.json {
                true => Ok(self.for_scripts(&text, &answer)),
                false => self.for_people(&text, &answer),
            });
            printed.map_err(|error| (text, error.to_string()))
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

    fn probe(&self, text: &str) -> Result<Answer, Error> {
        let Parsed { position, moves } = parse(self.source.rules().game(), text, self.numbers)
            .map_err(|why| Error::Position(advice::for_misreading(&why, self.read_by_line)))?;
        self.source.answer(position, moves.as_deref())
    }

    fn for_scripts(&self, text: &str, answer: &Answer) -> String {
        let (game, mut json) = (self.source.rules().game(), json!({ "position": text }));
        add_move(&mut json, game, answer.best_move);
        if let Some((value, best)) = &answer.analysis {
            json["outcome"] = value.outcome().to_string().into();
            json["plies"] = value.plies().into();
            json["best"] = best.iter().map(|&each| game.move_name(each).to_string()).collect();
        }
        json_line(&json)
    }

    fn for_people(&self, text: &str, answer: &Answer) -> Result<String, Error> {
        let (game, position) = (self.source.rules().game(), &answer.position);
        let (values, summary) = match &answer.analysis {
            Some((value, best)) => {
                (self.source.move_values(position)?, summary(game, position, Some(*value), best))
            }
            None => (Vec::new(), summary(game, position, None, answer.best_move.as_slice())),
        };
        let board = picture::draw(game, position, &values, self.colour);
        Ok(format!("{board}\n{}: {summary}\n", printable(one_line(text.trim()))))
    }
}

/// A drawing's rows, side by side.
fn one_line(text: &str) -> String {
    text.lines().collect::<Vec<_>>().join(" / ")
}
