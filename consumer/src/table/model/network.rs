//! Scores a move with one hidden layer of rectified linear units. Each unit sums one weight per
//! input. Half of the units add to the score, and half subtract from it.

use super::inputs::InputEncoder;
use crate::board::cell::Cell;
use crate::rules::game::Game;
use crate::rules::position::Position;

/// The number of units that add to the score. As many subtract from it.
pub const UNIT_PAIRS: usize = 8;

/// One input's weights, from -8 to 7, each stored plus 8. A byte's low nibble belongs to an adding
/// unit, and its high nibble to a subtracting one.
pub type Weights = [u8; UNIT_PAIRS];

/// The network that scores moves.
#[derive(Clone, Copy, Debug, Default)]
pub struct Network<'a> {
    /// Turns a board into inputs.
    pub encoder: InputEncoder<'a>,
    /// A row of weights for each input. A small model has fewer rows, and input numbers wrap
    /// around.
    pub rows: &'a [Weights],
}

impl Network<'_> {
    #[cfg_attr(target_os = "none", inline(never))]
    pub(super) fn score(&self, game: &Game<'_>, position: &Position, cell: Cell) -> i32 {
        if self.rows.is_empty() {
            return 0;
        }
        let mut sums = [[0; UNIT_PAIRS]; 2];
        self.encoder.encode(game, position, cell, &mut |input| self.add(&mut sums, input));
        let [pro, contra] = &sums;
        pro.iter().zip(contra).map(|(&pro, &contra)| i32::from(pro.max(0) - contra.max(0))).sum()
    }

    /// No sum overflows: a game has too few lines and cells.
    #[cfg_attr(target_os = "none", inline(never))]
    #[cfg_attr(not(target_os = "none"), inline(always))]
    fn add(&self, [pro, contra]: &mut [[i16; UNIT_PAIRS]; 2], mut input: usize) {
        // Take the remainder by subtraction, because a Cortex-M0 has no division.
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
