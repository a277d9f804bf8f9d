//! What sets the open cells apart, beside their own lines. Where marks fall, that is their place in
//! their columns. Elsewhere it is how near a run of threats can come to them.

use super::reduced::ReducedPosition;
use crate::board::cell::Cells;
use crate::rules::game::Game;

pub(super) struct CellFeatures {
    /// The cells of depth 4 to 1. The first set that holds a cell counts.
    pub depths: [u64; 4],
    pub own: u64,
    pub near: u64,
}

impl CellFeatures {
    /// Own cells fall to the side that is choosing when the board fills, and near ones are playable.
    #[inline(always)]
    pub fn of_columns(outlook: &ReducedPosition, own: u64) -> CellFeatures {
        let ReducedPosition { fall, open, playable, camps: [mine, theirs], .. } = *outlook;
        let higher = open & !playable;
        let depths =
            [fall.above(theirs.threats), fall.above(mine.threats), fall.above(higher), higher];
        CellFeatures { depths, own, near: playable }
    }

    /// On a near cell the side that is choosing can make a threat, and on an own one the other side.
    /// A cell's depth counts the longer lines that would lack at most two marks with all the near cells.
    #[cfg_attr(target_os = "none", inline(never))]
    pub fn of_lines(
        game: &Game<'_>,
        outlook: &ReducedPosition,
        [my_marks, their_marks]: [u64; 2],
    ) -> CellFeatures {
        let ReducedPosition { open, camps: [mine, theirs], .. } = *outlook;
        let live_gaps = |line: u64, marks: u64, threats: u64| {
            if line & !marks & (threats | !open) == 0 { line & open } else { 0 }
        };
        let at_most_two = |cells: u64| !Cells(cells).without_lowest().has_several();
        let pair = |gaps: u64| if at_most_two(gaps) { gaps } else { 0 };
        let (mut depths, mut own, mut near) = ([0; 4], 0, 0);
        for line in game.board.lines.all() {
            near |= pair(live_gaps(line, my_marks, mine.threats));
            own |= pair(live_gaps(line, their_marks, theirs.threats));
        }
        for line in game.board.lines.all() {
            let gaps = live_gaps(line, my_marks, mine.threats);
            if !at_most_two(gaps) && at_most_two(gaps & !near) {
                let [four, three, two, one] = depths;
                depths = [four | three & gaps, three | two & gaps, two | one & gaps, one | gaps];
            }
        }
        CellFeatures { depths, own, near }
    }
}
