//! Brute force: plays out every game, with no table, pruning or symmetry. It is too simple to
//! share a mistake with the other solvers.

use oxo_player::rules::Fact;
use oxo_player::{Game, Position, Value};

use crate::support::limits::MAX_BRUTE_FORCE_CELLS;

pub(crate) fn takes(game: &Game<'_>) -> bool {
    game.has(Fact::NoCycles) && game.cells().len() <= MAX_BRUTE_FORCE_CELLS
}

pub(crate) fn value(game: &Game<'_>, position: &Position) -> Value {
    let moves = game.successors(position).map(|(_, child)| value(game, &child).before_move());
    moves.max().or_else(|| game.finished_value(position)).expect("a game with no move is over")
}
