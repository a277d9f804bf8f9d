//! Every ply of a game in memory, with distances.

use std::sync::Mutex;

use oxo_player::rules::masks;
use oxo_player::table::{Key, dead_cells};
use oxo_player::{Game, Position, Value};
use rustc_hash::FxHashSet;

use super::bits::{ROW_POSITIONS, ones};
use super::board::ply_of;
use super::code::{Code, Distances, Row};
use super::strip::{Strip, verdict_at};
use super::sweep::Sweep;
use crate::rules::geometry::Geometry;
use crate::rules::owned::Rules;
use crate::solve::verdict::Verdict;
use crate::support::error::Result;
use crate::support::lock::lock;
use crate::support::options::Options;
use crate::support::resources::need_memory;

/// What a position takes while a table is packed from it.
const PACKING_BYTES: u64 = 40;

/// A key, the marks of a position that has it, and its value.
type Keyed = (Key, [u64; 2], Value);

pub(crate) struct Solution {
    sweep: Sweep,
    /// The strips of each ply.
    codes: Vec<Vec<Box<[Row<Distances>]>>>,
    /// One position for each key that a table is asked about, in no fixed order.
    pub keyed: Vec<Keyed>,
    longest: u16,
}

impl Solution {
    pub fn solve(rules: &Rules, options: &Options) -> Result<Solution> {
        let job = format!("solving all of {rules}");
        let sweep = Sweep::new::<Distances>(
            job,
            rules,
            &Options { memory_limit: None, ..options.quiet() },
        )?;
        let sections = sweep.layouts.iter().flat_map(|layout| &layout.sections);
        let pairs: u64 = sections.map(|section| section.columns as u64 * section.rows as u64).sum();
        need_memory(&sweep.job, pairs * sweep.board.group.order() as u64 * PACKING_BYTES, options)?;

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

    /// The value of a position that the game can reach.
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
    strips: &[Box<[Row<C>]>],
    position: &Position,
) -> Option<Verdict> {
    let ply = ply_of(position);
    let (strip, place) = sweep.layouts[ply].place(&sweep.board, position)?;
    Some(verdict_at(&strips[strip], place, ply))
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
            for place in ones(open).map(|bit| index * ROW_POSITIONS + 64 * lane + bit) {
                let value = strip.verdict(place).value().expect("every position has a distance");
                longest = longest.max(value.plies().unwrap_or(0));
                // Where marks are only placed, these mean a threat of the mover's or two of the other's.
                if !matches!(value, Value::Win(1) | Value::Loss(2)) && strip.ply < strip.board.cells
                {
                    let position = strip.open_position(place);
                    let key = geometry.key(game, &position, dead_cells(game, &position));
                    keyed.push((key, masks(&position).into(), value));
                }
            }
        }
    }
    (keyed, longest)
}
