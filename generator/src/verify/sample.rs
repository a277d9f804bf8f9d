//! Checks a seeded sample from every ply of a table too large to walk.

use oxo_player::{Cell, Cells, Game, Position, Status};
use rayon::prelude::*;

use super::judge::Judge;
use super::report::Report;
use crate::support::error::Result;
use crate::support::random::Random;

const GAMES: u64 = 400;

pub(super) fn check(judge: &Judge<'_>) -> Result<Report> {
    let game = judge.file.rules().game();
    judge.options.begin(&format!("sampling {}", judge.file.path().display()), Some(GAMES));
    let games = (0..GAMES).into_par_iter().map(|seed| {
        let (mut moves, mut checked) = (Vec::new(), 0);
        let (mut position, mut random) = (Position::START, Random::new(seed));
        while let Status::Turn(_) = game.status(&position) {
            match judge.examine(&position) {
                Ok((_, asked)) => checked += u64::from(asked),
                Err(fault) => return Ok((checked, Some(judge.locate(fault, &moves)?))),
            }
            let Some((cell, child)) = next_move(game, &position, seed, &mut random) else { break };
            moves.push(cell);
            position = child;
        }
        judge.options.advance(1);
        Ok((checked, None))
    });
    let mut report = Report::blank(false);
    for (checked, failure) in games.collect::<Result<Vec<_>>>()? {
        report.checked += checked;
        report.failure = report.failure.or(failure);
    }
    Ok(report)
}

/// A random move that lets the game go on, so that the sample reaches the last plies. Three games
/// in four also shun threats, as only quiet positions are stored.
fn next_move(
    game: &Game<'_>,
    position: &Position,
    seed: u64,
    random: &mut Random,
) -> Option<(Cell, Position)> {
    let moves = |wanted: &dyn Fn(&Position) -> bool| -> Cells {
        game.successors(position).filter(|(_, child)| wanted(child)).map(|(cell, _)| cell).collect()
    };
    let going_on = moves(&|child| !game.legal_moves(child).is_empty());
    let is_quiet = |child: &Position| game.urgent_moves(child).is_empty();
    let quiet = Cells(going_on.0 & moves(&is_quiet).0);
    let choices = if quiet.is_empty() || seed.is_multiple_of(4) { going_on } else { quiet };
    let cell = choices.pick(random.next())?;
    Some((cell, game.play(position, cell).ok()?))
}
