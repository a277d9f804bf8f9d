//! The pieces of JSON that several commands share.

use oxo_generator::Verdict;
use oxo_generator::command::{Effort, Finding};
use oxo_generator::player::Game;
use oxo_generator::player::rules::Move;
use serde_json::{Value, json};

pub fn worth(value: Finding) -> Value {
    let mut object = json!({});
    add_worth(&mut object, value);
    object
}

pub fn add_worth(object: &mut Value, value: Finding) {
    object["outcome"] = value.verdict().map(|verdict| verdict.outcome().to_string()).into();
    object["plies"] = value.verdict().and_then(Verdict::plies).into();
    if let Finding::Open { at_least, at_most } = value {
        object["proved"] = false.into();
        object["at_least"] = at_least.to_string().into();
        object["at_most"] = at_most.to_string().into();
    }
}

/// Under a limit, an answer says so too when it is proved.
pub fn add_answer(object: &mut Value, value: Finding, effort: Effort) {
    add_worth(object, value);
    if effort.limit.is_some() {
        object["proved"] = value.verdict().is_some().into();
    }
}

/// Adds `move`, and where marks fall, its `column` from 1.
pub fn add_move(object: &mut Value, game: &Game<'_>, chosen: Option<Move>) {
    object["move"] = chosen.map(|chosen| game.move_name(chosen).to_string()).into();
    if game.has_gravity() {
        object["column"] = chosen.map(|chosen| game.coordinates(chosen.to).0 + 1).into();
    }
}
