//! Compiles a game's rules into a table.

use std::path::Path;

use oxo_player::table::Strategy;
use oxo_player::{Guarantee, Kind, Scope, Side};

use super::blocks::job::Job;
use super::blocks::one_process;
use super::outcome::checkpoint::Checkpoint;
use super::outcome::rounds;
use super::strategy::{Coverage, Oracle, Strategist};
use super::{moves, values};
use crate::rules::owned::Rules;
use crate::rules::size::{check_table, is_large};
use crate::solve::retrograde::{Method, Retrograde};
use crate::solve::search::solver::Solver;
use crate::support::error::Result;
use crate::support::limits::MAX_EXPORTED_PERFECT_CELLS;
use crate::support::options::Options;
use crate::support::output::{self, Target};
use crate::support::refusal::Refusal;
use crate::support::room::warn_unbounded;

/// Which table to make.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Request {
    /// One perfect move for each position in this scope.
    Moves(Scope),
    /// The value of every position: read in place, or for a game of only placing on over 16 cells, as
    /// zstd blocks.
    Values,
    /// The value of every position, as zstd blocks at any size. For games of only placing.
    CompressedValues,
    /// Moves that achieve what this side can force from the start, and need not be the quickest or
    /// punish a mistake. It is for games too large for [`Request::Moves`]. Where marks vanish or move,
    /// or a line loses, it gives that table, which does as much and more.
    Outcome(Side),
}

impl Request {
    /// The request that these settings of `oxo compile` or of a manifest make.
    #[doc(hidden)]
    pub fn new(kind: Kind, scope: Scope, guarantee: Guarantee, compress: bool) -> Result<Request> {
        let is_perfect = guarantee == Guarantee::Perfect;
        match (kind, scope, compress) {
            (Kind::Values, Scope::Only(_), _) => Err(Refusal::ScopedValues.into()),
            (_, Scope::Any, _) if !is_perfect => Err(Refusal::OutcomeWithoutSide.into()),
            (Kind::Values, _, false) => Ok(Request::Values),
            (Kind::Values, _, true) => Ok(Request::CompressedValues),
            (_, _, true) => Err(Refusal::CompressedMoves.into()),
            (_, Scope::Only(side), _) if !is_perfect => Ok(Request::Outcome(side)),
            _ => Ok(Request::Moves(scope)),
        }
    }

    /// The request that is carried out for this game.
    pub(crate) fn for_game(self, rules: &Rules) -> Request {
        match self {
            Request::Outcome(side) if !Strategy::suits(rules.game()) => {
                Request::Moves(Scope::Only(side))
            }
            _ => self,
        }
    }

    fn makes_blocks(self, rules: &Rules) -> bool {
        self == Request::CompressedValues
            || self == Request::Values
                && is_large(rules)
                && matches!(Method::of(rules), Method::Planes)
    }
}

/// The table for someone who names only a game: of moves, for both sides if that fits, and else for
/// this side.
pub fn usual_request(rules: &Rules, side: Side) -> Request {
    if check_table(rules).is_ok() {
        Request::Moves(Scope::Any)
    } else if rules.game().has_gravity() || rules.cell_count() > MAX_EXPORTED_PERFECT_CELLS {
        Request::Outcome(side)
    } else {
        Request::Moves(Scope::Only(side))
    }
}

/// Solves a game and returns its table.
pub fn compile(rules: &Rules, request: Request, options: &Options) -> Result<Vec<u8>> {
    match request.for_game(rules) {
        Request::Outcome(side) => rounds::compile(rules, side, None, options),
        Request::Moves(scope) => with_strategist(rules, scope, options, moves::pack),
        _ if request.makes_blocks(rules) => Job::new(rules, options)?.table(),
        _ => {
            check_table(rules)?;
            warn_unbounded(rules, options);
            let solved = Retrograde::solve(rules, options)?;
            let positions = solved.keyed_positions(Kind::Values);
            values::pack(rules, &positions, solved.longest(), |_, position| solved.value(position))
        }
    }
}

/// Solves a game and writes its table. Returns the table's size.
pub fn compile_to_file(
    rules: &Rules,
    request: Request,
    path: &Path,
    options: &Options,
) -> Result<u64> {
    output::try_out(path)?;
    // Checkpoints lie beside the output, and a device has no such place.
    let has_folder = Target::of(path)?.has_folder();
    if request.makes_blocks(rules) && has_folder {
        return one_process::compile(Job::new(rules, options)?, path);
    }
    let (table, checkpoint) = match request.for_game(rules) {
        Request::Outcome(side) if has_folder => {
            let checkpoint = Checkpoint::beside(path)?;
            (rounds::compile(rules, side, Some(&checkpoint), options)?, Some(checkpoint))
        }
        _ => (compile(rules, request, options)?, None),
    };
    output::write(path, |file| file.write_all(&table))?;
    checkpoint.map(Checkpoint::finish).transpose()?;
    Ok(table.len() as u64)
}

/// Gathers what a table of moves is made from.
pub(crate) fn with_strategist<T>(
    rules: &Rules,
    scope: Scope,
    options: &Options,
    then: impl FnOnce(&Strategist<'_>) -> Result<T>,
) -> Result<T> {
    let run = |oracle: &dyn Oracle, coverage| {
        options.begin(&format!("compiling {rules}, scope {scope}"), None);
        then(&Strategist { rules, oracle, coverage: &coverage, options })
    };
    match scope {
        Scope::Only(side) if is_large(rules) => {
            return run(&Solver::make(rules, options)?, Coverage::Only(side));
        }
        _ => check_table(rules)?,
    }
    let solved = Retrograde::solve(rules, options)?;
    let coverage = match scope {
        Scope::Any => Coverage::Any(solved.keyed_positions(Kind::Moves)),
        Scope::Only(side) => Coverage::Only(side),
    };
    run(&solved, coverage)
}
