//! A game's symmetries, as a few permutations of the squares and an order in which to apply them that
//! passes through every one. Qubic's 192 take a few hundred bytes so, and most are no rotation or
//! reflection.

use crate::board::cell::Cell;
use crate::table::key::Key;

/// The longest traversal, which bounds the work of a lookup.
const MAX_STEPS: usize = 2048;

/// A way through all the symmetries, from the identity.
#[derive(Clone, Copy, Debug, Default)]
pub struct SymmetryTraversal<'a> {
    /// One after another, each a byte a square that says where it goes.
    pub permutations: &'a [u8],
    /// How long each is.
    pub squares: u8,
    /// The number of the permutation that each step applies.
    pub steps: &'a [u8],
}

impl<'a> SymmetryTraversal<'a> {
    /// Whether each step has its permutation, and those stay on the board.
    pub(crate) const fn is_whole(&self) -> bool {
        let (mut targets, mut steps, squares) =
            (self.permutations, self.steps, self.squares as usize);
        while let [target, rest @ ..] = targets
            && *target < self.squares
        {
            targets = rest;
        }
        while let [step, rest @ ..] = steps
            && (*step as usize + 1) * squares <= self.permutations.len()
        {
            steps = rest;
        }
        targets.is_empty() && steps.is_empty() && self.steps.len() <= MAX_STEPS
    }

    /// Where a cell has gone after so many steps.
    pub fn image(&self, steps: usize, Cell(cell): Cell) -> Cell {
        let go = |cell: u8, &step: &u8| {
            self.targets(step).get(usize::from(cell)).map_or(0, |target| target & 63)
        };
        Cell(self.steps.iter().take(steps).fold(cell, go))
    }

    /// The least image of a key, and how many steps lead to it. The marks only break ties, so that the
    /// images of a position get the images of one move even where their key is more symmetric than
    /// they are.
    pub(super) fn least(&self, mut key: Key, marks: [u64; 2]) -> (Key, usize) {
        let go = |[first, second]: [u64; 2], &step: &u8| {
            [permute(self.targets(step), first), permute(self.targets(step), second)]
        };
        let marks_after = |steps| self.steps.iter().take(steps).fold(marks, go);
        let (mut least, mut frame) = (key, 0);
        for (taken, step) in (1..).zip(self.steps) {
            key = go(key, step);
            if key < least || key == least && marks_after(taken) < marks_after(frame) {
                (least, frame) = (key, taken);
            }
        }
        (least, frame)
    }

    fn targets(&self, step: u8) -> &'a [u8] {
        self.permutations.get(usize::from(step) * usize::from(self.squares)..).unwrap_or(&[])
    }
}

#[cfg_attr(target_os = "none", inline(never))]
#[cfg_attr(not(target_os = "none"), inline(always))]
fn permute(mut targets: &[u8], mut cells: u64) -> u64 {
    let mut image = 0;
    while cells != 0 {
        // A Cortex-M0 is slow to find the lowest bit, and goes through them all.
        let skipped = if cfg!(target_os = "none") { 0 } else { cells.trailing_zeros() };
        let Some([target, rest @ ..]) = targets.get(skipped as usize..) else { break };
        cells >>= skipped;
        image |= Cell(target & 63).bit_if(cells & 1 != 0);
        (targets, cells) = (rest, cells >> 1);
    }
    image
}
