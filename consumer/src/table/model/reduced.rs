//! A position reduced to what can still matter. The model sees nothing else, so positions with the
//! same reduction get the same move, and share a key.

use super::traversal::SymmetryTraversal;
use crate::board::cell::Cell;
use crate::rules::game::Game;
use crate::rules::gravity::Fall;
use crate::rules::position::Position;
use crate::table::key::Key;

/// The threats and live lines of both sides, assuming that each takes any immediate win.
#[derive(Clone, Copy, Debug)]
pub struct ReducedPosition {
    pub(super) fall: Fall,
    filled: u64,
    /// The empty cells that a game can still reach.
    pub(super) open: u64,
    pub(super) playable: u64,
    /// The choosing side's lines, then the opponent's.
    pub(super) sides: [SideLines; 2],
}

#[derive(Clone, Copy, Debug)]
pub(super) struct SideLines {
    /// The open cells that would complete a line.
    pub threats: u64,
    /// The cells of the lines that the side can still complete. A line through one of its threats
    /// is no better than that threat, and does not count.
    pub live: u64,
}

impl ReducedPosition {
    /// Reduces a position for the side to move.
    pub fn of(game: &Game<'_>, position: &Position) -> ReducedPosition {
        ReducedPosition::new(game, position.mover, position.other)
    }

    /// Reduces the position after the side to move plays `cell`, still from that side's point of
    /// view.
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
        let side = |marks: u64, threats: u64| SideLines {
            threats: threats & open,
            live: lines.cover(marks | open & !threats, false),
        };
        let sides = [side(mine, my_threats), side(theirs, their_threats)];
        ReducedPosition { fall, filled, open, playable: fall.lowest(empty), sides }
    }

    /// Whether the other side can still make a line.
    pub fn can_lose(&self) -> bool {
        let [_, theirs] = self.sides;
        theirs.live | theirs.threats != 0
    }

    /// The key of a position with no playable threat, and the number of traversal steps to its
    /// canonical orientation. Each side's word holds that side's threats, and every mark except
    /// that side's live ones:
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
        let word = |side: SideLines| self.filled & !side.live | side.threats;
        traversal
            .least([word(self.sides[0]), word(self.sides[1])], [position.mover, position.other])
    }
}
