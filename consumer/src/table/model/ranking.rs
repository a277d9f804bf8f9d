//! Ranks a position's moves.

use super::candidates::CandidateMoves;
use super::network::Network;
use super::reduced::ReducedPosition;
use super::traversal::SymmetryTraversal;
use crate::board::cell::{Cell, Cells, MAX_SQUARES};
use crate::rules::game::Game;
use crate::rules::position::Position;
use crate::table::key::Key;

/// A move's priority is its score, then six bits for its cell in the canonical orientation, then
/// six for its cell.
const CELL_BITS: u32 = 6;

/// Everything needed to rank moves.
#[derive(Clone, Copy, Debug, Default)]
pub struct Model<'a> {
    /// The network that scores each move.
    pub network: Network<'a>,
    /// The game's symmetries.
    pub traversal: SymmetryTraversal<'a>,
    /// Whether moves that force a block rank above all others. Without gravity a win is usually a
    /// sequence of such moves, and the other moves then need no score.
    pub forces_first: bool,
}

/// An iterator over the candidate moves, the highest score first. Ties go to the lowest cell in the
/// canonical orientation.
#[derive(Clone, Debug)]
pub struct RankedMoves<'c> {
    model: &'c Model<'c>,
    game: &'c Game<'c>,
    position: &'c Position,
    /// The position's key.
    pub key: Key,
    orientation: usize,
    /// The moves not yet returned, and the forcing ones among them that rank first.
    left: Cells,
    first: Cells,
    scored: Cells,
    priorities: [i32; MAX_SQUARES],
}

impl<'c> Model<'c> {
    /// Ranks the candidates, of which there must be several. Moves are scored lazily.
    pub fn rank(
        &'c self,
        game: &'c Game<'c>,
        position: &'c Position,
        list: CandidateMoves,
    ) -> RankedMoves<'c> {
        let (key, orientation) = ReducedPosition::of(game, position).key(&self.traversal, position);
        let (left, first) = (list.moves, if self.forces_first { list.forcing } else { Cells(0) });
        RankedMoves {
            model: self,
            game,
            position,
            key,
            orientation,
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
                let Cell(place) = traversal.image(self.orientation, cell);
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
