//! What the page may ask for.

use std::error::Error;
use std::sync::Arc;

use oxo_generator::embed::arduino::arduino_library;
use oxo_generator::embed::c_player::c_player;
use oxo_generator::embed::python::python_player;
use oxo_generator::embed::symbol::player_symbol;
use oxo_generator::player::{Scope, Side};
use oxo_generator::study::commentary::{CommentaryRequest, comment};
use oxo_generator::{Options, Request, Rules, TableFile};
use serde::Deserialize;
use serde_json::{Value, json};

use crate::boundary::post;
use crate::messages::{self, Reporter};

/// A minute or two, after which a phone's battery counts for more than the proof.
const MOST_NODES: u64 = 500_000_000;

#[derive(Deserialize)]
#[serde(tag = "job", rename_all = "camelCase", rename_all_fields = "camelCase")]
enum Job {
    Describe { text: String },
    Solve { text: String },
    Compile { text: String, scope: String },
    Export { format: Format },
    Analyse { moves: Vec<String>, draw_called: bool, shown: usize, each_move: bool },
}

#[derive(Deserialize)]
#[serde(rename_all = "kebab-case")]
enum Format {
    Arduino,
    CPlayer,
    Python,
}

/// Gives a job's result and the file that it made. `table` is that of `Export` and `Analyse`.
pub fn run(job: &[u8], table: Vec<u8>) -> Result<(Value, Vec<u8>), Box<dyn Error>> {
    let mut options = Options::default();
    options.progress = Some(Arc::new(Reporter::default()));
    let read = |text: &str| Rules::from_toml(text, "game.toml");
    let open = || TableFile::from_bytes(table, "the table");
    let comment = |rules: &Rules, request: CommentaryRequest<'_>| {
        let tell = |now: &_| post(&json!({ "commentary": messages::commentary(rules, now) }), &[]);
        comment(rules, &request, &options, tell).map(|()| Vec::new())
    };
    let start = CommentaryRequest {
        moves: &[],
        draw_called: false,
        shown: 0,
        each_move: false,
        nodes: MOST_NODES,
    };

    let file = match serde_json::from_slice(job)? {
        Job::Describe { text } => {
            let rules = read(&text)?;
            let reach = match Request::usual(&rules) {
                Request::Moves(Scope::Any) => "any",
                Request::Moves(_) => "start",
                _ => "none",
            };
            return Ok((
                messages::description(&rules, &player_symbol(&rules, None)?, reach),
                vec![],
            ));
        }
        Job::Solve { text } => comment(&read(&text)?, start)?,
        Job::Compile { text, scope } => {
            let scope = match scope.as_str() {
                "x" => Scope::Only(Side::X),
                "o" => Scope::Only(Side::O),
                "both" => Scope::Both,
                _ => Scope::Any,
            };
            oxo_generator::compile(&read(&text)?, Request::Moves(scope), &options)?
        }
        Job::Export { format } => match format {
            Format::Arduino => arduino_library(&open()?, None)?,
            Format::CPlayer => c_player(&open()?, None)?.into_bytes(),
            Format::Python => python_player(&open()?, None)?.into_bytes(),
        },
        Job::Analyse { moves, draw_called, shown, each_move } => {
            let rules = open()?.rules().clone();
            let moves = moves.iter().map(|name| rules.game().parse_move(name.as_bytes()));
            let moves = &moves.collect::<Result<Vec<_>, _>>()?;
            comment(&rules, CommentaryRequest { moves, draw_called, shown, each_move, ..start })?
        }
    };
    Ok((Value::Null, file))
}
