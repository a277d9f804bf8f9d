//! Compiles a strategy with the guarantee `outcome`. Each round starts from the previous round's
//! table, and tries to improve it.

use std::cmp::min_by_key;

use oxo_player::rules::Fact;
use oxo_player::table::{Layout, Model, Weights};
use oxo_player::{Cell, Outcome, Position, Table};

use super::context::Context;
use super::encoding::strategy_bytes;
use super::examples::label;
use super::optimiser::Optimiser;
use super::sampling::sample_games;
use super::threat_oracle::ThreatOracle;
use super::train::{EPOCHS, train};
use crate::pack::checkpoint::Checkpoint;
use crate::pack::exceptions::Entry;
use crate::rules::container::seal;
use crate::support::error::Result;
use crate::support::random::Random;

/// The first rounds only train the model, on sample games. The next traverses the whole strategy,
/// and each later round trains on the positions of the previous table.
const SAMPLING_ROUNDS: u8 = 3;
const ROUNDS: u8 = 8;

/// About how many of a table's positions a round trains on.
const EXAMPLES: usize = 400_000;

/// The body of the table for a side that wins or draws.
pub(super) fn compile(context: Context<'_>, checkpoint: &Checkpoint) -> Result<Vec<u8>> {
    let Context { side, options, .. } = context;
    let (rules, threats) = (context.solver.rules(), ThreatOracle::new(context.game(), options));
    let mut context = context;
    if context.goal == Outcome::Win && rules.has(Fact::AnyOrder) {
        (context.oracle, context.model) = (&threats, Model { forces_first: true, ..context.model });
    }
    let mut body = strategy_bytes(&context, &[])?;
    for round in 0..ROUNDS {
        body = checkpoint.step(|| {
            let task = format!("compiling {rules} for {side}, round {} of {ROUNDS}", round + 1);
            options.begin(&task, None);
            let sealed = seal(Layout::Strategy(side), rules, &body)?;
            let last = Table::from_bytes(&sealed).expect("the table was just packed or checked");
            let (_, model, _) = last.contents().expect("the table has one side");
            let (context, random) =
                (context.with_rows(model.network.rows), &mut Random::new(round.into()));
            match round {
                ..SAMPLING_ROUNDS => learn_from_samples(&context, random),
                SAMPLING_ROUNDS => {
                    finish(Optimiser::walk(context, |position| context.first_achieving(position))?)
                }
                _ => Ok(min_by_key(
                    body.clone(),
                    learn_from_table(&context, &last, random)?,
                    Vec::len,
                )),
            }
        })?;
    }
    Ok(body)
}

/// Trains a new model on sample games, and packs it without corrections.
fn learn_from_samples(context: &Context<'_>, random: &mut Random) -> Result<Vec<u8>> {
    let (visited, estimate) = sample_games(context);
    strategy_bytes(&context.with_rows(&learn(context, &visited, estimate, false, random)?), &[])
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
    for ply in context.plies().rev() {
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
    let rows = context.rows_for(queries);
    let examples = label(context, visited, rows, favour_played)?;
    Ok(train(&examples, context.model.network.rows, rows, EPOCHS, random, context.options))
}

/// Looks for cheaper moves, and packs the table.
fn finish(mut optimiser: Optimiser<'_>) -> Result<Vec<u8>> {
    optimiser.improve_all(usize::MAX)?;
    let entries = Vec::from_iter(optimiser.answers().into_iter().map(Entry::from));
    strategy_bytes(&optimiser.context, &entries)
}
