//! Scores each move by one layer of units. A unit adds up a weight for each input, and counts only
//! if that is above 0. Half of the units speak for a move, and half against it.

use super::inputs::InputEncoder;
use crate::board::cell::Cell;
use crate::rules::game::Game;
use crate::rules::position::Position;

/// How many units speak for a move, and as many against it.
pub const UNIT_PAIRS: usize = 8;

/// An input's weights, from -8 to 7. A byte has one unit's for a move in its low half, and one's
/// against it in its high half, each plus 8.
pub type Weights = [u8; UNIT_PAIRS];

/// What scores the moves.
#[derive(Clone, Copy, Debug, Default)]
pub struct Network<'a> {
    /// What it knows of the board.
    pub encoder: InputEncoder<'a>,
    /// A row for each input. A small game has fewer, and its inputs take them in turn.
    pub rows: &'a [Weights],
}

impl Network<'_> {
    #[cfg_attr(target_os = "none", inline(never))]
    pub(super) fn score(&self, game: &Game<'_>, position: &Position, cell: Cell) -> i32 {
        if self.rows.is_empty() {
            return 0;
        }
        let mut sums = [[0; UNIT_PAIRS]; 2];
        self.encoder.describe(game, position, cell, &mut |input| self.add(&mut sums, input));
        let [pro, contra] = &sums;
        pro.iter().zip(contra).map(|(&pro, &contra)| i32::from(pro.max(0) - contra.max(0))).sum()
    }

    /// No sum overflows: a game has too few lines and cells.
    #[cfg_attr(target_os = "none", inline(never))]
    #[cfg_attr(not(target_os = "none"), inline(always))]
    fn add(&self, [pro, contra]: &mut [[i16; UNIT_PAIRS]; 2], mut input: usize) {
        // The remainder, as a Cortex-M0 has no division.
        let row = loop {
            match self.rows.get(input) {
                Some(row) => break *row,
                None => input -= self.rows.len(),
            }
        };
        for ((pro, contra), byte) in pro.iter_mut().zip(contra).zip(row.map(i16::from)) {
            *pro = pro.wrapping_add((byte & 15) - 8);
            *contra = contra.wrapping_add((byte >> 4) - 8);
        }
    }
}
