//! Trains the fallback model, which plays wherever a table guarantees nothing.
//!
//! It learns from the positions that it really meets. In each round it plays both sides against a
//! middling opponent, its moves there are rated, and it is retrained on all the positions so far.
//! A small model's strength varies widely from round to round, so the best one in a match is kept.

use oxo_player::table::{CandidateMoves, Weights};
use oxo_player::{Position, Side, Status};
use rayon::prelude::*;
use rustc_hash::FxHashSet;

use super::context::Context;
use super::examples::{TrainingExample, check_memory};
use super::rating::Rater;
use super::sparring::Sparring;
use super::train::train;
use crate::support::error::Result;
use crate::support::random::Random;

const ROUNDS: u64 = 4;
const GAMES_PER_ROW: usize = 10;
const EPOCHS: usize = 25;
const MATCH_GAMES: usize = 1_000;

/// For variety, a game starts with fewer than this many random moves, and one of the model's moves
/// in so many is random too.
const OPENING_PLIES: usize = 6;
const LAPSE: usize = 20;

/// Fails if the examples exceed the limit on memory.
pub(super) fn train_rows(context: Context<'_>, rows: usize) -> Result<Vec<Weights>> {
    let (rules, options) = (context.solver.rules(), context.options);
    let (sparring, rater) = (Sparring::new(rules.game()), Rater::new(rules.game()));
    let (mut seen, mut examples, mut weights) = (FxHashSet::default(), Vec::new(), Vec::new());
    let mut strongest = (0, Vec::new());
    for round in 0..ROUNDS {
        options
            .begin(&format!("training a model of {rules}, round {} of {ROUNDS}", round + 1), None);
        let (context, random) = (context.with_rows(&weights), &mut Random::new(round));
        let play = |number| play(&context, &sparring, &rater, &mut Random::numbered(round, number));
        let mut met: Vec<_> =
            (0..GAMES_PER_ROW * rows).into_par_iter().flat_map_iter(play).collect();
        met.retain(|each| {
            rater.can_afford(&context, each, random) && seen.insert(context.key(each))
        });
        check_memory(&context, examples.len() + met.len())?;
        let example = |position: &Position| {
            options.advance(1);
            TrainingExample::new(
                &context,
                position,
                rows,
                rater.rate(&context, position).into_iter(),
            )
        };
        examples.par_extend(met.par_iter().with_max_len(8).filter_map(example));
        let trained = train(&examples, &weights, rows, EPOCHS, random, options);
        let score = match_score(&context.with_rows(&trained), &sparring);
        if score >= strongest.0 {
            strongest = (score, trained.clone());
        }
        weights = trained;
    }
    Ok(strongest.1)
}

/// The model's half points as O.
fn match_score(context: &Context<'_>, sparring: &Sparring<'_>) -> usize {
    let game = context.game();
    let play = |number| {
        let (mut position, random) = (Position::START, &mut Random::numbered(ROUNDS, number));
        let depth = sparring.depth(random);
        loop {
            let cell = match game.status(&position) {
                Status::Won(side) => return 2 * usize::from(side == Side::O),
                Status::Drawn => return 1,
                Status::Turn(Side::O) => context.model.choose(game, &position, None),
                _ if position == Position::START && number % 2 == 0 => {
                    game.legal_moves(&position).pick(random.next())
                }
                _ => Some(sparring.choose(&position, depth, random)),
            };
            position =
                game.play(&position, cell.expect("the game goes on")).expect("the move is legal");
        }
    };
    (0..MATCH_GAMES).into_par_iter().map(play).sum()
}

/// Plays one game, and returns the positions in which the model had several moves to choose from.
fn play(
    context: &Context<'_>,
    sparring: &Sparring<'_>,
    rater: &Rater,
    random: &mut Random,
) -> Vec<Position> {
    let (game, depth) = (context.game(), sparring.depth(random));
    // People like to start.
    let side = if random.below(3) == 0 { Side::X } else { Side::O };
    // Without help, a poor model would never meet the later moves of a threat sequence.
    let (opening, is_helped) = (random.below(OPENING_PLIES), random.below(2) == 0);
    let (mut position, mut met, mut ply) = (Position::START, Vec::new(), 0);
    while game.finished_value(&position).is_none() {
        let (candidates, is_own) = (CandidateMoves::of(game, &position), position.turn() == side);
        met.extend((is_own && candidates.moves.len() > 1).then_some(position));
        let cell = if ply < opening || is_own && random.below(LAPSE) == 0 {
            candidates.moves.pick(random.next())
        } else if is_own
            && is_helped
            && let Some(cell) = rater.winning_threat(&position, candidates)
        {
            Some(cell)
        } else if is_own && !context.model.network.rows.is_empty() {
            context.model.choose(game, &position, None)
        } else {
            Some(sparring.choose(&position, depth, random))
        };
        position =
            game.play(&position, cell.expect("the game goes on")).expect("the move is legal");
        ply += 1;
    }
    met
}
