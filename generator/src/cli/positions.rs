//! The commands that answer for positions: `oxo solve`, `oxo probe` and `oxo sample`.

use anyhow::Result;
use oxo_player::Scope;
use oxo_player::rules::Move;
use serde::Serialize;

use super::args::{NotationFlags, Output, Selection};
use super::asker::{Asker, Input};
use super::console::Console;
use super::json::{Chosen, MoveNames, MoveValues, Worth};
use super::picture::{self, summary};
use super::printable::{json_line, one_line, printable};
use crate::Error;
use crate::command::{
    self, Coordinates, Effort, Notation, Parsed, Reader, Source, Study, csv_heading, csv_row,
    load_game, spell_moves, spell_state,
};

#[derive(Serialize)]
struct Solved<'a> {
    game: String,
    #[serde(flatten)]
    worth: Option<Worth>,
    #[serde(flatten)]
    chosen: Chosen<'a>,
    #[serde(skip_serializing_if = "Option::is_none")]
    line: Option<MoveNames<'a>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    position: Option<&'a str>,
}

pub fn solve(
    console: &mut Console,
    game: &str,
    words: &[String],
    flags: &NotationFlags,
    effort: Effort,
    with_line: bool,
) -> Result<()> {
    let rules = load_game(game, &console.options)?;
    let reader = flags.reader(rules.game())?;
    let (cells, first_number) = (reader.coordinates(), reader.notation().first_number);
    // A mistake in the one position is reported before any search.
    let only = match words {
        [] => Some(Parsed::from(oxo_player::Position::START)),
        [dash] if dash == "-" => None,
        _ => Some(reader.read(&words.join(" ")).1?),
    };

    console.begin(&format!("solving {rules}"));
    let make = if effort.limit.is_some() { Source::idle } else { Source::live };
    let (source, is_json) = (make(&rules, &console.options)?, console.json);
    let answer = |parsed: &Parsed, text: Option<&str>| -> Result<String, Error> {
        let study = source.glance(parsed.position, effort)?;
        let line = with_line.then(|| source.line(parsed, &study, effort)).transpose()?;
        if is_json {
            return Ok(json_line(&Solved {
                game: rules.to_string(),
                worth: study.finding.map(|value| Worth::answer(value, effort)),
                chosen: Chosen::new(cells, first_number, study.chosen),
                line: line.as_deref().map(|line| MoveNames(cells, line)),
                position: text,
            }));
        }
        let subject = text.map_or_else(
            || {
                let board = picture::draw(cells, &parsed.position, &[], picture::use_colour());
                format!("{board}\n{}", printable(&rules))
            },
            |text| printable(one_line(text.trim())),
        );
        let summary = summary(cells, &parsed.position, study.finding, study.chosen.as_slice());
        let line = line_in_words(&source, cells, &line.unwrap_or_default(), effort);
        Ok(format!("{subject}: {summary}{line}"))
    };

    let asker = Asker::new(&source, effort, reader);
    let Some(parsed) = only else {
        return asker
            .ask(console, flags.input(&[], false), &|parsed, text| answer(&parsed, Some(text)));
    };
    let printed = asker.patiently(console, || answer(&parsed, None))?;
    console.say(printed);
    Ok(())
}

pub fn probe(
    console: &mut Console,
    source: &str,
    input: Input<'_>,
    flags: &NotationFlags,
    effort: Effort,
    output: Output,
) -> Result<()> {
    let source = Source::open_for(source, effort, &console.options)?;
    look_up(console, &source, input, flags.reader(source.rules().game())?, effort, output)
}

pub fn sample(
    console: &mut Console,
    source: &str,
    selection: &Selection,
    ply: Option<usize>,
    effort: Effort,
    output: Output,
) -> Result<()> {
    let source = Source::open_for(source, effort, &console.options)?;
    let drawn =
        command::sample(&source, selection.positions(), selection.seed, ply, &console.options)?;
    let reader = Reader::new(source.rules().game(), Notation::default(), None);
    look_up(console, &source, Input::Arguments(&drawn), reader, effort, output)
}

fn look_up(
    console: &mut Console,
    source: &Source,
    input: Input<'_>,
    reader: Reader<'_>,
    effort: Effort,
    output: Output,
) -> Result<()> {
    let (cells, is_json, colour) = (reader.coordinates(), console.json, picture::use_colour());
    if output.csv {
        let last = if output.line { ",line" } else { "" };
        console.say(format!("{}{last}", csv_heading(source.has_values())));
    }
    let notation = reader.notation().clone();
    Asker::new(source, effort, reader).ask(console, input, &|parsed, text| {
        if is_json {
            return probe_json(source, &parsed, text, &notation, effort, output.line);
        }
        let study = source.study(parsed.position, parsed.moves.as_deref(), effort)?;
        let line = output.line.then(|| source.line(&parsed, &study, effort)).transpose()?;
        if output.csv {
            let last = line.map(|line| format!(",{}", spell_moves(cells, &line)));
            return Ok(
                csv_row(cells, &parsed, &study, source.has_values()) + &last.unwrap_or_default()
            );
        }
        let Study { finding, chosen, best, values } = study;
        let moves = if best.is_empty() { chosen.as_slice() } else { &best };
        let summary = summary(cells, &parsed.position, finding, moves);
        let mut board = picture::draw(cells, &parsed.position, &values, colour);
        if finding.is_some_and(|value| value.verdict().is_none()) {
            board += &format!("\n{}", picture::OPEN_KEY);
        }
        let line = line_in_words(source, cells, &line.unwrap_or_default(), effort);
        Ok(format!("{board}\n{}: {summary}{line}\n", printable(one_line(text.trim()))))
    })
}

#[derive(Serialize)]
struct Probed<'a> {
    position: &'a str,
    #[serde(flatten)]
    chosen: Chosen<'a>,
    #[serde(flatten)]
    analysis: Option<Analysis<'a>>,
    state: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    line: Option<MoveNames<'a>>,
}

/// The keys that a table of moves lacks.
#[derive(Serialize)]
struct Analysis<'a> {
    #[serde(flatten)]
    worth: Worth,
    best: Option<MoveNames<'a>>,
    values: MoveValues<'a>,
}

/// What `oxo probe --json` prints for a position that was read from `text`.
pub fn probe_json(
    source: &Source,
    parsed: &Parsed,
    text: &str,
    notation: &Notation,
    effort: Effort,
    with_line: bool,
) -> Result<String, Error> {
    let cells = Coordinates { game: source.rules().game(), order: notation.order };
    let study = source.study(parsed.position, parsed.moves.as_deref(), effort)?;
    let line = with_line.then(|| source.line(parsed, &study, effort)).transpose()?;
    Ok(json_line(&Probed {
        position: text,
        chosen: Chosen::new(cells, notation.first_number, study.chosen),
        analysis: study.finding.map(|value| Analysis {
            worth: Worth::answer(value, effort),
            best: value.verdict().map(|_| MoveNames(cells, &study.best)),
            values: MoveValues(cells, &study.values),
        }),
        state: spell_state(cells.game, &parsed.position),
        line: line.as_deref().map(|line| MoveNames(cells, line)),
    }))
}

fn line_in_words(source: &Source, cells: Coordinates<'_>, line: &[Move], effort: Effort) -> String {
    let label = match source.scope() {
        _ if line.is_empty() => return String::new(),
        Scope::Only(_) => "as far as this table knows",
        _ if effort.outcome_only || !source.is_exact() => "a line that keeps the outcome",
        _ => "best line",
    };
    format!("\n{label}: {}", spell_moves(cells, line))
}
