//! Tables that are well-formed and wrong in one position, to show that a check can fail.

use oxo_player::table::{Key, View};
use oxo_player::{Cell, Position, Scope, Value};

use super::perfect::with_strategist;
use super::strategy::{Oracle, Strategist};
use super::{moves, values};
use crate::rules::owned::Rules;
use crate::solve::retrograde::Retrograde;
use crate::support::error::Result;
use crate::support::options::Options;

/// A move table that plays `cell` in `position`, and in the positions that share its key.
///
/// That takes effect only where the player asks the table: not where a side threatens to win at
/// once, the side to move can fork, or `cell` is dead.
///
/// # Errors
/// As [`crate::compile`].
pub fn moves_table(
    rules: &Rules,
    scope: Scope,
    position: &Position,
    cell: Cell,
) -> Result<Vec<u8>> {
    let side = if let Scope::Only(side) = scope { Some(side) } else { None };
    with_strategist(rules, side, &Options::default(), |honest| {
        let liar = Liar { rules, honest: honest.oracle, lie: in_frame(rules, position, cell) };
        moves::pack(&Strategist { oracle: &liar, ..*honest })
    })
}

/// A value table that gives `value` to `position`, and to the positions that share its key.
///
/// # Errors
/// As [`crate::compile`].
pub fn values_table(rules: &Rules, position: &Position, value: Value) -> Result<Vec<u8>> {
    let solved = Retrograde::solve(rules, &Options::default())?;
    let target = View::new(rules.game(), position).key;
    let lie = |(key, honest)| (key, if key == target { value } else { honest });
    values::pack(
        rules,
        &Vec::from_iter(solved.keyed_values().into_iter().map(lie)),
        solved.longest(),
    )
}

fn in_frame(rules: &Rules, position: &Position, cell: Cell) -> (Key, Cell) {
    let view = View::new(rules.game(), position);
    (view.key, rules.game().image(view.frame, cell))
}

struct Liar<'a> {
    rules: &'a Rules,
    honest: &'a dyn Oracle,
    lie: (Key, Cell),
}

impl Oracle for Liar<'_> {
    fn value(&self, position: &Position) -> Value {
        self.honest.value(position)
    }

    fn keeps(&self, position: &Position, value: Value, cell: Cell) -> bool {
        let asked = in_frame(self.rules, position, cell);
        if asked.0 == self.lie.0 {
            asked == self.lie
        } else {
            self.honest.keeps(position, value, cell)
        }
    }
}
