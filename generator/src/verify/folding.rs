//! A game such as Qubic has too many symmetries to ask a table about every image of every position.
//!
//! The player gives the images of a position the images of one move, if the table's traversal visits a whole
//! group of symmetries, and its model tells apart no squares that they relate. That is checked here.

use oxo_player::rules::Fact;
use oxo_player::{Cell, Table, TableError};
use rustc_hash::FxHashSet;

use crate::rules::automorphisms::Permutation;

/// Up to this many, the game's own rotations and reflections are folded, and all are asked.
const MOST_ASKED: usize = 48;

/// The table's symmetries, the identity first, if they are that many.
pub(super) fn wide_group(table: &Table<'_>) -> Result<Option<Vec<Permutation>>, TableError> {
    let (game, (_, model, _)) = (table.game(), table.parts()?);
    let after = |steps| {
        let mut image = Permutation::identity();
        game.cells()
            .for_each(|cell| image.0[usize::from(cell.0)] = model.traversal.image(steps, cell).0);
        image
    };
    let mut seen = FxHashSet::default();
    let group: Vec<_> =
        (0..=model.traversal.steps.len()).map(after).filter(|&new| seen.insert(new)).collect();
    if group.len() <= MOST_ASKED {
        return Ok(None);
    }
    let lines = FxHashSet::from_iter(game.lines().map(|line| line.0));
    let place = |Cell(cell)| model.network.encoder.classes.get(usize::from(cell));
    let is_symmetry = |symmetry: &Permutation| {
        symmetry.apply(game.cells().0) == game.cells().0
            && lines.iter().all(|&line| lines.contains(&symmetry.apply(line)))
            && game.cells().all(|cell| place(cell) == place(Cell(symmetry.0[usize::from(cell.0)])))
            && group
                .iter()
                .all(|next| seen.contains(&Permutation(symmetry.0.map(|c| next.0[usize::from(c)]))))
    };
    if game.has(Fact::OnlyPlacing) && group.iter().all(is_symmetry) {
        Ok(Some(group))
    } else {
        Err(TableError::Malformed("its symmetries are not those of its game"))
    }
}
