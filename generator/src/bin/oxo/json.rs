//! The pieces of JSON that several commands share.

use oxo_generator::Verdict;
use oxo_generator::player::Game;
use oxo_generator::player::rules::Move;
use serde_json::{Value, json};

pub fn worth(value: Verdict) -> Value {
    let mut object = json!({});
    add_worth(&mut object, value);
    object
}

pub fn add_worth(object: &mut Value, value: Verdict) {
    object["outcome"] = value.outcome().to_string().into();
    object["plies"] = value.plies().into();
}

/// Adds `move`, and where marks fall, its `column` from 1.
pub fn add_move(object: &mut Value, game: &Game<'_>, chosen: Option<Move>) {
    object["move"] = chosen.map(|chosen| game.move_name(chosen).to_string()).into();
    if game.has_gravity() {
        object["column"] = chosen.map(|chosen| game.coordinates(chosen.to).0 + 1).into();
    }
}
