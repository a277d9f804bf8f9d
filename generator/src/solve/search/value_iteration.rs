//! Forward search for any game.
//!
//! A game may go on for ever, so no fixed depth proves a draw. The search is deepened a ply at
//! a time from every reachable state at once. When a ply more changes no state's value, no later
//! one can, and whatever is still open is a draw.

use std::sync::Arc;

use oxo_player::table::Key;
use oxo_player::{Game, Position, Value};
use rayon::prelude::*;
use rustc_hash::FxHashMap;

use crate::rules::geometry::Geometry;
use crate::solve::budget::Meter;

/// The first states stand for every finished game.
const ENDS: [Value; 3] = [Value::Draw, Value::Loss(0), Value::Win(0)];

pub(super) struct ValueIteration {
    geometry: Arc<Geometry>,
    states: FxHashMap<Key, u32>,
    values: Vec<Value>,
}

impl ValueIteration {
    /// Gives nothing if the meter stops first.
    pub fn search(
        game: &Game<'_>,
        geometry: Arc<Geometry>,
        meter: &mut Meter,
    ) -> Option<ValueIteration> {
        let mut states =
            FxHashMap::from_iter([(geometry.class(&Position::START), ENDS.len() as u32)]);
        let mut unexplored = std::collections::VecDeque::from([Position::START]);
        // The moves of state `s` lead to `successors[firsts[s]..firsts[s + 1]]`.
        let (mut firsts, mut successors) = (vec![0; ENDS.len() + 1], Vec::new());
        while let Some(position) = unexplored.pop_front() {
            for (_, child) in game.moves(&position) {
                let fresh = (ENDS.len() + states.len()) as u32;
                successors.push(match game.finished_value(&child) {
                    Some(value) => ENDS.iter().take_while(|&&end| end != value).count() as u32,
                    None => *states.entry(geometry.class(&child)).or_insert_with(|| {
                        unexplored.push_back(child);
                        fresh
                    }),
                });
            }
            firsts.push(successors.len());
            meter.count(1);
            meter.vouch(())?;
        }

        let mut values = ENDS.to_vec();
        values.resize(ENDS.len() + states.len(), Value::Draw);
        loop {
            let look_deeper = |(moves, &value): (&[usize], &Value)| match value {
                Value::Draw => {
                    let replies = successors[moves[0]..moves[1]].iter();
                    replies.map(|&next| values[next as usize].before_move()).max().unwrap_or(value)
                }
                decided => decided,
            };
            let deeper: Vec<Value> = firsts.par_windows(2).zip(&values).map(look_deeper).collect();
            if deeper == values {
                return Some(ValueIteration { geometry, states, values });
            }
            meter.count(values.len() as u64);
            values = meter.vouch(deeper)?;
        }
    }

    /// The value of an unfinished position. One from another game is called a draw.
    pub fn value(&self, position: &Position) -> Value {
        let state = self.states.get(&self.geometry.class(position));
        state.map_or(Value::Draw, |&state| self.values[state as usize])
    }

    pub fn states(&self) -> u64 {
        self.states.len() as u64
    }
}
