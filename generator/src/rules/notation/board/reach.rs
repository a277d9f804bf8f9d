//! Turns marks into a position, if a game can reach it.

use oxo_player::rules::{Fact, with_masks};
use oxo_player::{Cell, Cells, Game, ImpossibleBoard, Position, Side};
use rustc_hash::FxHashSet;

use super::ages::replayed;
use crate::rules::notation::coordinates::Coordinates;

/// How many half-built boards the search for an order of moves may try. 7×6 has fewer.
const MAX_TRIES: usize = 1 << 20;

/// The position with X's and O's marks, which have these `ages` in the order of `cells` if they
/// vanish. Without `turn`, the marks must tell whose it is.
///
/// # Errors
/// Why no game reaches that position, or that either side could be to move.
pub fn set_up(
    cells: Coordinates<'_>,
    [x, o]: [Cells; 2],
    ages: &[u8],
    turn: Option<Side>,
) -> Result<Position, String> {
    let game = cells.game;
    let usual_turn = if x.len() > o.len() { Side::O } else { Side::X };
    let limit = game.movement().map(|limit| limit.0).or(game.mark_limit().map(|limit| limit.0));
    let all_placed = limit.is_some_and(|marks| [x.len(), o.len()] == [usize::from(marks); 2]);
    let with_turn = |turn| match game.has(Fact::NoAges) {
        true => reached(cells, [x, o], turn),
        false => replayed(cells, [x, o], ages, turn),
    };
    match (with_turn(turn.unwrap_or(usual_turn)), turn) {
        (Err(_), None | Some(Side::X)) if x.0 | o.0 == 0 => Ok(Position::START),
        (_, None) if all_placed => match (with_turn(Side::X), with_turn(Side::O)) {
            (Ok(_), Ok(_)) => {
                Err("either side could be to move; end the board with \" x\" or \" o\"".into())
            }
            (as_x, as_o) => as_o.or(as_x),
        },
        (Err(cause), None) if with_turn(Side::O).is_ok() => {
            Err(format!("{cause}; if O started, end the board with \" o\""))
        }
        (result, _) => result,
    }
}

/// The position with these marks, which have no ages, and this side to move.
pub(crate) fn reached<'g>(
    cells: impl Into<Coordinates<'g>>,
    [x, o]: [Cells; 2],
    turn: Side,
) -> Result<Position, String> {
    let cells @ Coordinates { game, .. } = cells.into();
    let position = game.arrangement(x, o, turn).map_err(|cause| cause.to_string())?;
    let floats = |&mark: &Cell| {
        let others = (x.0 | o.0) & !(1 << mark.0);
        !game.legal_moves(&with_masks(&Position::START, others, 0)).contains(mark)
    };
    if game.has_gravity()
        && let Some(mark) = Cells(x.0 | o.0).find(floats)
    {
        return Err(format!("the mark on {} is above an empty cell", cells.cell_name(mark)));
    }
    let starter = if x.len() == o.len() { turn } else { turn.other() };
    let marks = [starter, starter.other()].map(|side| position.cells(side));
    let mut tried = FxHashSet::default();
    if game.has(Fact::AnyOrder) || can_place(game, &Position::START, marks, &mut tried) {
        Ok(position)
    } else if tried.len() < MAX_TRIES {
        Err("with gravity, no order of moves gives this board".into())
    } else {
        Err(ImpossibleBoard::OrderUnknown.to_string())
    }
}

/// Whether the two sides can take turns to place these marks, from this position.
fn can_place(
    game: &Game<'_>,
    position: &Position,
    [mine, theirs]: [Cells; 2],
    tried: &mut FxHashSet<u64>,
) -> bool {
    mine.is_empty()
        || tried.len() < MAX_TRIES
            && tried.insert(mine.0 | theirs.0)
            && game.successors_among(position, mine).any(|(cell, next)| {
                can_place(game, &next, [theirs, Cells(mine.0 ^ 1 << cell.0)], tried)
            })
}
