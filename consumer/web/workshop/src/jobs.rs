//! What the page may ask for.

use std::error::Error;
use std::sync::Arc;

use oxo_generator::command::{self, Interest, player_symbol, usual_request};
use oxo_generator::player::{Scope, Side};
use oxo_generator::{Options, Request, Rules, TableFile};
use serde::Deserialize;
use serde_json::{Value, json};

use crate::boundary::post;
use crate::news::{self, Reporter};

/// For the solver's memory of positions. All of it is touched, so it is modest.
const MEMO_BYTES: usize = 128 << 20;
/// A minute or two, after which a phone's battery counts for more than the proof.
const MOST_NODES: u64 = 500_000_000;

#[derive(Deserialize)]
#[serde(tag = "job", rename_all = "camelCase", rename_all_fields = "camelCase")]
enum Job {
    Describe { text: String },
    Solve { text: String },
    Compile { text: String, side: String },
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
    options.memory = MEMO_BYTES;
    options.progress = Some(Arc::new(Reporter::default()));
    let read = |text: &str| Rules::from_toml(text, "game.toml");
    let open = || TableFile::from_bytes(table, "the table");
    let comment = |rules: &Rules, interest: Interest<'_>| {
        let tell = |now: &_| post(&json!({ "commentary": news::commentary(rules, now) }), &[]);
        command::comment(rules, &interest, &options, tell).map(|()| Vec::new())
    };
    let start =
        Interest { moves: &[], draw_called: false, shown: 0, each_move: false, nodes: MOST_NODES };

    let file = match serde_json::from_slice(job)? {
        Job::Describe { text } => {
            let rules = read(&text)?;
            let reach = match usual_request(&rules, Side::X) {
                Request::Moves(Scope::Any) => "both",
                Request::Moves(_) => "one",
                _ => "none",
            };
            return Ok((news::description(&rules, &player_symbol(&rules, None)?, reach), vec![]));
        }
        Job::Solve { text } => comment(&read(&text)?, start)?,
        Job::Compile { text, side } => {
            let (rules, side) = (read(&text)?, if side == "o" { Side::O } else { Side::X });
            command::compile(&rules, usual_request(&rules, side), &options)?
        }
        Job::Export { format } => match format {
            Format::Arduino => command::arduino_library(&open()?, None)?,
            Format::CPlayer => command::c_player(&open()?, None)?.into_bytes(),
            Format::Python => command::python_player(&open()?, None)?.into_bytes(),
        },
        Job::Analyse { moves, draw_called, shown, each_move } => {
            let rules = open()?.rules().clone();
            let moves = moves.iter().map(|name| rules.game().parse_move(name.as_bytes()));
            let moves = &moves.collect::<Result<Vec<_>, _>>()?;
            comment(&rules, Interest { moves, draw_called, shown, each_move, ..start })?
        }
    };
    Ok((Value::Null, file))
}
