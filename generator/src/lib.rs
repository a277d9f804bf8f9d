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

mod brute;
mod census;
mod compile;
mod error;
mod export;
mod files;
mod frontier;
mod geometry;
mod limits;
mod manifest;
mod notation;
mod options;
mod pack;
mod random;
mod retrograde;
mod rules;
mod search;
mod session;
mod source;
mod storage;
mod survey;
mod table_file;
mod tablebase;
mod verdict;
mod verify;

pub use census::{Census, Counts, Games, census};
pub use compile::{Request, compile, compile_to_file};
pub use error::{Error, Result};
pub use export::{export_c, export_csv, export_rust};
pub use notation::parse_position;
pub use options::{Options, Progress};
/// The player, whose types this crate's calls take and return.
pub use oxo_player as player;
pub use rules::Rules;
pub use search::Solver;
pub use table_file::TableFile;
pub use verdict::Verdict;
pub use verify::{Check, Failure, Report, verify};

/// For this project's tests. No part of the public API.
#[doc(hidden)]
pub mod sabotage;

/// The work behind the `oxo` command's own features. No part of the public API.
#[doc(hidden)]
pub mod command {
    pub use crate::manifest::{Item, Manifest};
    pub use crate::notation::{Lack, Line, Lines, Misreading, Numbers, Parsed, parse, spell_cells};
    pub use crate::session::{Mistake, Session, Tally};
    pub use crate::source::{Answer, Source};
    pub use crate::survey::{NINE_BOARDS, Solved, solve};
}
