//! A middling opponent for sample games. Like a person, it looks a few plies ahead, likes lines that
//! are nearly complete, and sometimes slips.

use oxo_player::rules::{masks, unfinished};
use oxo_player::{Cell, Game, Position};

use crate::support::random::Random;

const WON: i32 = 1 << 24;

/// One move in this many is only checked for a loss within the search's depth.
const SLIP: usize = 12;

/// The depth is limited so that a search without pruning would have at most this many leaves.
const MAX_LEAVES: usize = 5_000;

pub(super) struct Sparring<'a> {
    game: &'a Game<'a>,
    /// The lines through each square.
    through: Vec<Vec<u64>>,
    max_depth: usize,
}

impl<'a> Sparring<'a> {
    pub fn new(game: &'a Game<'a>) -> Self {
        let through = |square| {
            game.lines().filter(|line| line.contains(Cell(square))).map(|line| line.0).collect()
        };
        let width = game.legal_moves(&Position::START).len().max(2);
        Sparring {
            game,
            through: (0..64).map(through).collect(),
            max_depth: MAX_LEAVES.ilog(width).max(2) as usize,
        }
    }

    /// A depth for one game.
    pub fn depth(&self, random: &mut Random) -> usize {
        2 + random.below(self.max_depth - 1)
    }

    /// A move in an unfinished position.
    pub fn choose(&self, position: &Position, depth: usize, random: &mut Random) -> Cell {
        let ((mine, theirs), slips) = (masks(position), random.below(SLIP) == 0);
        let (mut best, mut cells) = (-2 * WON, Vec::new());
        for cell in self.game.legal_moves(position) {
            let floor = if slips { -2 * WON } else { best - 1 };
            let score = self.score((mine, theirs), cell, depth, floor, 2 * WON);
            let score = if slips { score / (WON / 2) } else { score };
            if score > best {
                (best, cells) = (score, Vec::new());
            }
            cells.extend((score == best).then_some(cell));
        }
        cells[random.below(cells.len())]
    }

    /// Alpha-beta search. A move scores what it adds to the mover's open lines and takes from the
    /// opponent's, less the score of the best reply.
    fn score(
        &self,
        (mine, theirs): (u64, u64),
        cell: Cell,
        depth: usize,
        alpha: i32,
        beta: i32,
    ) -> i32 {
        let worth = |marks: u64| marks.count_ones().pow(3) as i32;
        let (after, mut gain) = (mine | 1 << cell.0, 0);
        for &line in &self.through[usize::from(cell.0)] {
            if line & !after == 0 {
                return WON;
            }
            gain += if line & theirs == 0 { worth(line & after) - worth(line & mine) } else { 0 };
            gain += if line & mine == 0 { worth(line & theirs) } else { 0 };
        }
        if depth == 1 {
            return gain;
        }
        let mut least: Option<i32> = None;
        for reply in self.game.legal_moves(&unfinished(theirs, after)) {
            let ceiling = least.map_or(beta, |least| least.min(beta));
            let score =
                gain - self.score((theirs, after), reply, depth - 1, gain - ceiling, gain - alpha);
            least = Some(least.map_or(score, |least| least.min(score)));
            if score <= alpha {
                break;
            }
        }
        least.unwrap_or(gain)
    }
}
