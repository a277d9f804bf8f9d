//! Flags that several commands share.

use std::time::Duration;

use clap::Args;
use oxo_generator::open::analysis::Query;
use oxo_generator::solve::budget::Limit;

use super::values::parse_seconds;

#[derive(Args)]
pub struct SearchFlags {
    /// Prove only who wins, without the distance. This is often much faster
    #[arg(long)]
    outcome_only: bool,
    /// Stop each position's search after this long, and print what is proved so far
    #[arg(long, value_name = "SECONDS", allow_negative_numbers = true, value_parser = parse_seconds)]
    time: Option<Duration>,
}

#[derive(Args, Clone, Copy, Default)]
pub struct Output {
    /// Also print best play, to the end or to a repetition
    #[arg(long)]
    pub line: bool,
    /// Print CSV: a header, and one row per position
    #[arg(long, conflicts_with = "json")]
    pub csv: bool,
}

impl From<SearchFlags> for Query {
    fn from(search: SearchFlags) -> Query {
        Query {
            outcome_only: search.outcome_only,
            limit: search.time.map(Limit::Time),
            ..Query::default()
        }
    }
}

#[derive(Args)]
pub struct TimeLimit {
    /// Stop searching after about this long in total, and print what was found
    #[arg(long, value_name = "SECONDS", default_value = "30", allow_negative_numbers = true, value_parser = parse_seconds)]
    pub time: Duration,
}
