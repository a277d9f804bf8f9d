//! Packs a table of values that the player reads in place.

use oxo_player::table::{Key, Layout, plies_width};
use oxo_player::{Position, Value};
use rayon::prelude::*;

use super::container::seal;
use super::exceptions::{self, Entry};
use crate::rules::owned::Rules;
use crate::support::bytes::put_number;
use crate::support::error::Result;

pub(crate) fn pack(
    rules: &Rules,
    positions: &[(Key, Position)],
    longest: u16,
    value: impl Fn(Key, &Position) -> Value + Sync,
) -> Result<Vec<u8>> {
    let entry = |&(key, ref position): &(Key, Position)| {
        let answers = value(key, position).plies().unwrap_or(0).into();
        Entry { key, exceptional: answers != 0, answers, questions: plies_width(longest) }
    };
    let mut body = Vec::new();
    put_number(&mut body, longest.into());
    exceptions::put(&mut body, &positions.par_iter().map(entry).collect::<Vec<_>>())?;
    seal(Layout::Values, rules, &body)
}
