//! The rule that a mark falls to the lowest empty cell of its column, passing over holes.

use super::error::IllegalMove;
use super::facts::Fact;
use super::game::{Game, Hooks, Rule};
use super::position::Position;
use crate::board::cell::{Cell, Cells};
use crate::board::symmetry::Symmetry;

/// It has no argument.
pub const RULE: Rule = Rule {
    number: 1,
    breaks: &[
        Fact::ExtraMarkNeverHurts,
        Fact::SecondPlayerCannotWin,
        Fact::OnlyPlacing,
        Fact::AnyOrder,
    ],
    hooks: Some(&Hooks {
        legal_moves,
        advance,
        moves_toward: |game, position, side, target| game.placings_toward(position, side, target),
    }),
    allows,
};

impl Game<'_> {
    /// Whether marks fall. Only the lowest empty cell of each column is then a legal move.
    pub fn has_gravity(&self) -> bool {
        self.argument(RULE.number).is_some()
    }
}

fn legal_moves(game: &Game<'_>, position: &Position) -> Cells {
    lowest(game, game.empty_cells(position))
}

fn advance(game: &Game<'_>, position: &mut Position, cell: Cell) -> Result<(), IllegalMove> {
    let is_empty = Cells(game.empty_cells(position)).contains(cell);
    game.check(
        position,
        cell,
        if is_empty { IllegalMove::WouldFall } else { IllegalMove::Occupied },
    )?;
    game.place(position, cell);
    Ok(())
}

/// The lowest of these cells in each column. Every cell casts a shadow upward, of doubling length:
///
/// ```text
/// cells    shadow   lowest
/// # # #    # # #    . . .
/// # . #    # # .    . . #
/// # # .    . . .    # # .
/// ```
fn lowest(game: &Game<'_>, cells: u64) -> Cells {
    let mut reach = u32::from(game.columns());
    let mut shadow = cells.unbounded_shr(reach);
    while reach < u64::BITS {
        (shadow, reach) = (shadow | shadow >> reach, 2 * reach);
    }
    Cells(cells & !shadow)
}

/// Of any two cells, the same must come first after the symmetry. That leaves only the mirror.
fn allows(game: &Game<'_>, symmetry: Symmetry) -> bool {
    let image = |cells| symmetry.cells(game.columns(), cells);
    let mut pairs = game.cells().flat_map(|a| game.cells().map(move |b| a.bit() | b.bit()));
    pairs.all(|pair| image(lowest(game, pair)) == lowest(game, image(Cells(pair)).0))
}
