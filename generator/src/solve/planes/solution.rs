//! Every ply of a game in memory, with distances.

use oxo_player::{Position, Value};
use rayon::prelude::*;

use super::bits::{ROW_POSITIONS, ones};
use super::board::ply_of;
use super::code::{Code, Distances, Row};
use super::strip::{Strip, verdict_at};
use super::sweep::Sweep;
use crate::rules::owned::Rules;
use crate::solve::verdict::Verdict;
use crate::support::error::Result;
use crate::support::options::Options;
use crate::support::room::need_memory;

/// What a position takes while a table is packed from it.
const PACKING_BYTES: u64 = 40;

pub(crate) struct Solution {
    sweep: Sweep,
    /// The strips of each ply.
    codes: Vec<Vec<Box<[Row<Distances>]>>>,
    /// Of each strip, the positions that need a table, with their values.
    positions: Vec<Vec<([u64; 2], Value)>>,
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

        let (mut codes, mut positions, mut longest) = (Vec::new(), Vec::new(), 0);
        sweep.run(
            |strip| Ok((Box::from(strip.codes), open_positions(strip))),
            |_, strips| {
                codes.insert(0, Vec::new());
                for (strip, (open, plies)) in strips {
                    codes[0].push(strip);
                    positions.push(open);
                    longest = longest.max(plies);
                }
                Ok(())
            },
        )?;
        Ok(Solution { sweep, codes, positions, longest })
    }

    /// The value of a position that the game can reach.
    pub fn value(&self, position: &Position) -> Value {
        let verdict = look_up(&self.sweep, &self.codes[ply_of(position)], position);
        verdict.and_then(Verdict::value).expect("every position has a distance")
    }

    pub fn longest(&self) -> u16 {
        self.longest
    }

    /// Every position that has no [`oxo_player::Game::evident_value`], up to symmetry. Some symmetric ones come more than once.
    pub fn positions(&self) -> impl ParallelIterator<Item = (Position, Value)> {
        let marks = self.positions.par_iter().flat_map_iter(|strip| strip);
        marks.map(|&([mover, other], value)| (oxo_player::rules::unfinished(mover, other), value))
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

/// The marks and values of a strip's positions that need a table, and the longest distance of any.
fn open_positions(strip: &Strip<'_, Distances>) -> (Vec<([u64; 2], Value)>, u16) {
    let (mut positions, mut longest) = (Vec::new(), 0);
    for (index, &row) in strip.rows.iter().enumerate() {
        for (lane, open) in strip.without_line(row).into_iter().enumerate() {
            for place in ones(open).map(|bit| index * ROW_POSITIONS + 64 * lane + bit) {
                let value = strip.verdict(place).value().expect("every position has a distance");
                longest = longest.max(value.plies().unwrap_or(0));
                // Where marks are only placed, these are a threat of the mover's and two of the other's.
                if ![Value::Win(1), Value::Loss(2)].contains(&value)
                    && strip.ply < strip.board.cells
                {
                    positions.push((
                        oxo_player::rules::masks(&strip.open_position(place)).into(),
                        value,
                    ));
                }
            }
        }
    }
    (positions, longest)
}
