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
    /// Whether the game has gravity. Only the lowest empty cell of each column is then a legal
    /// move.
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

fn lowest(game: &Game<'_>, cells: u64) -> Cells {
    Cells(Fall(game.columns().into()).lowest(cells))
}

/// How far a row is from the next in a set of cells. Without gravity it is 64, so that no square is
/// over or under another.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Fall(u32);

impl Fall {
    pub fn of(game: &Game<'_>) -> Fall {
        Fall(if game.has_gravity() { game.columns().into() } else { u64::BITS })
    }

    /// The square right under each of these.
    #[cfg_attr(target_os = "none", inline(never))]
    pub fn under(self, squares: u64) -> u64 {
        squares.unbounded_shl(self.0)
    }

    /// Every square above one of these. Each set bit is smeared upward, by a shift that doubles:
    ///
    /// ```text
    /// squares  above    lowest
    /// # # #    # # #    . . .
    /// # . #    # # .    . . #
    /// # # .    . . .    # # .
    /// ```
    pub fn above(self, squares: u64) -> u64 {
        let (mut shadow, mut reach) = (squares.unbounded_shr(self.0), self.0);
        while reach < u64::BITS {
            (shadow, reach) = (shadow | shadow >> reach, 2 * reach);
        }
        shadow
    }

    /// The lowest of these in each column.
    pub fn lowest(self, squares: u64) -> u64 {
        squares & !self.above(squares)
    }
}

/// A symmetry must keep what is above and what is below, which leaves only the left-right mirror.
fn allows(game: &Game<'_>, symmetry: Symmetry) -> bool {
    let image = |cells| symmetry.cells(game.columns(), cells);
    let mut pairs = game.cells().flat_map(|a| game.cells().map(move |b| a.bit() | b.bit()));
    pairs.all(|pair| image(lowest(game, pair)) == lowest(game, image(Cells(pair)).0))
}
