//! Features of the open cells beyond the lines through them. With gravity, they describe a cell's
//! place in its column. Otherwise they describe how close a threat sequence can come to it.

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
    /// With gravity. Own cells are those that the choosing side gets when the board fills, and near
    /// cells are the playable ones.
    #[inline(always)]
    pub fn of_columns(reduced: &ReducedPosition, own: u64) -> CellFeatures {
        let ReducedPosition { fall, open, playable, sides: [mine, theirs], .. } = *reduced;
        let higher = open & !playable;
        let depths =
            [fall.above(theirs.threats), fall.above(mine.threats), fall.above(higher), higher];
        CellFeatures { depths, own, near: playable }
    }

    /// Without gravity. The choosing side can make a threat on a near cell, and the opponent on an
    /// own cell. A cell's depth counts its longer lines that would lack at most two marks if the
    /// choosing side had every near cell.
    #[cfg_attr(target_os = "none", inline(never))]
    pub fn of_lines(
        game: &Game<'_>,
        reduced: &ReducedPosition,
        [my_marks, their_marks]: [u64; 2],
    ) -> CellFeatures {
        let ReducedPosition { open, sides: [mine, theirs], .. } = *reduced;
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
