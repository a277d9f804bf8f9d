//! The chances of each result, when one skill plays another.

use oxo_player::rules::Move;
use oxo_player::{Cell, Game, Position, Scope, Side, Skill, Status};
use rayon::prelude::*;
use rustc_hash::FxHashMap;
use serde::Serialize;

use super::playout::{Playout, random_move};
use super::strength::{Strength, Turn};
use crate::open::source::Source;
use crate::rules::size::estimate_states;
use crate::support::error::Result;
use crate::support::options::Options;
use crate::support::random::Random;

/// A game with more states than this, or a one-sided table, is played out by seed.
const MAX_EXACT_STATES: u64 = 500_000;
const SEEDED_GAMES: u64 = 2_000;
/// Random moves cost far less.
const RANDOM_GAMES: u64 = 20_000;
/// A seeded game that lasts this long is endless, and so a draw.
const MAX_PLIES: usize = 10_000;
/// Exact chances are refined until they move by less than this.
const TOLERANCE: f64 = 1e-13;

/// How a game between two skills ends.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct Odds {
    /// The chance that X wins.
    pub x: f64,
    /// That O does.
    pub o: f64,
    /// That neither does, in a finished game or an endless one.
    pub draw: f64,
    /// They are worked out over every state, and not from seeded games.
    pub exact: bool,
}

/// `skills` are X's and O's.
pub fn odds(source: &Source, skills: [Skill; 2], options: &Options) -> Result<Odds> {
    let exact =
        source.scope() == Scope::Any && estimate_states(source.rules().game()) <= MAX_EXACT_STATES;
    options.begin(&format!("playing {}", source.rules()), (!exact).then_some(SEEDED_GAMES));
    let wins = if exact { by_chain(source, skills)? } else { by_seed(source, skills, options)? };
    Ok(Odds::of(wins, exact))
}

/// How a game ends if each legal move is as likely as the others.
pub(super) fn random_odds(game: &Game<'_>, options: &Options) -> Result<Odds> {
    if estimate_states(game) > MAX_EXACT_STATES {
        let choose =
            |here: &Position, _: &[Cell], random: &mut Random| Ok(random_move(game, here, random));
        return Ok(Odds::of(play_out(game, RANDOM_GAMES, choose, options)?, false));
    }
    let evenly = |position: &Position| {
        let chance = 1.0 / game.moves(position).count() as f64;
        Ok(game.moves(position).map(|(_, next)| (next, chance)).collect())
    };
    Ok(Odds::of(solve_chain(game, evenly)?, true))
}

impl Odds {
    fn of([x, o]: [f64; 2], exact: bool) -> Odds {
        let rounded = |chance: f64| (chance.max(0.0) * 1e9).round() / 1e9;
        Odds { x: rounded(x), o: rounded(o), draw: rounded(1.0 - x - o), exact }
    }
}

fn by_chain(source: &Source, skills: [Skill; 2]) -> Result<[f64; 2]> {
    solve_chain(source.rules().game(), |here| chances(source, here, skills[here.turn() as usize]))
}

fn by_seed(source: &Source, skills: [Skill; 2], options: &Options) -> Result<[f64; 2]> {
    let choose = |position: &Position, steps: &[Cell], random: &mut Random| {
        let steps = Some(steps).filter(|_| source.scope() != Scope::Any);
        let skill = Strength::Skill(skills[position.turn() as usize]);
        Turn { found: None, source, position, steps }.choose(skill, random.next())
    };
    play_out(source.rules().game(), SEEDED_GAMES, choose, options)
}

/// Each position that a skill may move to, with its chance. It tries all 65,536 random numbers, in
/// groups that choose alike.
fn chances(source: &Source, position: &Position, skill: Skill) -> Result<Vec<(Position, f64)>> {
    let (game, turn) = (source.rules().game(), Turn { found: None, source, position, steps: None });
    let levels: Vec<_> = (0..=u8::MAX).map(|attention| skill.level(attention)).collect();
    let picks: Vec<u32> = (0..=u8::MAX).map(|pick| u32::from(pick) << 24).collect();
    let mut counts: Vec<(Position, usize)> = Vec::new();
    for alike in levels.chunk_by(|a, b| a == b) {
        let mut pending = vec![(*position, &picks[..])];
        while let Some((here, picks)) = pending.pop() {
            if here.turn() != position.turn() {
                let known = counts.iter().position(|known| known.0 == here).unwrap_or(counts.len());
                counts.resize(counts.len().max(known + 1), (here, 0));
                counts[known].1 += alike.len() * picks.len();
                continue;
            }
            let (steps, mut rest) = (turn.steps_at(alike[0], &here, None)?, picks);
            for (cell, next) in game.successors_among(&here, steps) {
                let theirs;
                (theirs, rest) =
                    rest.split_at(rest.partition_point(|&pick| steps.pick(pick) <= Some(cell)));
                pending.extend((!theirs.is_empty()).then_some((next, theirs)));
            }
        }
    }
    Ok(counts.into_iter().map(|(next, count)| (next, count as f64 / 65_536.0)).collect())
}

/// Lists the states that the two can reach, and then passes over them, the latest first, until the
/// chances settle. They rise from 0, so endless play is left as a draw.
fn solve_chain(
    game: &Game<'_>,
    chances: impl Fn(&Position) -> Result<Vec<(Position, f64)>> + Sync,
) -> Result<[f64; 2]> {
    let (mut states, mut numbers) = (vec![Position::START], FxHashMap::default());
    let mut moves: Vec<Vec<(usize, f64)>> = Vec::new();
    while moves.len() < states.len() {
        let expand = |state: &Position| match game.status(state) {
            Status::Turn(_) => chances(state),
            _ => Ok(Vec::new()),
        };
        for chances in states[moves.len()..].par_iter().map(expand).collect::<Result<Vec<_>>>()? {
            let number = |(next, chance)| {
                let number = *numbers.entry(next).or_insert(states.len());
                states.extend((number == states.len()).then_some(next));
                (number, chance)
            };
            moves.push(chances.into_iter().map(number).collect());
        }
    }
    let won =
        |state| [Side::X, Side::O].map(|side| f64::from(game.status(state) == Status::Won(side)));
    let mut wins: Vec<[f64; 2]> = states.iter().map(won).collect();
    loop {
        let mut change = 0f64;
        for (state, moves) in moves.iter().enumerate().rev().filter(|(_, moves)| !moves.is_empty())
        {
            let next = [0, 1].map(|side| {
                moves.iter().map(|&(next, chance)| chance * wins[next][side]).sum::<f64>()
            });
            change = change.max(next[0] + next[1] - wins[state][0] - wins[state][1]);
            wins[state] = next;
        }
        if change < TOLERANCE {
            return Ok(wins[0]);
        }
    }
}

fn play_out(
    game: &Game<'_>,
    games: u64,
    choose: impl Fn(&Position, &[Cell], &mut Random) -> Result<Move> + Sync,
    options: &Options,
) -> Result<[f64; 2]> {
    let play = |seed| {
        let mut random = Random::new(seed);
        options.advance(1);
        Ok(Playout::play(game, MAX_PLIES, |here, steps| choose(here, steps, &mut random))?.end)
    };
    let ends = (0..games).into_par_iter().map(play).collect::<Result<Vec<_>>>()?;
    let share =
        |side| ends.iter().filter(|&&end| end == Status::Won(side)).count() as f64 / games as f64;
    Ok([Side::X, Side::O].map(share))
}

#[test]
fn seeded_games_come_near_the_exact_chances() {
    let (options, skills) = (Options::default(), [Skill(70), Skill(15)]);
    for game in ["tactic-toe", "terni-lapilli", "misere"] {
        let source = Source::open(game, &options).unwrap();
        let (exact, seeded) =
            (by_chain(&source, skills).unwrap(), by_seed(&source, skills, &options).unwrap());
        assert!((exact[0] - seeded[0]).abs() + (exact[1] - seeded[1]).abs() < 0.05, "{game}");
    }
}
