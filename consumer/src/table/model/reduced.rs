//! A position without all that can no longer matter. The model sees nothing else, so positions with
//! one outlook get one move, and share their key.

use super::traversal::SymmetryTraversal;
use crate::board::cell::Cell;
use crate::rules::game::Game;
use crate::rules::gravity::Fall;
use crate::rules::position::Position;
use crate::table::key::Key;

/// How the board stands, for a side that takes every win that it is offered.
#[derive(Clone, Copy, Debug)]
pub struct ReducedPosition {
    pub(super) fall: Fall,
    filled: u64,
    /// The empty cells that a game can still reach.
    pub(super) open: u64,
    pub(super) playable: u64,
    /// That side's, and the other's.
    pub(super) camps: [SideLines; 2],
}

#[derive(Clone, Copy, Debug)]
pub(super) struct SideLines {
    /// The open cells that would complete a line.
    pub threats: u64,
    /// The cells of the lines that it can still make. A line through a threat is no better than
    /// that threat, and does not count.
    pub live: u64,
}

impl ReducedPosition {
    /// For the side to move.
    pub fn of(game: &Game<'_>, position: &Position) -> ReducedPosition {
        ReducedPosition::new(game, position.mover, position.other)
    }

    /// For the same side, once it has played this cell.
    pub(super) fn after(game: &Game<'_>, position: &Position, cell: Cell) -> ReducedPosition {
        ReducedPosition::new(game, position.mover | cell.bit(), position.other)
    }

    #[cfg_attr(target_os = "none", inline(never))]
    fn new(game: &Game<'_>, mine: u64, theirs: u64) -> ReducedPosition {
        let (fall, lines, filled) = (Fall::of(game), &game.board.lines, mine | theirs);
        let empty = game.board.cells & !filled;
        let (my_threats, their_threats) =
            (lines.cover(mine, true) & empty, lines.cover(theirs, true) & empty);
        // No game gets past a cell that both sides threaten, or two threats on top of each other.
        let past_pair = |threats: u64| fall.above(fall.above(threats & fall.under(threats)));
        let past_both = fall.above(my_threats & their_threats);
        let open = empty & !(past_both | past_pair(my_threats) | past_pair(their_threats));
        let camp = |marks: u64, threats: u64| SideLines {
            threats: threats & open,
            live: lines.cover(marks | open & !threats, false),
        };
        let camps = [camp(mine, my_threats), camp(theirs, their_threats)];
        ReducedPosition { fall, filled, open, playable: fall.lowest(empty), camps }
    }

    /// Whether the other side can still make a line.
    pub fn can_lose(&self) -> bool {
        let [_, theirs] = self.camps;
        theirs.live | theirs.threats != 0
    }

    /// The key of a position with no playable threat, and how many steps of the traversal give it. Each side's
    /// word holds its threats, and all marks but its live ones:
    ///
    /// ```text
    /// word     empty  my threat  theirs  both | my mark  theirs  dead
    /// mine       0        1        0      1   |    0       1      1
    /// theirs     0        0        1      1   |    1       0      1
    /// ```
    ///
    /// The lowest cell of a column that is in neither word is playable, and so tells the threats
    /// above it from the marks below.
    pub fn key(&self, traversal: &SymmetryTraversal<'_>, position: &Position) -> (Key, usize) {
        let word = |camp: SideLines| self.filled & !camp.live | camp.threats;
        traversal
            .least([word(self.camps[0]), word(self.camps[1])], [position.mover, position.other])
    }
}
