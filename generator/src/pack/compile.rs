//! Compiles a game's rules into a table.

use std::cmp::min_by_key;
use std::path::Path;

use oxo_player::rules::Fact;
use oxo_player::table::Strategy;
use oxo_player::{Game, Guarantee, Kind, Position, Scope, Side};

use super::outcome::checkpoint::Checkpoint;
use super::outcome::compiler;
use super::strategy::{Coverage, Oracle, Strategist};
use super::{moves, trial, values};
use crate::rules::owned::Rules;
use crate::rules::size::{check_table, is_large};
use crate::solve::retrograde::{Method, Retrograde};
use crate::solve::search::solver::Solver;
use crate::support::error::{Error, Result};
use crate::support::limits::MAX_EXPORTED_PERFECT_CELLS;
use crate::support::options::Options;
use crate::support::output::{self, Target};
use crate::support::resources::warn_unbounded;
use crate::tablebase::build::job::Job;
use crate::tablebase::build::local;

/// Which table to make.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Request {
    /// One perfect move for each position in this scope.
    Moves(Scope),
    /// The value of every position. On more than 16 cells, a game in which marks are only placed
    /// gets a tablebase of zstd blocks.
    Values,
    /// The value of every position, as a tablebase at any size. Only for games in which marks are
    /// only placed.
    CompressedValues,
    /// Moves that achieve what this side can force from the start. They need not be the quickest,
    /// or punish a mistake. Use it for games too large for [`Request::Moves`]. The result is a
    /// perfect one-sided table instead if marks vanish or move, if a line loses, or if that table
    /// is cheap to find and smaller.
    Outcome(Side),
}

impl Request {
    /// The request for these settings of `oxo compile` or of a manifest.
    ///
    /// # Errors
    /// If the settings contradict each other, as compressed moves do.
    pub fn new(kind: Kind, scope: Scope, guarantee: Guarantee, compress: bool) -> Result<Request> {
        let is_perfect = guarantee == Guarantee::Perfect;
        match (kind, scope, compress) {
            (Kind::Values, Scope::Only(_), _) => Err(Error::ScopedValues),
            (_, Scope::Any, _) if !is_perfect => Err(Error::OutcomeWithoutSide),
            (Kind::Values, _, false) => Ok(Request::Values),
            (Kind::Values, _, true) => Ok(Request::CompressedValues),
            (_, _, true) => Err(Error::CompressedMoves),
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

/// The default request for a game: a move table for both sides if that fits, and otherwise for this
/// side.
pub fn usual_request(rules: &Rules, side: Side) -> Request {
    if check_table(rules).is_ok() {
        Request::Moves(Scope::Any)
    } else if rules.game().has_gravity() || rules.cell_count() > MAX_EXPORTED_PERFECT_CELLS {
        Request::Outcome(side)
    } else {
        Request::Moves(Scope::Only(side))
    }
}

/// Solves a game and returns its table. The bytes are the same on every machine.
///
/// # Errors
/// If the request does not suit the game, or the game is past a limit or needs more memory than there is.
pub fn compile(rules: &Rules, request: Request, options: &Options) -> Result<Vec<u8>> {
    match request.for_game(rules) {
        Request::Outcome(side) => outcome_table(rules, side, None, options),
        Request::Moves(scope) => with_strategist(rules, scope, options, moves::pack),
        _ if request.makes_blocks(rules) => Job::new(rules, options)?.table(),
        _ => {
            let solved = solve_for_table(rules, Kind::Values, options)?;
            values::pack(rules, &solved.keyed_values(), solved.longest())
        }
    }
}

/// Solves a game and writes its table, whole or not at all. Returns the file's size. Links and devices
/// are written through, as by `cp`. Long work is checkpointed beside `path`, and the same call resumes it.
///
/// # Errors
/// As [`compile`], and if the file can't be written or another run is writing it.
pub fn compile_to_file(
    rules: &Rules,
    request: Request,
    path: impl AsRef<Path>,
    options: &Options,
) -> Result<u64> {
    let path = path.as_ref();
    output::check_writable(path)?;
    // Checkpoints lie beside the output, and a device has no such place.
    let has_folder = Target::of(path)?.has_folder();
    if request.makes_blocks(rules) && has_folder {
        return local::compile(Job::new(rules, options)?, path);
    }
    let (table, checkpoint) = match request.for_game(rules) {
        Request::Outcome(side) if has_folder => {
            let checkpoint = Checkpoint::beside(path)?;
            (outcome_table(rules, side, Some(&checkpoint), options)?, Some(checkpoint))
        }
        _ => (compile(rules, request, options)?, None),
    };
    output::write(path, |file| file.write_all(&table))?;
    checkpoint.map(Checkpoint::finish).transpose()?;
    Ok(table.len() as u64)
}

/// The table with a model that [`Request::Outcome`] gives, even where a perfect one is smaller. It
/// lets tests try that layout on small games.
///
/// # Errors
/// As [`compile`].
pub fn modelled_table(rules: &Rules, side: Side, options: &Options) -> Result<Vec<u8>> {
    match Request::Outcome(side).for_game(rules) {
        Request::Outcome(_) => compiler::compile(rules, side, None, options),
        request => compile(rules, request, options),
    }
}

/// The smaller of the table with a model and, if it is cheap to find, the perfect one.
fn outcome_table(
    rules: &Rules,
    side: Side,
    checkpoint: Option<&Checkpoint>,
    options: &Options,
) -> Result<Vec<u8>> {
    let modelled = compiler::compile(rules, side, checkpoint, options)?;
    if !trial::may_be_as_small(rules, side, modelled.len(), options)? {
        return Ok(modelled);
    }
    // The trial has shown that the live solver is quick here, so nothing is solved whole.
    let (oracle, coverage) =
        (&Solver::new(rules, &options.sharing_memory())?, &Coverage::Only(side));
    let perfect = moves::pack(&Strategist { rules, oracle, coverage, options })?;
    Ok(min_by_key(modelled, perfect, Vec::len))
}

/// Solves every position, unless they are too many for a table or packing them would take more
/// memory than is allowed.
fn solve_for_table(rules: &Rules, kind: Kind, options: &Options) -> Result<Retrograde> {
    check_table(rules)?;
    Method::of(rules).keep_to_limit(
        rules,
        "compiling",
        packing_bytes(rules.game(), kind),
        options,
    )?;
    if rules.has(Fact::OnlyPlacing) {
        warn_unbounded(rules, options);
    }
    Retrograde::solve(rules, options)
}

/// The memory that packing takes per position up to symmetry. It is an upper bound on measurements
/// of boards with 12 to 20 cells.
fn packing_bytes(game: &Game<'_>, kind: Kind) -> f64 {
    match (kind, game.movement()) {
        // Tuning the predictor holds each position's moves.
        (Kind::Moves, _) if game.has(Fact::NoCycles) => {
            150.0 + 30.0 * game.legal_moves(&Position::START).len() as f64
        }
        // The table also answers for each mark that can be lifted.
        (Kind::Moves, Some((marks, _))) => 360.0 + 90.0 * f64::from(marks),
        _ => 360.0,
    }
}

/// Gathers what a move table is made from.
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
    // The live solver gives the same table, and can do with little memory.
    let is_limited = options.memory_limit.is_some() && rules.has(Fact::NoCycles);
    if let (Scope::Only(side), true) = (scope, is_limited || is_large(rules)) {
        return run(&Solver::new(rules, &options.sharing_memory())?, Coverage::Only(side));
    }
    let solved = solve_for_table(rules, Kind::Moves, options)?;
    let coverage = match scope {
        Scope::Any => Coverage::Any(solved.keyed_positions()),
        Scope::Only(side) => Coverage::Only(side),
    };
    run(&solved, coverage)
}
