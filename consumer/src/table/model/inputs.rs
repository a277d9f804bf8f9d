//! Encodes the board after a move as the network's sparse inputs: the numbers of the features that
//! are present. No feature is specific to one game. `docs/format.md` lists them, and defines the
//! terms used here.

use super::cell_features::CellFeatures;
use super::reduced::ReducedPosition;
use crate::board::cell::{Cell, Cells};
use crate::rules::facts::Fact;
use crate::rules::game::Game;
use crate::rules::position::Position;

/// A cell's level for one side: 0 on no live line, 1 on a live line, 2 on one that lacks two marks,
/// 3 on several of those, 4 a threat.
const LEVELS: usize = 5;
const STRONG: usize = 2;

/// A cell's site combines its depth and whether it is an own cell. See [`CellFeatures`].
const SITES: usize = 10;

// Where each kind of input starts. Each side has its own stacks, pairs and triples.
const STACKS: usize = LEVELS * LEVELS * SITES;
const PAIRS: usize = STACKS + 3 * 16;
const VERTICAL_PAIR: usize = PAIRS + SITES * (SITES + 1) / 2;
const TRIPLES: usize = VERTICAL_PAIR + 1;
const PER_SIDE: usize = TRIPLES + 16 - STACKS;
const CLASSES: usize = STACKS + 2 * PER_SIDE;

// Each location class has an input for each side's levels 2 to 4, and these two.
const NEAR: usize = 6;
const PLAYED: usize = 7;
const PER_CLASS: usize = 8;

/// The facts about the empty board that the inputs depend on.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct InputEncoder<'a> {
    /// The cells that X gets if every move is answered in its own column.
    pub odd: u64,
    /// Each square's location class. Symmetric squares have the same class.
    pub classes: &'a [u8],
}

impl InputEncoder<'_> {
    /// One more than the highest input.
    pub fn input_count(&self) -> usize {
        CLASSES + PER_CLASS * self.classes.iter().max().map_or(0, |&last| usize::from(last) + 1)
    }

    /// Calls `emit` with each input for the board after this move. An input may occur several
    /// times.
    #[inline(always)]
    pub fn encode(
        &self,
        game: &Game<'_>,
        position: &Position,
        played: Cell,
        emit: &mut impl FnMut(usize),
    ) {
        let reduced = ReducedPosition::after(game, position, played);
        let ReducedPosition { fall, open, sides: [mine, theirs], .. } = reduced;
        let marks = [position.mover | played.bit(), position.other];
        let CellFeatures { depths, own, near } = if game.has(Fact::AnyOrder) {
            CellFeatures::of_lines(game, &reduced, marks)
        } else {
            // Not by the side's name, because on a board that was set up O may have started.
            let has_started = (position.mover | position.other).count_ones().is_multiple_of(2);
            CellFeatures::of_columns(&reduced, if has_started { self.odd } else { !self.odd })
        };
        let site = |cell: u64| {
            2 * depths.iter().skip_while(|&&cells| cells & cell == 0).count()
                + usize::from(own & cell != 0)
        };

        // For each side, the cells that have reached the levels 4 to 1.
        let mut levels = [[mine.threats, 0, 0, mine.live], [theirs.threats, 0, 0, theirs.live]];
        for line in game.board.lines.all() {
            let gaps = line & open;
            let rest = Cells(gaps).without_lowest();
            for (side, (marks, levels)) in marks.iter().zip(&mut levels).enumerate() {
                let [threats, several, paired, _] = levels;
                if line & !marks != gaps & !*threats || rest.without_lowest().has_several() {
                    continue;
                }
                let input = if rest.has_several() {
                    TRIPLES + 4 * count(gaps & own) + count(gaps & near)
                } else {
                    *several |= *paired & gaps;
                    *paired |= gaps;
                    let sites = (site(rest.0), site(gaps ^ rest.0));
                    let (low, high) = (sites.0.min(sites.1), sites.0.max(sites.1));
                    let is_vertical = gaps & fall.under(gaps) != 0;
                    if is_vertical { VERTICAL_PAIR } else { PAIRS + high * (high + 1) / 2 + low }
                };
                emit(input + side * PER_SIDE);
            }
        }

        let level = |side: usize, cell: u64| {
            let reached = if side == 0 { &levels[0] } else { &levels[1] };
            reached.iter().skip_while(|&&cells| cells & cell == 0).count()
        };
        emit(self.class(played) + PLAYED);
        for cell in Cells(open) {
            let (bit, class) = (cell.bit(), self.class(cell));
            emit((level(0, bit) * LEVELS + level(1, bit)) * SITES + site(bit));
            if near & bit != 0 {
                emit(class + NEAR);
            }
            let under = fall.under(bit) & open;
            for side in 0..2 {
                let Some(strength) = level(side, bit).checked_sub(STRONG) else { continue };
                emit(class + 3 * side + strength);
                if under != 0 {
                    let [own, other] = [side, 1 - side].map(|s| level(s, under).saturating_sub(1));
                    emit(STACKS + side * PER_SIDE + 16 * strength + 4 * own + other);
                }
            }
        }
    }

    fn class(&self, Cell(cell): Cell) -> usize {
        CLASSES + PER_CLASS * self.classes.get(usize::from(cell)).map_or(0, |&class| class.into())
    }
}

/// A population count for sets of at most three cells.
fn count(cells: u64) -> usize {
    let rest = Cells(cells).without_lowest();
    usize::from(cells != 0) + usize::from(!rest.is_empty()) + usize::from(rest.has_several())
}
