//! Encodes a model and a strategy. `docs/format.md` gives the layout.

use oxo_player::table::{Model, Network, OUTCOMES};

use super::context::Context;
use crate::pack::exceptions::{self, Entry};
use crate::support::bytes::put_counted;
use crate::support::error::Result;

pub(super) fn model_bytes(model: &Model<'_>) -> Vec<u8> {
    let (Model { network: Network { encoder, rows }, traversal, .. }, mut bytes) =
        (model, Vec::new());
    for part in [traversal.permutations, traversal.steps, rows.as_flattened()] {
        put_counted(&mut bytes, part);
    }
    if !rows.is_empty() {
        bytes.extend(encoder.odd.to_le_bytes().iter().chain(encoder.classes));
    }
    bytes
}

/// The body of a table with this context's goal and model, and these entries.
pub(super) fn strategy_bytes(context: &Context<'_>, entries: &[Entry]) -> Result<Vec<u8>> {
    let claim = context.goal.for_side(context.side);
    let mut body = vec![OUTCOMES.iter().take_while(|&&outcome| outcome != claim).count() as u8];
    body.extend(model_bytes(&context.model));
    exceptions::put(&mut body, entries).map(|()| body)
}
