//! Positions as people type them.

mod boards;
mod drawings;
mod moves;
mod numbers;
mod random;
mod refusals;

use oxo_generator::{Rules, parse_position};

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
