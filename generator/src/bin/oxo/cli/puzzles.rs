//! `oxo puzzles` and `oxo sheet`.

use std::time::Duration;

use anyhow::{Result, bail};
use oxo_player::{Goal, Scope, Side};
use serde_json::json;

use super::args::{self, PaperSize, Printout, Selection, SheetKind};
use super::console::Console;
use super::json::{Chosen, merge};
use super::picture;
use super::printable::printable;
use oxo_generator::Options;
use oxo_generator::open::source::{Source, rules_of};
use oxo_generator::rules::notation::format_state;
use oxo_generator::solve::budget::Limit;
use oxo_generator::study;
use oxo_generator::study::sheet::{Medium, Paper, Sheet};
use oxo_generator::support::output::save;
use oxo_generator::support::text::protect_text_file;

pub fn puzzles(
    console: &mut Console,
    source: &str,
    plies: u16,
    selection: &Selection,
    time: Duration,
) -> Result<()> {
    let options = &console.options;
    let source = with_distances(source, time, options)?;
    let game = source.rules().game();
    let found = study::puzzles::puzzles(
        &source,
        plies,
        selection.positions(),
        selection.seed,
        time,
        options,
    )?;
    for (number, puzzle) in (1..).zip(found) {
        let mut json = json!({ "position": puzzle.text });
        merge(&mut json, Chosen::new(game.into(), None, Some(puzzle.solution)));
        json["plies"] = plies.into();
        json["decoys"] = puzzle.decoys.into();
        json["state"] = format_state(game, &puzzle.position).into();
        let text = format!(
            "{number}. {} to move and win in {plies}, after {}\n{}\nanswer: {}; decoys: {}\n",
            puzzle.position.turn(),
            puzzle.text,
            picture::draw(game, &puzzle.position, &[], picture::use_colour()),
            game.move_name(puzzle.solution),
            puzzle.decoys,
        );
        console.report(json, text);
    }
    Ok(())
}

/// A source that has searched nothing yet, so that the time limit bounds all the work.
fn with_distances(source: &str, time: Duration, options: &Options) -> Result<Source> {
    let options = &options.sharing_memory();
    Ok(Source::open(source, Some(Limit::Time(time)), options)?.with_values(true, options)?)
}

pub fn sheet(console: &mut Console, source: &str, printout: &Printout) -> Result<()> {
    let (Printout { kind, out, selection, limit, .. }, options) = (printout, &console.options);
    let medium = match out.extension() {
        Some(ending) if ending.eq_ignore_ascii_case("pdf") => Medium::Pdf,
        Some(ending) if ending.eq_ignore_ascii_case("svg") => Medium::Svg,
        _ => bail!("{}: a sheet's name must end in .pdf or .svg", out.display()),
    };
    let paper = match printout.paper {
        PaperSize::A4 => Paper::A4,
        PaperSize::Letter => Paper::Letter,
    };
    protect_text_file(out)?;

    let sheet = match kind {
        SheetKind::Blank => Sheet::blank(&rules_of(source, options)?, selection.count, paper)?,
        SheetKind::Puzzles => {
            let source = with_distances(source, limit.time, options)?;
            let shortest = if source.rules().game().goal() == Goal::Avoid { 2 } else { 3 };
            let plies = printout.plies.unwrap_or(shortest);
            Sheet::puzzles(
                &source,
                plies,
                selection.positions(),
                selection.seed,
                limit.time,
                paper,
                options,
            )?
        }
        SheetKind::Strategy => {
            let source = Source::open(source, None, options)?;
            console.thinking(&source);
            let side = match (printout.side, source.scope()) {
                (Some(args::Side::O), _) => Side::O,
                (None, Scope::Only(side)) => side,
                _ => Side::X,
            };
            Sheet::strategy(&source, side, paper)?
        }
    };
    save(out, &sheet.to_bytes(medium))?;
    if let (Medium::Pdf, Some(character)) = (medium, sheet.missing_in_pdf()) {
        options.note(&format!(
            "a PDF can't show {character:?} in the game's name, and has its code point; an SVG can"
        ));
    }
    let (file, pages) = (out.display().to_string(), sheet.pages());
    let text = format!("{}: {pages} page{}", printable(&file), if pages == 1 { "" } else { "s" });
    console.report(json!({ "file": file, "pages": pages }), text);
    Ok(())
}
