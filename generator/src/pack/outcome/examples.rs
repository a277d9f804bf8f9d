//! Positions to learn from: each move's inputs, and how welcome the solver finds it.

use oxo_player::table::CandidateMoves;
use oxo_player::{Cell, Cells, Position, Value};
use rayon::prelude::*;

use super::context::Context;

/// The first of this many parts of a walk is left out. Its positions take the solver longest, and
/// are too few to teach much.
const OPENING_PARTS: usize = 200;

/// A win is told from slower ones up to this many plies. Beyond, that takes too long.
const QUICK_PLIES: u16 = 15;

/// What a win is worth beside one that takes a move less, and so meets fewer positions.
const SLOWER: f32 = 0.6;

pub(super) struct TrainingExample {
    /// Every move's inputs, one after another.
    inputs: Vec<u16>,
    /// Where each move's inputs end, and its worth: 0 if it fails, and 1 for the best.
    moves: Vec<(usize, f32)>,
}

impl TrainingExample {
    pub fn moves(&self) -> impl Iterator<Item = (&[u16], f32)> {
        self.moves.iter().scan(0, |start, &(end, worth)| {
            Some((&self.inputs[std::mem::replace(start, end)..end], worth))
        })
    }
}

/// Labels the positions of a walk for a model of so many rows. With `favour_played`, the move that was
/// played counts as the best.
pub(super) fn label(
    guide: &Context<'_>,
    walk: &[(Position, Cell)],
    rows: usize,
    favour_played: bool,
) -> Vec<TrainingExample> {
    let example = |&(position, played): &(Position, Cell)| {
        guide.options.advance(1);
        // Forcing moves that come first compete only with each other, and so do the rest.
        let CandidateMoves { moves, forcing } = CandidateMoves::of(guide.game(), &position);
        let cells = match guide.attack {
            Some(_) if forcing.contains(played) => forcing,
            Some(_) => Cells(moves.0 & !forcing.0),
            None => moves,
        };
        let worths: Vec<f32> = cells.map(|cell| worth(guide, &position, cell)).collect();
        let best = worths.iter().copied().fold(f32::MIN_POSITIVE, f32::max);
        let mut example = TrainingExample { inputs: Vec::new(), moves: Vec::new() };
        for (cell, worth) in cells.zip(worths) {
            let mut give = |input| example.inputs.push((input % rows) as u16);
            guide.model.network.encoder.describe(guide.game(), &position, cell, &mut give);
            let worth =
                if cell == played && (favour_played || worth == 0.0) { 1.0 } else { worth / best };
            example.moves.push((example.inputs.len(), worth));
        }
        example.inputs.shrink_to_fit();
        example.moves.iter().any(|&(_, worth)| worth < 1.0).then_some(example)
    };
    let opening = if guide.attack.is_some() { 0 } else { walk.len() / OPENING_PARTS };
    walk[opening..].par_iter().with_max_len(8).filter_map(example).collect()
}

fn worth(guide: &Context<'_>, position: &Position, cell: Cell) -> f32 {
    if let Some(attack) = guide.attack {
        let threats = attack.threats_to_win(position, cell);
        return threats.map_or(0.0, |threats| (0..threats).fold(1.0, |worth, _| worth * SLOWER));
    } else if !guide.achieves(position, cell, 0) {
        return 0.0;
    }
    // The shortlist has no win in under five plies.
    let distances = (5..=QUICK_PLIES).step_by(2);
    let missed =
        distances.take_while(|&plies| !guide.solver.keeps(position, Value::Win(plies), cell));
    missed.fold(1.0, |worth, _| worth * SLOWER)
}
