//! The commands that answer for positions: `oxo solve`, `oxo probe` and `oxo sample`.

use anyhow::Result;
use oxo_player::Scope;
use oxo_player::rules::Move;
use serde_json::{Value, json};

use super::args::{Output, Selection};
use super::asker::{Asker, Input};
use super::console::Console;
use super::json::{add_answer, add_move, move_names, move_values};
use super::picture::{self, summary};
use super::printable::{json_line, one_line, printable};
use crate::Error;
use crate::command::{
    self, Effort, Numbers, Parsed, Source, Study, csv_heading, csv_row, load_game, parse,
    spell_moves, spell_state,
};

pub fn solve(
    console: &mut Console,
    game: &str,
    words: &[String],
    numbers: Option<Numbers>,
    effort: Effort,
    with_line: bool,
) -> Result<()> {
    let rules = load_game(game, &console.options)?;
    let game = rules.game();
    let text = if words.is_empty() { "start".into() } else { words.join(" ") };
    let only = (words != ["-"]).then(|| parse(game, &text, numbers)).transpose();
    let only = only.map_err(|why| Error::Position(super::asker::for_misreading(&why, false)))?;

    console.begin(&format!("solving {rules}"));
    let make = if effort.limit.is_some() { Source::idle } else { Source::live };
    let source = make(&rules, &console.options)?;
    let answer = |parsed: &Parsed| -> Result<(Value, String), Error> {
        let study = source.glance(parsed.position, effort)?;
        let mut json = json!({ "game": rules.to_string() });
        study.finding.into_iter().for_each(|value| add_answer(&mut json, value, effort));
        add_move(&mut json, game, study.chosen);
        let mut words = summary(game, &parsed.position, study.finding, study.chosen.as_slice());
        if with_line {
            let line = source.line(parsed, &study, effort)?;
            json["line"] = move_names(game, &line).into();
            words += &line_in_words(&source, &line, effort);
        }
        Ok((json, words))
    };

    let asker = Asker::new(&source, effort, Input { numbers, ..Input::default() });
    if let Some(parsed) = only {
        let (json, words) = asker.patiently(console, || answer(&parsed))?;
        let board = picture::draw(game, &parsed.position, &[], picture::use_colour());
        console.report(json, format!("{board}\n{}: {words}", printable(&rules)));
        return Ok(());
    }
    let is_json = console.json;
    asker.ask(console, &|parsed, text| {
        let (mut json, words) = answer(&parsed)?;
        json["position"] = text.into();
        Ok(if is_json { json_line(&json) } else { format!("{}: {words}", printable(text.trim())) })
    })
}

pub fn probe(
    console: &mut Console,
    source: &str,
    input: Input<'_>,
    effort: Effort,
    output: Output,
) -> Result<()> {
    let source = Source::open_for(source, effort, &console.options)?;
    look_up(console, &source, input, effort, output)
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
    if drawn.is_empty() {
        return Ok(());
    }
    look_up(console, &source, Input { arguments: &drawn, ..Input::default() }, effort, output)
}

fn look_up(
    console: &mut Console,
    source: &Source,
    input: Input<'_>,
    effort: Effort,
    output: Output,
) -> Result<()> {
    let (game, is_json, colour) = (source.rules().game(), console.json, picture::use_colour());
    if output.csv {
        let last = if output.line { ",line" } else { "" };
        console.say(format!("{}{last}", csv_heading(source.has_values())));
    }
    Asker::new(source, effort, input).ask(console, &|parsed, text| {
        if is_json {
            return Ok(json_line(&probe_json(source, &parsed, text, effort, output.line)?));
        }
        let study = source.study(parsed.position, parsed.moves.as_deref(), effort)?;
        let line = output.line.then(|| source.line(&parsed, &study, effort)).transpose()?;
        if output.csv {
            let last = line.map(|line| format!(",{}", spell_moves(game, &line)));
            return Ok(
                csv_row(game, &parsed, &study, source.has_values()) + &last.unwrap_or_default()
            );
        }
        let Study { finding, chosen, best, values } = study;
        let moves = if best.is_empty() { chosen.as_slice() } else { &best };
        let summary = summary(game, &parsed.position, finding, moves);
        let mut board = picture::draw(game, &parsed.position, &values, colour);
        if finding.is_some_and(|value| value.verdict().is_none()) {
            board += &format!("\n{}", picture::OPEN_KEY);
        }
        let line = line.map(|line| line_in_words(source, &line, effort)).unwrap_or_default();
        Ok(format!("{board}\n{}: {summary}{line}\n", printable(one_line(text.trim()))))
    })
}

/// What `oxo probe --json` prints for a position that was read from `text`.
pub fn probe_json(
    source: &Source,
    parsed: &Parsed,
    text: &str,
    effort: Effort,
    with_line: bool,
) -> Result<Value, Error> {
    let game = source.rules().game();
    let study = source.study(parsed.position, parsed.moves.as_deref(), effort)?;
    let mut json = json!({ "position": text });
    add_move(&mut json, game, study.chosen);
    if let Some(value) = study.finding {
        add_answer(&mut json, value, effort);
        json["best"] = value.verdict().map(|_| move_names(game, &study.best)).into();
        json["values"] = move_values(game, &study.values);
    }
    json["state"] = spell_state(game, &parsed.position).into();
    if with_line {
        json["line"] = move_names(game, &source.line(parsed, &study, effort)?).into();
    }
    Ok(json)
}

fn line_in_words(source: &Source, line: &[Move], effort: Effort) -> String {
    let label = match source.scope() {
        _ if line.is_empty() => return String::new(),
        Scope::Only(_) => "as far as this table knows",
        _ if effort.outcome_only || !source.is_exact() => "a line that keeps the outcome",
        _ => "best line",
    };
    format!("\n{label}: {}", spell_moves(source.rules().game(), line))
}
