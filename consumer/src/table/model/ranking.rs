//! Puts a position's moves in order.

use super::candidates::CandidateMoves;
use super::network::Network;
use super::reduced::ReducedPosition;
use super::traversal::SymmetryTraversal;
use crate::board::cell::{Cell, Cells, MAX_SQUARES};
use crate::rules::game::Game;
use crate::rules::position::Position;
use crate::table::key::Key;

/// A move's priority has its score above six bits for its place in the frame and six for its cell.
const CELL_BITS: u32 = 6;

/// All that ranks the moves.
#[derive(Clone, Copy, Debug, Default)]
pub struct Model<'a> {
    /// What scores them.
    pub network: Network<'a>,
    /// The game's symmetries.
    pub traversal: SymmetryTraversal<'a>,
    /// Moves that force a block come before all others. Where every empty cell is a move, a win is
    /// mostly a run of those, and the others then need no score.
    pub forces_first: bool,
}

/// The moves of a shortlist, the most promising first. Equal scores go in the order of the cells in
/// the key's frame.
#[derive(Clone, Debug)]
pub struct RankedMoves<'c> {
    model: &'c Model<'c>,
    game: &'c Game<'c>,
    position: &'c Position,
    /// The position's key.
    pub key: Key,
    frame: usize,
    /// The moves not yet given, and those of them that come first.
    left: Cells,
    first: Cells,
    scored: Cells,
    priorities: [i32; MAX_SQUARES],
}

impl<'c> Model<'c> {
    /// For a shortlist of several moves.
    pub fn choices(
        &'c self,
        game: &'c Game<'c>,
        position: &'c Position,
        list: CandidateMoves,
    ) -> RankedMoves<'c> {
        let (key, frame) = ReducedPosition::of(game, position).key(&self.traversal, position);
        let (left, first) = (list.moves, if self.forces_first { list.forcing } else { Cells(0) });
        RankedMoves {
            model: self,
            game,
            position,
            key,
            frame,
            left,
            first,
            scored: Cells(0),
            priorities: [0; MAX_SQUARES],
        }
    }
}

impl Iterator for RankedMoves<'_> {
    type Item = Cell;

    #[cfg_attr(target_os = "none", inline(never))]
    fn next(&mut self) -> Option<Cell> {
        let (Model { network, traversal, .. }, mut highest) = (self.model, None);
        for cell in if self.first.is_empty() { self.left } else { self.first } {
            let priority = self.priorities.get_mut(usize::from(cell.0))?;
            if !self.scored.contains(cell) {
                let Cell(place) = traversal.image(self.frame, cell);
                let order = network.score(self.game, self.position, cell) << CELL_BITS
                    | i32::from(63 - place);
                *priority = order << CELL_BITS | i32::from(cell.0);
                self.scored.0 |= cell.bit();
            }
            highest = highest.max(Some(*priority));
        }
        let cell = Cell(highest? as u8 & 63);
        self.left.0 &= !cell.bit();
        self.first.0 &= self.left.0;
        Some(cell)
    }
}
