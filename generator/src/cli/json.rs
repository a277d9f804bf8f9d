//! The pieces of JSON that several commands share.

use oxo_player::rules::Move;
use oxo_player::{Game, Outcome};
use serde::Serialize;
use serde_json::{Map, Value, json};

use crate::Verdict;
use crate::command::{Effort, Finding};

/// A value. The last three keys are there only if it is not proved.
#[derive(Serialize)]
pub struct Worth {
    outcome: Option<&'static str>,
    plies: Option<u16>,
    #[serde(skip_serializing_if = "Option::is_none")]
    proved: Option<bool>,
    #[serde(skip_serializing_if = "Option::is_none")]
    at_least: Option<&'static str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    at_most: Option<&'static str>,
}

impl From<Finding> for Worth {
    fn from(value: Finding) -> Worth {
        let name = |outcome| match outcome {
            Outcome::Loss => "loss",
            Outcome::Draw => "draw",
            Outcome::Win => "win",
        };
        let (verdict, open) = (value.verdict(), value.verdict().is_none().then(|| value.bounds()));
        Worth {
            outcome: verdict.map(Verdict::outcome).map(name),
            plies: verdict.and_then(Verdict::plies),
            proved: open.map(|_| false),
            at_least: open.map(|bounds| name(bounds.0)),
            at_most: open.map(|bounds| name(bounds.1)),
        }
    }
}

/// Adds the keys of one object to another.
pub fn merge(object: &mut Value, more: impl Serialize) {
    if let (Some(object), Value::Object(more)) = (object.as_object_mut(), json!(more)) {
        object.extend(more);
    }
}

pub fn move_names(game: &Game<'_>, moves: &[Move]) -> Vec<String> {
    moves.iter().map(|&each| game.move_name(each).to_string()).collect()
}

pub fn move_values(game: &Game<'_>, values: &[(Move, Finding)]) -> Value {
    let entry = |&(each, value)| (game.move_name(each).to_string(), json!(Worth::from(value)));
    Map::from_iter(values.iter().map(entry)).into()
}

/// Under a limit, an answer says so too when it is proved.
pub fn add_answer(object: &mut Value, value: Finding, effort: Effort) {
    merge(object, Worth::from(value));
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
