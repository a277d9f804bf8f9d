//! Solves line games, and compiles them into the tables that [`oxo_player`] plays from.
//!
//! ```
//! use oxo_generator::{Check, Options, Request, Rules, TableFile, compile, verify};
//! use oxo_player::Scope;
//!
//! let options = Options::default();
//! let rules = Rules::load("4,3,3")?; // or the path of a game file
//! let bytes = compile(&rules, Request::Moves(Scope::Any), &options)?;
//!
//! let table = TableFile::from_bytes(bytes, "4,3,3 in memory")?;
//! assert_eq!(verify(&table, Check::Solver, &options)?.failure, None);
//! # Ok::<(), oxo_generator::Error>(())
//! ```
//!
//! In a build script, turn the default feature `cli` off and call [`compile_to_file`].

// Each folder uses only those above it, which `tests/library/layers.rs` checks.
mod support;

mod rules;

mod solve;

mod pack;

mod open;

mod verify;

mod embed;

mod study;

#[cfg(feature = "cli")]
mod cluster;

mod api;

#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod cli;

#[cfg(test)]
mod random_games;

pub use api::{census, compile, compile_to_file, export_c, export_csv, export_rust, verify};
pub use open::table_file::TableFile;
/// The player, whose types this crate's calls take and return.
pub use oxo_player as player;
pub use pack::compile::Request;
/// For this project's tests. No part of the public API.
#[doc(hidden)]
pub use pack::sabotage;
pub use rules::notation::parse_position;
pub use rules::owned::Rules;
pub use solve::census::{Census, Games};
pub use solve::counts::Counts;
pub use solve::search::solver::Solver;
pub use solve::verdict::Verdict;
pub use support::error::{Error, Result};
pub use support::options::{Options, Progress};
pub use verify::check::Check;
pub use verify::report::{Failure, Report};
pub use verify::sample::Sample;

/// The work behind the `oxo` command, with typed refusals. No part of the public API.
#[doc(hidden)]
pub mod command {
    #[cfg(feature = "cli")]
    pub use crate::cluster::plan::{Stage, Work};
    #[cfg(feature = "zip")]
    pub use crate::embed::arduino::arduino_library;
    pub use crate::embed::c_player::c_player;
    pub use crate::embed::csv::{csv_heading, csv_row, export_csv};
    pub use crate::embed::python::python_player;
    pub use crate::embed::source_text::{export_c, export_rust};
    pub use crate::embed::symbol::player_symbol;
    pub use crate::open::bounded::{Effort, Study};
    pub use crate::open::manifest::{Item, Manifest};
    pub use crate::open::source::{Source, load_game, open_or_compile, open_table, rules_of};
    pub use crate::pack::compile::{compile, compile_to_file, modelled_table, usual_request};
    pub use crate::rules::notation::{
        CellOrder, Coordinates, Field, Line, Lines, Notation, Numbers, Parsed, Reader, Symbols,
        Unit, age, column_name, parse, set_up, spell_board, spell_cells, spell_moves, spell_state,
    };
    pub use crate::solve::budget::Limit;
    pub use crate::solve::census::census;
    pub use crate::solve::finding::Finding;
    pub use crate::study::chart::chart;
    pub use crate::study::commentary::{Commentary, Interest, comment};
    pub use crate::study::fairness::{Breadth, Fairness, Gap, fairness};
    pub use crate::study::odds::{Odds, odds};
    pub use crate::study::puzzles::{Puzzle, puzzles};
    pub use crate::study::review::{Grade, review};
    pub use crate::study::sample::sample;
    #[cfg(feature = "cli")]
    pub use crate::study::sheet::{Medium, Paper, Sheet};
    pub use crate::study::sitting::{Assurance, Lesson, Sitting, Tally};
    pub use crate::study::strength::Strength;
    pub use crate::study::survey::{NINE_BOARDS, Solved, survey};
    pub use crate::support::output::{exit_between_writes, save};
    pub use crate::support::refusal::Refusal;
    pub use crate::support::text::spare_text_file;
    pub use crate::verify::check::verify;
}
