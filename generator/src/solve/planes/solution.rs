//! The value and distance of every position of a game, held in memory.

use std::sync::Mutex;

use oxo_player::rules::masks;
use oxo_player::table::{Key, dead_cells};
use oxo_player::{Game, Position, Value};
use rustc_hash::FxHashSet;

use super::bits::{ROW_POSITIONS, ones};
use super::board::ply_of;
use super::code::{Code, CodeRow, Distances};
use super::strip::{Strip, verdict_at};
use super::sweep::Sweep;
use crate::rules::geometry::Geometry;
use crate::rules::owned::Rules;
use crate::solve::verdict::Verdict;
use crate::support::error::Result;
use crate::support::lock::lock;
use crate::support::options::Options;
use crate::support::resources::need_memory;

/// The memory per position while a table is packed from the solution.
const PACKING_BYTES: u64 = 40;

/// A key, the marks of a position that has it, and its value.
type Keyed = (Key, [u64; 2], Value);

pub(crate) struct Solution {
    sweep: Sweep,
    /// The strips of each ply.
    codes: Vec<Vec<Box<[CodeRow<Distances>]>>>,
    /// One position for each key that a table can be queried with, in no fixed order.
    pub keyed: Vec<Keyed>,
    longest: u16,
}

impl Solution {
    /// Solves every position.
    ///
    /// # Errors
    /// If bit planes do not support the game, or the solution would not fit in memory.
    pub fn solve(rules: &Rules, options: &Options) -> Result<Solution> {
        let job = format!("solving all of {rules}");
        let sweep = Sweep::new::<Distances>(
            job,
            rules,
            &Options { memory_limit: None, ..options.quiet() },
        )?;
        let matrices = sweep.layouts.iter().flat_map(|layout| &layout.matrices);
        let pairs: u64 = matrices.map(|matrix| matrix.columns as u64 * matrix.rows as u64).sum();
        need_memory(
            &sweep.description,
            pairs * sweep.board.group.order() as u64 * PACKING_BYTES,
            options,
        )?;

        let (geometry, mut codes, mut longest) = (Geometry::new(rules.game()), Vec::new(), 0);
        let found = Mutex::new((FxHashSet::default(), Vec::new()));
        sweep.run(
            |strip| {
                let (new, longest) = keyed_positions(rules.game(), &geometry, strip);
                // Which of a key's positions is kept makes no difference to a table.
                let (keys, keyed) = &mut *lock(&found);
                keyed.extend(new.into_iter().filter(|&(key, ..)| keys.insert(key)));
                Ok((Box::from(strip.codes), longest))
            },
            |_, strips| {
                longest = strips.iter().map(|strip| strip.1).fold(longest, u16::max);
                codes.insert(0, strips.into_iter().map(|strip| strip.0).collect());
                Ok(())
            },
        )?;
        let keyed = std::mem::take(&mut lock(&found).1);
        Ok(Solution { sweep, codes, keyed, longest })
    }

    /// The value of a position.
    ///
    /// # Panics
    /// If the position is not reachable in this game.
    pub fn value(&self, position: &Position) -> Value {
        let verdict = look_up(&self.sweep, &self.codes[ply_of(position)], position);
        verdict.and_then(Verdict::value).expect("every position has a distance")
    }

    pub fn longest(&self) -> u16 {
        self.longest
    }
}

/// Finds a position among the strips of its ply.
pub(crate) fn look_up<C: Code>(
    sweep: &Sweep,
    strips: &[Box<[CodeRow<C>]>],
    position: &Position,
) -> Option<Verdict> {
    let ply = ply_of(position);
    let (strip, offset) = sweep.layouts[ply].offset(&sweep.board, position)?;
    Some(verdict_at(&strips[strip], offset, ply))
}

/// A strip's positions that have no [`Game::evident_value`], and the longest distance of any.
fn keyed_positions(
    game: &Game<'_>,
    geometry: &Geometry,
    strip: &Strip<'_, Distances>,
) -> (Vec<Keyed>, u16) {
    let (mut keyed, mut longest) = (Vec::new(), 0);
    for (index, &row) in strip.rows.iter().enumerate() {
        for (lane, open) in strip.without_line(row).into_iter().enumerate() {
            for offset in ones(open).map(|bit| index * ROW_POSITIONS + 64 * lane + bit) {
                let value = strip.verdict(offset).value().expect("every position has a distance");
                longest = longest.max(value.plies().unwrap_or(0));
                // These two values are evident: the mover has a threat, or the opponent has two.
                if !matches!(value, Value::Win(1) | Value::Loss(2)) && strip.ply < strip.board.cells
                {
                    let position = strip.position_unchecked(offset);
                    let key = geometry.key(game, &position, dead_cells(game, &position));
                    keyed.push((key, masks(&position).into(), value));
                }
            }
        }
    }
    (keyed, longest)
}
