//! A game's symmetries, stored as a few generating permutations and a sequence of them that visits
//! every symmetry. Qubic's 192, most of which are not rotations or reflections, fit in a few
//! hundred bytes.

use crate::board::cell::Cell;
use crate::table::error::TableError;
use crate::table::key::Key;

/// The limit on steps, which bounds the work of a lookup.
const MAX_STEPS: usize = 2048;

/// A path through all the symmetries, starting at the identity.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct SymmetryTraversal<'a> {
    /// The permutations, concatenated. Each has one byte per square: that square's destination.
    pub permutations: &'a [u8],
    /// The length of each permutation.
    pub squares: u8,
    /// The number of the permutation that each step applies.
    pub steps: &'a [u8],
}

impl<'a> SymmetryTraversal<'a> {
    /// Checks that every step names a permutation, every destination is on the board, and the steps
    /// are within the limit.
    pub(crate) const fn check(&self) -> Result<(), TableError> {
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
        if targets.is_empty() && steps.is_empty() && self.steps.len() <= MAX_STEPS {
            return Ok(());
        }
        Err(TableError::Malformed("its symmetry traversal leaves the board, or is too long"))
    }

    /// A cell's image after the first `steps` steps.
    pub fn image(&self, steps: usize, Cell(cell): Cell) -> Cell {
        let go = |cell: u8, &step: &u8| {
            self.targets(step).get(usize::from(cell)).map_or(0, |target| target & 63)
        };
        Cell(self.steps.iter().take(steps).fold(cell, go))
    }

    /// The smallest image of a key, and how many steps lead to it. The marks break ties, so that
    /// symmetric positions get symmetric moves even where the key is more symmetric than the
    /// position.
    pub(super) fn least(&self, mut key: Key, marks: [u64; 2]) -> (Key, usize) {
        let go = |[first, second]: [u64; 2], &step: &u8| {
            [permute(self.targets(step), first), permute(self.targets(step), second)]
        };
        let marks_after = |steps| self.steps.iter().take(steps).fold(marks, go);
        let (mut least, mut orientation) = (key, 0);
        for (taken, step) in (1..).zip(self.steps) {
            key = go(key, step);
            if key < least || key == least && marks_after(taken) < marks_after(orientation) {
                (least, orientation) = (key, taken);
            }
        }
        (least, orientation)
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
        // A Cortex-M0 is slow to find the lowest set bit, so there the loop visits every bit.
        let skipped = if cfg!(target_os = "none") { 0 } else { cells.trailing_zeros() };
        let Some([target, rest @ ..]) = targets.get(skipped as usize..) else { break };
        cells >>= skipped;
        image |= Cell(target & 63).bit_if(cells & 1 != 0);
        (targets, cells) = (rest, cells >> 1);
    }
    image
}
