//! Describes the board after a move as a list of numbers, each for a thing that is so. None is
//! particular to a game. `docs/format.md` lists them.

use super::cell_features::CellFeatures;
use super::reduced::ReducedPosition;
use crate::board::cell::{Cell, Cells};
use crate::rules::facts::Fact;
use crate::rules::game::Game;
use crate::rules::position::{Position, Side};

/// What a cell is to one side: 0 on no live line, 1 on one, 2 on one that lacks just two marks,
/// 3 on several of those, 4 a threat.
const LEVELS: usize = 5;
const STRONG: usize = 2;

/// Where a cell stands: its depth, and whether it is own. See [`CellFeatures`].
const SITES: usize = 10;

// Where each kind of input starts. Each side has its own stacks, pairs and triples.
const STACKS: usize = LEVELS * LEVELS * SITES;
const PAIRS: usize = STACKS + 3 * 16;
const UPRIGHT_PAIR: usize = PAIRS + SITES * (SITES + 1) / 2;
const TRIPLES: usize = UPRIGHT_PAIR + 1;
const OF_A_SIDE: usize = TRIPLES + 16 - STACKS;
const PLACES: usize = STACKS + 2 * OF_A_SIDE;

// Each place has an input for each side's three strong levels, and these two.
const NEAR: usize = 6;
const PLAYED: usize = 7;
const OF_A_PLACE: usize = 8;

/// What the model is told of the board itself.
#[derive(Clone, Copy, Debug, Default)]
pub struct InputEncoder<'a> {
    /// The cells that fall to X if each move is answered in its column.
    pub odd: u64,
    /// A number for each square. The squares that a symmetry relates have the same.
    pub classes: &'a [u8],
}

impl InputEncoder<'_> {
    /// One more than the highest input.
    pub fn input_count(&self) -> usize {
        PLACES + OF_A_PLACE * self.classes.iter().max().map_or(0, |&last| usize::from(last) + 1)
    }

    /// Gives each input for the board after this move. One may come several times.
    #[inline(always)]
    pub fn describe(
        &self,
        game: &Game<'_>,
        position: &Position,
        played: Cell,
        give: &mut impl FnMut(usize),
    ) {
        let outlook = ReducedPosition::after(game, position, played);
        let ReducedPosition { fall, open, camps: [mine, theirs], .. } = outlook;
        let marks = [position.mover | played.bit(), position.other];
        let CellFeatures { depths, own, near } = if game.has(Fact::AnyOrder) {
            CellFeatures::of_lines(game, &outlook, marks)
        } else {
            CellFeatures::of_columns(
                &outlook,
                if position.turn == Side::X { self.odd } else { !self.odd },
            )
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
                    let is_upright = gaps & fall.under(gaps) != 0;
                    if is_upright { UPRIGHT_PAIR } else { PAIRS + high * (high + 1) / 2 + low }
                };
                give(input + side * OF_A_SIDE);
            }
        }

        let level = |side: usize, cell: u64| {
            let reached = if side == 0 { &levels[0] } else { &levels[1] };
            reached.iter().skip_while(|&&cells| cells & cell == 0).count()
        };
        give(self.place(played) + PLAYED);
        for cell in Cells(open) {
            let (bit, place) = (cell.bit(), self.place(cell));
            give((level(0, bit) * LEVELS + level(1, bit)) * SITES + site(bit));
            if near & bit != 0 {
                give(place + NEAR);
            }
            let under = fall.under(bit) & open;
            for side in 0..2 {
                let Some(strength) = level(side, bit).checked_sub(STRONG) else { continue };
                give(place + 3 * side + strength);
                if under != 0 {
                    let [own, other] = [side, 1 - side].map(|s| level(s, under).saturating_sub(1));
                    give(STACKS + side * OF_A_SIDE + 16 * strength + 4 * own + other);
                }
            }
        }
    }

    fn place(&self, Cell(cell): Cell) -> usize {
        PLACES + OF_A_PLACE * self.classes.get(usize::from(cell)).map_or(0, |&place| place.into())
    }
}

/// Of up to three cells.
fn count(cells: u64) -> usize {
    let rest = Cells(cells).without_lowest();
    usize::from(cells != 0) + usize::from(!rest.is_empty()) + usize::from(rest.has_several())
}
