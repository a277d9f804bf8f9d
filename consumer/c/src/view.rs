//! A round as plain data.

use oxo_player::{Cells, Round, Side};

use crate::codes::OxoStatus;

/// All that is needed to draw a round. A cell's number is `row * columns + column`, counted from 0
/// at the top left, and a set of cells has the bit of that number for each.
#[repr(C)]
pub struct OxoView {
    /// Every square that is not a hole.
    cells: u64,
    /// X's marks.
    x: u64,
    /// O's marks.
    o: u64,
    /// The cells that may be played now: none once the game is over.
    legal: u64,
    /// The mark that each side loses with its next move, where marks vanish.
    vanishing: u64,
    /// The lines that ended the game.
    winning: u64,
    /// Whose turn it is, or how the game ended.
    status: OxoStatus,
    /// The board's width.
    columns: u8,
    /// The board's height, through all its layers.
    rows: u8,
    /// How many layers share the rows equally: 1 for a flat board.
    layers: u8,
    /// The cell of the mark that the side to move has picked up, or 255.
    lifted: u8,
}

impl OxoView {
    pub fn of(round: &Round) -> Self {
        let (game, position) = (round.game(), round.position());
        let vanishing = |side| Cells::from_iter(game.next_to_vanish(position, side)).0;
        OxoView {
            cells: game.cells().0,
            x: position.cells(Side::X).0,
            o: position.cells(Side::O).0,
            legal: game.legal_moves(position).0,
            vanishing: vanishing(Side::X) | vanishing(Side::O),
            winning: game.winning_cells(position).0,
            status: round.status().into(),
            columns: game.columns(),
            rows: game.rows(),
            layers: game.layers(),
            lifted: position.lifted().map_or(u8::MAX, |cell| cell.0),
        }
    }
}
