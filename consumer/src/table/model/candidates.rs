//! Narrows a position's moves by fixed tactical rules, before the model ranks them.

use crate::board::cell::Cells;
use crate::rules::game::Game;
use crate::rules::gravity::Fall;
use crate::rules::position::Position;

/// The moves that are left to choose among.
#[derive(Clone, Copy, Debug)]
pub struct CandidateMoves {
    /// Several moves, or the single one that the rules decide: it wins, blocks, leaves the opponent
    /// no safe reply, or is the only one that does not lose at once. A finished game has none.
    pub moves: Cells,
    /// If there are several moves, those that force a block.
    pub forcing: Cells,
}

impl CandidateMoves {
    /// Scans the lines a few times, and again for each move that makes a threat.
    #[cfg_attr(target_os = "none", inline(never))]
    pub fn of(game: &Game<'_>, position: &Position) -> CandidateMoves {
        let only = |cells: u64| CandidateMoves {
            moves: Cells(cells & cells.wrapping_neg()),
            forcing: Cells(0),
        };
        let urgent = game.urgent_moves(position);
        if !urgent.is_empty() {
            return only(urgent.0);
        }
        let (fall, lines, legal) = (Fall::of(game), &game.board.lines, game.legal_moves(position));
        let (their_threats, mut safe, mut forcing) = (lines.cover(position.other, true), 0, 0);
        // Only a mark on a line that lacks two makes a new threat.
        let lacks_two = |line: &u64| {
            line & position.other == 0
                && !Cells(line & !position.mover).without_lowest().has_several()
        };
        let threatening = lines.all().filter(lacks_two).fold(0, |all, line| all | line);
        let my_threats = lines.cover(position.mover, true);
        for cell in legal.map(|cell| cell.bit()) {
            let empty = game.empty_cells(position) & !cell;
            let playable = fall.lowest(empty);
            if playable & their_threats != 0 {
                continue;
            }
            let threats = empty
                & if threatening & cell == 0 {
                    my_threats
                } else {
                    lines.cover(position.mover | cell, true)
                };
            let blocks = Cells(playable & threats);
            let replies = if blocks.is_empty() { playable } else { blocks.0 };
            if blocks.has_several() || replies & !fall.under(threats) == 0 {
                return only(cell);
            }
            safe |= cell;
            forcing |= if blocks.is_empty() { 0 } else { cell };
        }
        if safe == 0 {
            only(legal.0)
        } else {
            CandidateMoves { moves: Cells(safe), forcing: Cells(forcing) }
        }
    }
}
