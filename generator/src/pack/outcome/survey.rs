//! Finds positions to learn from while the model is too poor for a whole walk: it follows a random
//! part of the other side's replies.

use oxo_player::{Cell, Position};
use rayon::prelude::*;

use super::guide::{Guide, Question};
use crate::support::random::Random;

/// How many positions go on at each step, once there are at most so many empty cells. For each two
/// more it is half, as they take the solver that much longer.
const WIDTH: usize = 1 << 15;
const WIDTH_AT_EMPTY: usize = 20;
const LEAST_WIDTH: usize = 16;

/// The positions met, each with a move that achieves the goal, and an upper estimate of how many a
/// whole walk would meet.
pub(super) fn survey(guide: &Guide<'_>, random: &mut Random) -> (Vec<(Position, Cell)>, usize) {
    let (mut step, mut empty) = (guide.first_questions(), guide.game().cells().len());
    let (mut met, mut estimate, mut thinning) = (Vec::new(), 0.0, 1.0);
    while !step.is_empty() {
        step.sort_by_key(|question| question.0);
        step.dedup_by_key(|question| question.0);
        let (found, halvings) = (step.len(), empty.saturating_sub(WIDTH_AT_EMPTY) / 2);
        random.shuffle(&mut step);
        step.truncate((WIDTH >> halvings).max(LEAST_WIDTH));
        estimate += found as f64 * thinning;
        thinning *= found as f64 / step.len() as f64;

        let play = |&(_, position): &Question| (position, choose(guide, &position));
        let played: Vec<_> = step.par_iter().with_max_len(8).map(play).collect();
        guide.options.advance(played.len());
        let next = played.par_iter().flat_map_iter(|(at, cell)| guide.questions_after(at, *cell));
        (step, empty) = (next.collect(), empty.saturating_sub(2));
        met.extend(played);
    }
    (met, estimate as usize)
}

fn choose(guide: &Guide<'_>, position: &Position) -> Cell {
    let has_model = !guide.model.rows.is_empty();
    let order = if has_model { guide.order(position) } else { guide.order_by_lines(position) };
    order[guide.first_achieving(position, &order)]
}
