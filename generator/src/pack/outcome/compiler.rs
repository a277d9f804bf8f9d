//! The compiler's main loop. Each round starts from the previous round's table, and tries to
//! improve it.

use std::cmp::min_by_key;

use oxo_player::table::{
    CandidateMoves, InputEncoder, Layout, Model, Network, OUTCOMES, ReducedPosition,
    SymmetryTraversal, Weights,
};
use oxo_player::{Cell, Outcome, Position, Side, Table};
use rayon::prelude::*;

use super::checkpoint::{Checkpoint, Saved};
use super::context::Context;
use super::exact_oracle::ExactOracle;
use super::examples::label;
use super::geometry::{location_classes, odd_cells, traversal};
use super::optimiser::Optimiser;
use super::sampling::sample_games;
use super::threat_oracle::ThreatOracle;
use super::train::train;
use crate::pack::exceptions::{self, Entry};
use crate::rules::automorphisms::automorphisms;
use crate::rules::container::seal;
use crate::rules::owned::Rules;
use crate::rules::size::keep_walk_to_limit;
use crate::solve::budget::Budget;
use crate::solve::search::solver::Solver;
use crate::solve::stealing::check_start;
use crate::support::bytes::put_counted;
use crate::support::error::Result;
use crate::support::options::Options;
use crate::support::random::Random;

/// The first rounds only train the model, on sample games. The next traverses the whole strategy,
/// and each later round trains on the positions of the previous table.
const SAMPLING_ROUNDS: u8 = 3;
const ROUNDS: u8 = 8;

/// About how many of a table's positions a round trains on.
const EXAMPLES: usize = 400_000;

/// The approximate memory for one training position, including its share of the graph.
const EXAMPLE_BYTES: usize = 1_200;

/// A model with fewer rows of weights saves less than it costs.
const MIN_ROWS: usize = 64;

/// How many of the model's first moves are tried in each position.
const RANKS: usize = 4;

/// Compiles an outcome table for one side, resuming from the checkpoint if there is one. Fails if
/// the strategy exceeds the limit on positions or on memory, or the checkpoint can't be read or
/// written.
pub(crate) fn compile(
    rules: &Rules,
    side: Side,
    checkpoint: Option<&Checkpoint>,
    options: &Options,
) -> Result<Vec<u8>> {
    let (solver, game) = (Solver::new(rules, &options.quiet().sharing_memory())?, rules.game());
    let (group, squares) = (automorphisms(game), game.columns() * game.rows());
    let (classes, (permutations, steps)) =
        (location_classes(game, &group), traversal(&group, squares));
    let model = Model {
        network: Network {
            encoder: InputEncoder { odd: odd_cells(game), classes: &classes },
            rows: &[],
        },
        traversal: SymmetryTraversal { permutations: &permutations, squares, steps: &steps },
        forces_first: false,
    };
    let context = Context {
        solver: &solver,
        oracle: &ExactOracle,
        side,
        goal: Outcome::Draw,
        model,
        options,
    };
    let threats = ThreatOracle::new(game, options);

    let saved = checkpoint.map(|file| file.resume(rules, side, options)).transpose()?;
    let (done, mut table) = match saved.flatten() {
        Some(Saved { rounds, table }) => (rounds, table),
        None => {
            options.begin(&format!("solving {rules}"), None);
            let claim = solver.find(&Position::START, true, &Budget::default()).bounds().0;
            check_start(rules, claim)?;
            if for_side(side, claim) == Outcome::Loss {
                options.note(&format!(
                    "{side} loses {rules} against best play. Any move achieves that, so this table will not play well"
                ));
            }
            (0, pack(&Context { goal: for_side(side, claim), ..context }, &[])?)
        }
    };
    for round in done..ROUNDS {
        let task = format!("compiling {rules} for {side}, round {} of {ROUNDS}", round + 1);
        options.begin(&task, None);
        let last = Table::from_bytes(&table).expect("the table was just packed or checked");
        let strategy = last.strategy().expect("the table is an outcome table");
        let (stored, _) = strategy.split(game).expect("the table opened");
        let context = Context {
            goal: for_side(side, strategy.claim),
            oracle: if stored.forces_first { &threats } else { &ExactOracle },
            model: Model { forces_first: stored.forces_first, ..model },
            ..context
        };
        let (context, random) =
            (context.with_rows(stored.network.rows), &mut Random::new(round.into()));
        table = match round {
            ..SAMPLING_ROUNDS => learn_from_samples(&context, random)?,
            SAMPLING_ROUNDS => {
                finish(Optimiser::walk(context, |position| context.first_achieving(position))?)?
            }
            _ => min_by_key(table.clone(), learn_from_table(&context, &last, random)?, Vec::len),
        };
        let saved = Saved { rounds: round + 1, table: table.clone() };
        checkpoint.map(|file| file.save(&saved)).transpose()?;
    }
    Ok(table)
}

/// Turns an outcome for X into one for this side, or back.
fn for_side(side: Side, outcome: Outcome) -> Outcome {
    if side == Side::X { outcome } else { outcome.reversed() }
}

/// Trains a new model on sample games, and packs it without corrections.
fn learn_from_samples(context: &Context<'_>, random: &mut Random) -> Result<Vec<u8>> {
    let (visited, estimate) = sample_games(context);
    pack(&context.with_rows(&learn(context, &visited, estimate, false, random)?), &[])
}

/// Retrains the model on the positions that `table` reaches, and chooses the moves again.
fn learn_from_table(
    context: &Context<'_>,
    table: &Table<'_>,
    random: &mut Random,
) -> Result<Vec<u8>> {
    let optimiser = Optimiser::walk(*context, |position| {
        let cell = table.unguarded_move(position).expect("the game goes on");
        (cell, context.rank_of(position, cell))
    })?;
    // Every correction is among the examples.
    let queries = optimiser.graph.nodes.len();
    let drawn = optimiser
        .graph
        .in_use()
        .filter(|(.., chosen)| chosen.rank > 0 || random.next() as usize % queries < EXAMPLES);
    let visited: Vec<_> = drawn.map(|(_, node, chosen)| (node.position(), chosen.cell)).collect();
    let rows = learn(context, &visited, queries, true, random)?;
    let mut optimiser = optimiser.with_context(context.with_rows(&rows));
    // Where the new model prefers another move, that move is usually just as good. Take those moves
    // first, from the last ply back, or their corrections would make every earlier move look
    // costly.
    for ply in plies(context).rev() {
        optimiser.improve(ply, 1)?;
    }
    finish(optimiser)
}

/// Trains a model of the size that suits a table of this many queries.
fn learn(
    context: &Context<'_>,
    visited: &[(Position, Cell)],
    queries: usize,
    favour_played: bool,
    random: &mut Random,
) -> Result<Vec<Weights>> {
    keep_walk_to_limit(context.solver.rules(), visited.len() * EXAMPLE_BYTES, context.options)?;
    let rows = queries.isqrt().min(context.model.network.encoder.input_count());
    let examples =
        if rows < MIN_ROWS { Vec::new() } else { label(context, visited, rows, favour_played) };
    if examples.is_empty() {
        return Ok(Vec::new());
    }
    Ok(train(&examples, context.model.network.rows, rows, random, context.options))
}

fn plies(context: &Context<'_>) -> std::ops::Range<u32> {
    0..context.game().cells().len() as u32
}

/// Looks for cheaper moves, from the opening on, and packs the table.
fn finish(mut optimiser: Optimiser<'_>) -> Result<Vec<u8>> {
    for ply in plies(&optimiser.context) {
        optimiser.improve(ply, RANKS)?;
    }
    let Optimiser { context, graph } = &optimiser;
    let answered = Vec::from_iter(graph.in_use().map(|(_, node, chosen)| (node, chosen.rank)));
    let entries = answered.par_iter().map(|&(node, rank)| {
        let (game, position) = (context.game(), node.position());
        let (key, _) =
            ReducedPosition::of(game, &position).key(&context.model.traversal, &position);
        let is_last = usize::from(rank) + 1 == CandidateMoves::of(game, &position).moves.len();
        Entry::of_rank(key, rank, is_last)
    });
    pack(context, &entries.collect::<Vec<_>>())
}

/// Encodes a table with this context's model and these corrections.
fn pack(context: &Context<'_>, entries: &[Entry]) -> Result<Vec<u8>> {
    let Model { network: Network { encoder, rows }, traversal, .. } = context.model;
    let claim = for_side(context.side, context.goal);
    let mut body = vec![OUTCOMES.iter().take_while(|&&outcome| outcome != claim).count() as u8];
    for part in [traversal.permutations, traversal.steps, rows.as_flattened()] {
        put_counted(&mut body, part);
    }
    if !rows.is_empty() {
        body.extend(encoder.odd.to_le_bytes().iter().chain(encoder.classes));
    }
    exceptions::put(&mut body, entries)?;
    seal(Layout::Strategy(context.side), context.solver.rules(), &body)
}
