//! Positions as people type them.

mod boards;
mod drawings;
mod layouts;
mod moves;
mod numbers;
mod random;
mod records;
mod refusals;

use oxo_generator::rules::input::PositionReader;
use oxo_generator::rules::notation::Notation;
use oxo_generator::{Rules, parse_position};
use oxo_player::Position;

/// Reads with flags such as `--numbers=0 --layout rows-up`, as the command would.
fn reader<'g>(rules: &'g Rules, flags: &str) -> PositionReader<'g> {
    let words: Vec<&str> = flags.split([' ', '=']).collect();
    let value = |flag| words.iter().position(|&word| word == flag).map(|at| words[at + 1]);
    let notation = Notation::new(
        value("--numbers").map(|text| text.parse().unwrap()),
        value("--marks").map(|text| text.parse().unwrap()),
        value("--layout").unwrap_or("rows").parse().unwrap(),
    );
    PositionReader::new(
        rules.game(),
        notation.unwrap(),
        value("--field").map(|text| text.parse().unwrap()),
    )
}

fn read(rules: &Rules, flags: &str, text: &str) -> Result<Position, String> {
    let parsed = reader(rules, flags).read(text).1;
    parsed.map(|parsed| parsed.position).map_err(|refusal| refusal.to_string())
}

fn assert_reads(rules: &Rules, clean: &str, spellings: &[&str]) {
    let expected = parse_position(rules, clean).unwrap();
    for typed in spellings {
        assert_eq!(
            parse_position(rules, typed).map_err(|e| e.to_string()),
            Ok(expected),
            "{typed:?}"
        );
    }
}
