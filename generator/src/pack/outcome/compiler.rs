//! Makes the table in rounds. Each takes the table of the one before, and gives a better one.

use std::cmp::min_by_key;

use oxo_player::table::{
    CandidateMoves, InputEncoder, Layout, Model, Network, OUTCOMES, ReducedPosition,
    SymmetryTraversal, Weights,
};
use oxo_player::{Cell, Outcome, Position, Side, Table};
use rayon::prelude::*;

use super::checkpoint::{Checkpoint, Saved};
use super::context::Context;
use super::examples::label;
use super::geometry::{classes, odd_cells, traversal};
use super::optimiser::Optimiser;
use super::oracle::Attack;
use super::sampling::survey;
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

/// The first rounds only train the model, on surveys. The next walks the whole game, and the rest
/// train on that walk.
const SURVEYS: u8 = 3;
const ROUNDS: u8 = 8;

/// About how many of a walk's positions a round learns from.
const EXAMPLES: usize = 400_000;

/// About what a position takes while it is learned from, with its share of the walk.
const EXAMPLE_BYTES: usize = 1_200;

/// Fewer rows of weights are not worth their bytes.
const LEAST_ROWS: usize = 64;

/// How many of the model's first moves are tried in each position.
const RANKS: usize = 4;

pub(crate) fn compile(
    rules: &Rules,
    side: Side,
    checkpoint: Option<&Checkpoint>,
    options: &Options,
) -> Result<Vec<u8>> {
    let (solver, game) = (Solver::new(rules, &options.quiet().sharing_memory())?, rules.game());
    let (group, squares) = (automorphisms(game), game.columns() * game.rows());
    let (classes, (permutations, steps)) = (classes(game, &group), traversal(&group, squares));
    let model = Model {
        network: Network {
            encoder: InputEncoder { odd: odd_cells(game), classes: &classes },
            rows: &[],
        },
        traversal: SymmetryTraversal { permutations: &permutations, squares, steps: &steps },
        forces_first: false,
    };
    let guide =
        Context { solver: &solver, attack: None, side, goal: Outcome::Draw, model, options };
    let attack = Attack::new(game, options);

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
            (0, pack(&Context { goal: for_side(side, claim), ..guide }, &[])?)
        }
    };
    for round in done..ROUNDS {
        let task = format!("compiling {rules} for {side}, round {} of {ROUNDS}", round + 1);
        options.begin(&task, None);
        let last = Table::from_bytes(&table).expect("it was just packed or checked");
        let strategy = last.strategy().expect("it has that layout");
        let (stored, _) = strategy.split(game).expect("the table opened");
        let guide = Context {
            goal: for_side(side, strategy.claim),
            attack: stored.forces_first.then_some(&attack),
            model: Model { forces_first: stored.forces_first, ..model },
            ..guide
        };
        let (guide, random) =
            (guide.with_rows(stored.network.rows), &mut Random::new(round.into()));
        table = match round {
            ..SURVEYS => learn_from_survey(&guide, random)?,
            SURVEYS => finish(Optimiser::walk(guide, |position| guide.first_achieving(position))?)?,
            _ => min_by_key(table.clone(), learn_from_table(&guide, &last, random)?, Vec::len),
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

fn learn_from_survey(guide: &Context<'_>, random: &mut Random) -> Result<Vec<u8>> {
    let (met, estimate) = survey(guide);
    pack(&guide.with_rows(&learn(guide, &met, estimate, false, random)?), &[])
}

fn learn_from_table(
    guide: &Context<'_>,
    table: &Table<'_>,
    random: &mut Random,
) -> Result<Vec<u8>> {
    let scout = Optimiser::walk(*guide, |position| {
        let cell = table.unguarded_move(position).expect("the game goes on");
        (cell, guide.rank_of(position, cell))
    })?;
    // Every correction is among the examples.
    let questions = scout.graph.nodes.len();
    let drawn = scout
        .graph
        .in_use()
        .filter(|(.., branch)| branch.rank > 0 || random.next() as usize % questions < EXAMPLES);
    let met: Vec<_> = drawn.map(|(_, node, branch)| (node.position(), branch.cell)).collect();
    let rows = learn(guide, &met, questions, true, random)?;
    let mut scout = scout.guided_by(guide.with_rows(&rows));
    // Where the new model prefers another move, that is mostly as good. Until those are taken, the
    // corrections that they need would make every earlier move look dear.
    for ply in plies(guide).rev() {
        scout.improve(ply, 1)?;
    }
    finish(scout)
}

/// Trains a model of the size that suits a table of this many questions.
fn learn(
    guide: &Context<'_>,
    met: &[(Position, Cell)],
    questions: usize,
    favour_played: bool,
    random: &mut Random,
) -> Result<Vec<Weights>> {
    keep_walk_to_limit(guide.solver.rules(), met.len() * EXAMPLE_BYTES, guide.options)?;
    let rows = questions.isqrt().min(guide.model.network.encoder.input_count());
    let examples =
        if rows < LEAST_ROWS { Vec::new() } else { label(guide, met, rows, favour_played) };
    if examples.is_empty() {
        return Ok(Vec::new());
    }
    Ok(train(&examples, guide.model.network.rows, rows, random, guide.options))
}

fn plies(guide: &Context<'_>) -> std::ops::Range<u32> {
    0..guide.game().cells().len() as u32
}

/// Looks for cheaper moves, from the opening on, and packs the table.
fn finish(mut scout: Optimiser<'_>) -> Result<Vec<u8>> {
    for ply in plies(&scout.guide) {
        scout.improve(ply, RANKS)?;
    }
    let answered =
        Vec::from_iter(scout.graph.in_use().map(|(_, node, branch)| (node, branch.rank)));
    let entries = answered.par_iter().map(|&(node, rank)| {
        let (game, position) = (scout.guide.game(), node.position());
        let (key, _) =
            ReducedPosition::of(game, &position).key(&scout.guide.model.traversal, &position);
        Entry::of_rank(
            key,
            rank,
            usize::from(rank) + 1 == CandidateMoves::of(game, &position).moves.len(),
        )
    });
    pack(&scout.guide, &entries.collect::<Vec<_>>())
}

fn pack(guide: &Context<'_>, entries: &[Entry]) -> Result<Vec<u8>> {
    let Model { network: Network { encoder, rows }, traversal, .. } = guide.model;
    let claim = for_side(guide.side, guide.goal);
    let mut body = vec![OUTCOMES.iter().take_while(|&&outcome| outcome != claim).count() as u8];
    for part in [traversal.permutations, traversal.steps, rows.as_flattened()] {
        put_counted(&mut body, part);
    }
    if !rows.is_empty() {
        body.extend(encoder.odd.to_le_bytes().iter().chain(encoder.classes));
    }
    exceptions::put(&mut body, entries)?;
    seal(Layout::Strategy(guide.side), guide.solver.rules(), &body)
}
