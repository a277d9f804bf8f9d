//! Who wins the m,n,k boards, as far as a budget of nodes can tell.

use oxo_player::Outcome;
use oxo_player::board::MAX_SQUARES;
use rayon::prelude::*;

use super::survey::survey;
use crate::open::analysis::Query;
use crate::rules::owned::Rules;
use crate::solve::budget::Limit;
use crate::support::error::Result;
use crate::support::options::{Options, PROCESS_BYTES};

/// The boards of one length of line and one height.
#[derive(serde::Serialize)]
pub struct Row {
    /// Marks in a row.
    pub line: usize,
    /// The height.
    pub rows: usize,
    /// The widths, from the height up, that X wins.
    pub wins: Vec<usize>,
    /// The widths that are drawn.
    pub draws: Vec<usize>,
    /// The widths that are not proved either way.
    pub unknown: Vec<usize>,
}

/// Every board of up to 64 cells that is at least as wide as it is high, for 3, 4 and 5 in a row.
/// Each gets its own search, and no result is inferred from another board's.
///
/// # Errors
/// If there is too little memory for the live solver.
pub fn chart(nodes: u64, options: &Options) -> Result<Vec<Row>> {
    let query = Query { outcome_only: true, limit: Some(Limit::Nodes(nodes)), ..Query::default() };
    // Memory and symmetry are fixed, because they affect which boards the node budget proves.
    let fixed = Options { memory_limit: Some((1 << 30) + PROCESS_BYTES), ..Options::default() };
    let row = |(line, rows): (usize, usize)| {
        options.begin(&format!("solving the boards {rows} high, with {line} in a row"), None);
        let solve = |columns| {
            let rules = Rules::load(&format!("{columns},{rows},{line}"))?;
            let solved = survey(&rules, query, &fixed)?;
            options.advance(solved.searched as usize);
            Ok((columns, solved.value.verdict().map(|verdict| verdict.outcome())))
        };
        let widths = (rows.max(line)..=MAX_SQUARES / rows).collect::<Vec<_>>().into_par_iter();
        let results = widths.with_max_len(1).map(solve).collect::<Result<Vec<_>>>()?;
        let with = |wanted| {
            results.iter().filter(|result| result.1 == wanted).map(|result| result.0).collect()
        };
        Ok(Row {
            line,
            rows,
            wins: with(Some(Outcome::Win)),
            draws: with(Some(Outcome::Draw)),
            unknown: with(None),
        })
    };
    (3..=5)
        .flat_map(|line| (1..=MAX_SQUARES.isqrt()).map(move |rows| (line, rows)))
        .map(row)
        .collect()
}
