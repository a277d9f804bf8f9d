//! The strategy of always answering in the same column, which Allis (1988) calls claimeven.
//!
//! The other side pairs each column's empty cells from the top, or from its own lowest threat, and
//! takes the upper cell of each pair. A column's odd cell out is playable. If there is an even
//! number of those, it answers one with another. So the mover gets at most the cells marked `m`:
//!
//! ```text
//! o  o  .  o      o  the other side's share
//! m  m  .  m      !  its threat, above which no game goes
//! o  o  !  #      #  a mark
//! m  m  m  #
//! m  #  m  #
//! ```

use super::board::ColumnBoard;
use super::position::{GravityPosition, Score};

/// An upper bound on the mover's score against that strategy, or `None` if the strategy does not
/// apply or the mover's share contains a line.
#[inline(always)]
pub(super) fn bound(
    board: &ColumnBoard,
    marks: &GravityPosition,
    empty: u64,
    playable: u64,
) -> Option<Score> {
    let shared = board.up_to(marks.other_threats, empty, playable);
    let tops = shared & (marks.other_threats | board.summits);
    let like_their_top = shared & !(board.and_all_below(tops & board.odd) ^ board.odd);
    let odd_ones_out = like_their_top & playable;
    let other_share = like_their_top & !odd_ones_out;
    if odd_ones_out.count_ones() % 2 == 1
        || board.lines.within(marks.mover | shared & !other_share) != 0
    {
        return None;
    }
    let loses = board.lines.within(marks.other | other_share) != 0;
    Some(if loses { -1 - (empty & !shared).count_ones() as Score } else { 0 })
}
