//! Chooses the checks that suit a table.

use oxo_player::rules::Fact;
use oxo_player::table::Strategy;
use oxo_player::{Kind, Position, Scope, Side, Table, TableError};

use super::judge::{Judge, Reference};
use super::report::{Failure, Report};
use super::sample::Sample;
use super::{folding, walk};
use crate::open::table_file::{Contents, TableFile};
use crate::rules::geometry::Geometry;
use crate::rules::notation;
use crate::rules::size::{check_table, is_large};
use crate::solve::brute;
use crate::solve::retrograde::Retrograde;
use crate::solve::search::solver::Solver;
use crate::solve::stealing::check_start;
use crate::support::error::{Error, Result};
use crate::support::options::Options;
use crate::tablebase::read::Tablebase;

/// What a table is held against.
#[derive(Clone, Copy)]
#[non_exhaustive]
pub enum Check<'a> {
    /// The live solver: on every position in scope, or on a seeded sample of the values of a board
    /// above 16 cells. A table of [`crate::Request::Outcome`] is held to [`Check::NoSolver`], and the
    /// solver judges only its claim, unless that is a win.
    Solver,
    /// As [`Check::Solver`], with no short cut. A compressed table has every position checked against
    /// its children, and a one-sided table plays on even when no line can be made any more.
    Full,
    /// Another table, of the same game's values, in place of the live solver.
    Against(&'a TableFile),
    /// No solver. The table plays against every reply, and must do as well as it claims.
    NoSolver,
    /// A plain second search in place of the live solver, which made the larger one-sided tables. It is
    /// slow to prove a draw, so a table of the game's values may give it the outcomes.
    Plain(Option<&'a TableFile>),
    /// The live solver, on seeded positions from all plies of a table of [`Scope::Any`].
    Sample(Sample),
}

/// Checks a table.
pub fn verify(file: &TableFile, check: Check<'_>, options: &Options) -> Result<Report> {
    let (rules, path) = (file.rules(), file.path());
    if let (Check::Sample(_), Scope::Only(_)) = (check, file.scope()) {
        return Err(Error::SampleOfOneSide(path.into()));
    }
    let geometry = Geometry::new(rules.game());
    if !geometry.is_sound(rules.game()) {
        let cause = TableError::Malformed("its symmetries are not those of its game");
        return Err(Error::Table { path: path.to_owned(), cause });
    }
    let geometry = match file.in_place().map(folding::wide_group).transpose() {
        Ok(Some(Some(group))) => geometry.with_group(&group),
        Ok(_) => geometry,
        Err(cause) => return Err(Error::Table { path: path.to_owned(), cause }),
    };
    let tablebase = match file.contents() {
        Contents::Blocks(tablebase) => Some(&**tablebase),
        Contents::InPlace(_) => None,
    };
    tablebase.map(Tablebase::check_blocks).transpose()?;
    options.begin(&format!("verifying {}", path.display()), None);

    // The promise proves a win outright. That a side can do no better than less takes a solver.
    let claims_win = file.in_place().and_then(Table::strategy).is_some_and(Strategy::is_win);
    let solver;
    let reference = match check {
        Check::NoSolver => None,
        Check::Solver | Check::Full | Check::Plain(None) if claims_win => None,
        Check::Against(other) => Some(Reference::Table(reference_table(file, other)?)),
        // With cycles, the live solver made no table, and is plain already.
        Check::Plain(outcomes) if rules.has(Fact::NoCycles) => {
            solver = Solver::plain(rules, &options.quiet().sharing_memory());
            let outcomes = outcomes.map(|other| reference_table(file, other)).transpose()?;
            Some(
                outcomes
                    .map_or(Reference::Solver(&solver), |table| Reference::Both(table, &solver)),
            )
        }
        Check::Solver | Check::Full | Check::Plain(_) | Check::Sample(_) => {
            solver = Solver::new(rules, &options.quiet().sharing_memory())?;
            cross_check(&solver, options)?;
            Some(Reference::Solver(&solver))
        }
    };
    let full = matches!(check, Check::Full);
    let judge = Judge { file, reference, geometry: &geometry, full, options };
    // Any table can claim to cover a game that is too large to walk.
    let large = if tablebase.is_some() { is_large(rules) } else { check_table(rules).is_err() };
    let mut report = match (check, file.scope()) {
        (Check::Sample(sample), _) => sample.of_table(&judge)?,
        (_, Scope::Only(side)) => walk::check(&judge, Some(side))?,
        _ if large && reference.is_some() => Sample::usual(rules.game()).of_table(&judge)?,
        _ if large => return Err(Error::TooLargeToPlay(path.into())),
        _ => walk_both_sides(&judge)?,
    };
    if let (true, Some(tablebase), None) = (full, tablebase, &report.failure) {
        let stored = against_children(file, tablebase, options)?;
        report = Report { checked: report.checked.max(stored.checked), ..stored };
    }
    Ok(report)
}

fn reference_table<'a>(file: &TableFile, other: &'a TableFile) -> Result<&'a TableFile> {
    if other.head() == file.head() {
        return Err(Error::AgainstItself(file.path().into()));
    } else if other.kind() == Kind::Values && other.rules().plays_like(file.rules()) {
        return Ok(other);
    }
    Err(Error::NotTheValues { path: other.path().into(), game: file.rules().to_string() })
}

/// Before the live solver judges a table, the other solvers judge it, where they can.
fn cross_check(solver: &Solver, options: &Options) -> Result<()> {
    let rules = solver.rules();
    if !brute::takes(rules.game()) {
        return Ok(());
    }
    let live = solver.value(&Position::START);
    let retrograde = Retrograde::solve(rules, options)?.value(&Position::START);
    let brute = brute::value(rules.game(), &Position::START);
    if live != retrograde || live != brute {
        return Err(Error::Internal(format!(
            "the solvers disagree on {rules}: live {live}, retrograde {retrograde}, brute force {brute}"
        )));
    }
    check_start(rules, live.outcome())
}

/// Judges every position, and then holds the table to its promise for each side.
fn walk_both_sides(judge: &Judge<'_>) -> Result<Report> {
    let mut report = Report::blank(true);
    if judge.reference.is_some() {
        report = walk::check(judge, None)?;
    }
    for side in [Side::X, Side::O] {
        if report.failure.is_none() {
            let played = walk::check(&Judge { reference: None, ..*judge }, Some(side))?;
            report.failure = played.failure;
            if judge.reference.is_none() {
                report.checked += played.checked;
                report.dead_ends += played.dead_ends;
            }
        }
    }
    // Playing each side from the start reaches only a part of such a table.
    report.exhaustive = judge.reference.is_some();
    Ok(report)
}

fn against_children(
    file: &TableFile,
    tablebase: &Tablebase<'_>,
    options: &Options,
) -> Result<Report> {
    let comparison = tablebase.compare_with_children(options)?;
    let mut failure = None;
    if let Some((position, right)) = comparison.mismatch {
        let cause = format!("the table says {}; its moves make it {right}", file.value(&position)?);
        failure = Some(Failure::after(file, &notation::moves_for(&position), cause));
    }
    Ok(Report { checked: comparison.checked, failure, ..Report::blank(true) })
}
