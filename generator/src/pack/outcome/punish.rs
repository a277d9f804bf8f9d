//! Compiles a strategy with the guarantee `punish`: the moves until the opponent's first mistake,
//! and a proof tree after each such mistake.
//!
//! The trees are too large to hold or to retrain on together. So they share a model that is trained
//! first, on sample games, and are then built and optimised a few at a time.

use oxo_player::rules::masks;
use oxo_player::table::Weights;
use oxo_player::{Outcome, Position};

use super::context::{Answer, Context, Settled};
use super::correct_play::CorrectPlay;
use super::encoding::strategy_bytes;
use super::examples::label;
use super::optimiser::Optimiser;
use super::sampling::sample_games;
use super::train::{EPOCHS, train};
use crate::pack::checkpoint::Checkpoint;
use crate::pack::exceptions::Entry;
use crate::support::error::Result;
use crate::support::random::Random;

const ROUNDS: u64 = 3;

/// This keeps a tree's graph within a few gigabytes.
const MAX_NODES: usize = 20_000_000;

/// An outcome, and positions from which the table must achieve it.
type Trees<'a> = (Outcome, &'a [Position]);

/// The body of the table for a side that draws or loses.
pub(super) fn compile(context: Context<'_>, checkpoint: &Checkpoint) -> Result<Vec<u8>> {
    let begin = |task: &str| {
        let (rules, side) = (context.solver.rules(), context.side);
        context.options.begin(&format!("compiling {rules} for {side}: {task}"), None);
    };
    let find_mistakes = |context: Context<'_>| {
        begin("finding the mistakes");
        checkpoint.step(|| CorrectPlay::find(&context))
    };
    let learn = |trees: &[Trees<'_>]| {
        (0..ROUNDS).try_fold(Vec::new(), |rows, round| {
            begin(&format!("training, round {} of {ROUNDS}", round + 1));
            checkpoint.step(|| {
                learn_from_samples(&context.with_rows(&rows), trees, &mut Random::new(round))
            })
        })
    };
    // A side that draws needs the model to choose its moves before a mistake.
    let (play, rows);
    if context.goal == Outcome::Draw {
        rows = learn(&[(Outcome::Draw, context.starts)])?;
        play = find_mistakes(context.with_rows(&rows))?;
    } else {
        play = find_mistakes(context)?;
        // The earliest mistakes have by far the largest trees.
        let mistakes = [Outcome::Win, Outcome::Draw].map(|goal| (goal, play.mistakes(goal)));
        rows = learn(&mistakes.each_ref().map(|(goal, all)| {
            (*goal, &all[..all.partition_point(|each| ply(each) == ply(&all[0]))])
        }))?;
    }
    let context = context.with_rows(&rows);

    let before = play.moves().map(|(at, cell)| context.answer(&at, context.rank_of(&at, cell)));
    let mut settled = Settled::default();
    let mut answers = Vec::from_iter(before.filter(|answer| settled.insert(answer.key)));
    // Wins come first. A position may be in trees of both kinds, and a move that wins serves both.
    for goal in [Outcome::Win, Outcome::Draw] {
        let (mistakes, mut done) = (play.mistakes(goal), 0);
        for starts in batches(&mistakes).rev() {
            begin(&format!("a {goal} after each mistake, {done} of {} done", mistakes.len()));
            let context = Context { goal, starts, settled: &settled, ..context };
            let found = checkpoint.step(|| prove(context))?;
            settled.extend(found.iter().map(|answer| answer.key));
            answers.extend(found);
            done += starts.len();
        }
    }
    drop(settled);
    begin("packing");
    strategy_bytes(&context, &Vec::from_iter(answers.into_iter().map(Entry::from)))
}

fn ply(position: &Position) -> u32 {
    (masks(position).0 | masks(position).1).count_ones()
}

/// Positions of one ply: the later it is, the smaller their trees are, and the more go together.
fn batches(starts: &[Position]) -> impl DoubleEndedIterator<Item = &[Position]> {
    let plies = starts.chunk_by(|first, second| ply(first) == ply(second));
    plies.flat_map(|all| all.chunks(1 << ply(&all[0]).clamp(1, 24) >> 1))
}

fn learn_from_samples(
    context: &Context<'_>,
    trees: &[Trees<'_>],
    random: &mut Random,
) -> Result<Vec<Weights>> {
    let contexts = trees.iter().map(|&(goal, starts)| Context { goal, starts, ..*context });
    let samples = Vec::from_iter(contexts.map(|context| (context, sample_games(&context))));
    let rows = context.rows_for(samples.iter().map(|(_, (_, estimate))| estimate).sum());
    let mut examples = Vec::new();
    for (context, (visited, _)) in &samples {
        examples.extend(label(context, visited, rows, false)?);
    }
    Ok(train(&examples, context.model.network.rows, rows, EPOCHS, random, context.options))
}

fn prove(context: Context<'_>) -> Result<Vec<Answer>> {
    let mut optimiser = Optimiser::walk(context, |position| context.first_achieving(position))?;
    optimiser.improve_all(MAX_NODES)?;
    Ok(optimiser.answers())
}
