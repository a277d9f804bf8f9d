//! Value iteration over every reachable state. This is the live search for games with cycles.
//!
//! Such a game may go on for ever, so no fixed depth proves a draw. Each pass looks one ply deeper
//! from every state at once. When a pass changes no value, no later pass can, and every state that
//! is still undecided is a draw.

use std::sync::{Arc, Mutex, OnceLock};

use oxo_player::table::Key;
use oxo_player::{Game, Position, Value};
use rayon::prelude::*;
use rustc_hash::FxHashMap;

use crate::rules::geometry::Geometry;
use crate::rules::owned::Rules;
use crate::solve::budget::{Budget, Meter};
use crate::solve::live_search::LiveSearch;
use crate::support::lock::lock;
use crate::support::options::Options;

/// States 0 to 2 stand for all finished games, by their value.
const ENDS: [Value; 3] = [Value::Draw, Value::Loss(0), Value::Win(0)];

pub(super) struct ValueIteration {
    rules: Rules,
    geometry: Arc<Geometry>,
    meter: Mutex<Meter>,
    solved: OnceLock<StateValues>,
}

impl ValueIteration {
    pub fn new(rules: &Rules, geometry: Arc<Geometry>, options: &Options) -> Self {
        let meter = Mutex::new(Meter::new(options));
        ValueIteration { rules: rules.clone(), geometry, meter, solved: OnceLock::new() }
    }

    /// Solves the whole game on first use. Returns `None` if the budget runs out.
    fn solved(&self, budget: &Budget) -> Option<&StateValues> {
        if self.solved.get().is_none() {
            let mut meter = lock(&self.meter);
            meter.start(budget);
            let values = StateValues::search(self.rules.game(), self.geometry.clone(), &mut meter)?;
            self.solved.get_or_init(|| values);
        }
        self.solved.get()
    }
}

impl LiveSearch for ValueIteration {
    fn value(&self, position: &Position, budget: &Budget) -> Option<Value> {
        let (game, solved) = (self.rules.game(), self.solved(budget)?);
        Some(game.value_by(position, |p| game.finished_value(p).unwrap_or_else(|| solved.value(p))))
    }

    fn searched(&self) -> u64 {
        self.solved.get().map_or(0, |solved| solved.states.len() as u64)
    }

    fn prepare(&self) {
        self.solved(&Budget::default());
    }
}

/// The value of every reachable state, up to symmetry.
struct StateValues {
    geometry: Arc<Geometry>,
    states: FxHashMap<Key, u32>,
    values: Vec<Value>,
}

impl StateValues {
    /// Returns `None` if the meter's budget runs out.
    fn search(game: &Game<'_>, geometry: Arc<Geometry>, meter: &mut Meter) -> Option<StateValues> {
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
            meter.unless_stopped(())?;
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
                return Some(StateValues { geometry, states, values });
            }
            meter.count(values.len() as u64);
            values = meter.unless_stopped(deeper)?;
        }
    }

    /// The value of an unfinished position. One from another game is called a draw.
    fn value(&self, position: &Position) -> Value {
        let state = self.states.get(&self.geometry.class(position));
        state.map_or(Value::Draw, |&state| self.values[state as usize])
    }
}
