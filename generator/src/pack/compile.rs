//! Compiles a game's rules into a table.

use std::path::Path;

use oxo_player::{Kind, Scope};

use super::strategy::{Coverage, Oracle, Strategist};
use super::{blocks, moves, values};
use crate::rules::owned::Rules;
use crate::rules::size::{check_table, is_large};
use crate::solve::retrograde::{Method, Retrograde};
use crate::solve::search::solver::Solver;
use crate::support::error::Result;
use crate::support::options::Options;
use crate::support::output::{self, Target};
use crate::support::refusal::Refusal;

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
}

impl Request {
    /// The request that these settings of `oxo compile` or of a manifest make.
    #[doc(hidden)]
    pub fn new(kind: Kind, scope: Scope, compress: bool) -> Result<Request> {
        match (kind, scope, compress) {
            (Kind::Values, Scope::Any, false) => Ok(Request::Values),
            (Kind::Values, Scope::Any, true) => Ok(Request::CompressedValues),
            (Kind::Values, ..) => Err(Refusal::ScopedValues.into()),
            (_, _, true) => Err(Refusal::CompressedMoves.into()),
            _ => Ok(Request::Moves(scope)),
        }
    }

    fn makes_blocks(self, rules: &Rules) -> bool {
        self == Request::CompressedValues
            || self == Request::Values
                && is_large(rules)
                && matches!(Method::of(rules), Method::Planes)
    }
}

/// Solves a game and returns its table.
pub fn compile(rules: &Rules, request: Request, options: &Options) -> Result<Vec<u8>> {
    match request {
        Request::Moves(scope) => with_strategist(rules, scope, options, moves::pack),
        _ if request.makes_blocks(rules) => blocks::write::to_memory(rules, options),
        _ => {
            check_table(rules)?;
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
    if request.makes_blocks(rules) && Target::of(path)?.has_folder() {
        return blocks::write::to_file(rules, path, options);
    }
    let table = compile(rules, request, options)?;
    output::write(path, |file| file.write_all(&table))?;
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
