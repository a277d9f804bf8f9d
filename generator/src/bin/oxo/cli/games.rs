//! The commands that study a whole game.

use std::time::Duration;

use anyhow::Result;
use oxo_generator::Counts;
use oxo_generator::open::analysis::Query;
use oxo_generator::open::source::{Source, load_game};
use oxo_generator::solve::budget::Limit;
use oxo_generator::study;
use oxo_generator::study::odds::Odds;
use oxo_generator::study::survey::{NINE_BOARDS, Survey};
use oxo_player::Skill;
use serde_json::json;

use super::console::Console;
use super::json::{Worth, merge};
use super::printable::printable;

pub fn census(console: &mut Console, game: &str) -> Result<()> {
    let rules = load_game(game, &console.options)?;
    let census = oxo_generator::census(&rules, &console.options)?;
    let mut json = json!({ "game": rules.to_string() });
    merge(&mut json, &census);

    let row = |label: &str, counts: &Counts| {
        let Counts { positions, unfinished, wins, losses, .. } = counts;
        format!("{label:>4}{positions:>15}{unfinished:>15}{wins:>15}{losses:>15}")
    };
    let heading = format!(
        "{:>4}{:>15}{:>15}{:>15}{:>15}",
        "ply", "positions", "unfinished", "wins", "losses"
    );
    let mut lines = vec![printable(&rules), heading];
    lines.extend(
        census.by_ply.iter().flatten().enumerate().map(|(ply, c)| row(&ply.to_string(), c)),
    );
    lines.push(row("all", &census.total));
    lines.extend(census.up_to_symmetry.map(|count| format!("positions up to symmetry: {count}")));
    lines.extend(census.games.map(|games| {
        let (x, o, draw) = (games.x, games.o, games.draw);
        format!("games: {}, of which X wins {x} and O wins {o}; drawn: {draw}", x + o + draw)
    }));
    console.report(json, lines.join("\n"));
    Ok(())
}

pub fn survey(console: &mut Console, mut games: Vec<String>, query: Query) -> Result<()> {
    if games.is_empty() {
        games = NINE_BOARDS.map(String::from).into();
    }
    let games = games
        .iter()
        .map(|game| load_game(game, &console.options))
        .collect::<Result<Vec<_>, _>>()?;
    let width = games.iter().map(|rules| rules.to_string().chars().count()).fold(4, usize::max);
    if !console.json {
        console.say(format!(
            "{:width$}  lines  squares  per square  result for X    searched  seconds",
            "game"
        ));
    }
    for rules in games {
        let Survey { value, searched, time } =
            study::survey::survey(&rules, query, &console.options)?;
        let (lines, squares) = (rules.game().lines().count(), rules.game().cells().len());
        let (density, seconds) = (lines as f64 / squares as f64, time.as_secs_f64());
        let mut json = json!({
            "game": rules.to_string(),
            "lines": lines,
            "squares": squares,
            "lines_per_square": density,
            "searched": searched,
            "seconds": seconds,
        });
        merge(&mut json, Worth::answer(value, query));
        let (game, value) = (printable(&rules), value.to_string());
        let text = format!(
            "{game:width$}{lines:>7}{squares:>9}{density:>12.2}  {value:12}{searched:>12}{seconds:>9.3}"
        );
        console.report(json, text);
    }
    Ok(())
}

pub fn chart(console: &mut Console, nodes: u64) -> Result<()> {
    let rows = study::chart::chart(nodes, &console.options)?;
    if !console.json {
        console.say("| in a row | rows | columns: a draw | X wins | unknown |\n| --: | --: | --- | --- | --- |");
    }
    for row in rows {
        let [draws, wins, unknown] =
            [&row.draws, &row.wins, &row.unknown].map(|widths| runs(widths));
        console.report(
            json!(row),
            format!("| {} | {} | {draws} | {wins} | {unknown} |", row.line, row.rows),
        );
    }
    Ok(())
}

/// Writes 3, 4, 5 and 8 as `3–5, 8`.
fn runs(numbers: &[usize]) -> String {
    let run = |run: &[usize]| match run {
        [first, .., last] => format!("{first}–{last}"),
        _ => run[0].to_string(),
    };
    numbers.chunk_by(|a, b| a + 1 == *b).map(run).collect::<Vec<_>>().join(", ")
}

pub fn odds(console: &mut Console, source: &str, skills: [Skill; 2], time: Duration) -> Result<()> {
    let source = Source::open(source, Some(Limit::Time(time)), &console.options.sharing_memory())?;
    let odds = study::odds::odds(&source, skills, time, &console.options)?;
    console.report(json!(odds), format!("{}: {}", printable(source.rules()), odds_in_words(&odds)));
    Ok(())
}

pub fn odds_in_words(odds: &Odds) -> String {
    let [x, o, draw] = [odds.x, odds.o, odds.draw].map(|chance| 100.0 * chance);
    let method = odds.games.map_or("exact".into(), |games| format!("from {games} seeded games"));
    format!("X wins {x:.1}%, O wins {o:.1}%, drawn {draw:.1}% ({method})")
}
