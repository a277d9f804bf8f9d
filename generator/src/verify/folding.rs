//! Lets the verifier check one position of each symmetry class, in games such as Qubic that have
//! too many symmetries to query every image.
//!
//! This is sound if the player gives symmetric moves in symmetric positions. It does so if the
//! table's symmetry traversal visits a whole group of the game's symmetries, and symmetric squares
//! have the same location class. This module checks both.

use oxo_player::rules::Fact;
use oxo_player::table::Model;
use oxo_player::{Cell, Game, Side, Table, TableError};
use rustc_hash::FxHashSet;

use crate::rules::automorphisms::Permutation;

/// With up to this many symmetries, the verifier uses only the game's rotations and reflections,
/// and queries every image.
const MAX_UNFOLDED: usize = 48;

pub(super) const UNSOUND: TableError =
    TableError::Malformed("its symmetries are not those of its game");

/// The table's symmetries, the identity first, or `None` if there are at most `MAX_UNFOLDED`. Fails
/// if they differ between the sides, or fail the checks above.
pub(super) fn wide_group(table: &Table<'_>) -> Result<Option<Vec<Permutation>>, TableError> {
    let groups = [Side::X, Side::O].into_iter().filter_map(|side| table.part(side)?.contents());
    let groups = groups.map(|(_, model, _)| group_of(table.game(), &model));
    match &groups.collect::<Result<Vec<_>, _>>()?[..] {
        [first, second] if first != second => Err(UNSOUND),
        groups => Ok(groups.first().cloned().flatten()),
    }
}

fn group_of(game: &Game<'_>, model: &Model<'_>) -> Result<Option<Vec<Permutation>>, TableError> {
    let after = |steps| {
        let mut image = Permutation::identity();
        game.cells()
            .for_each(|cell| image.0[usize::from(cell.0)] = model.traversal.image(steps, cell).0);
        image
    };
    let mut seen = FxHashSet::default();
    let group: Vec<_> =
        (0..=model.traversal.steps.len()).map(after).filter(|&new| seen.insert(new)).collect();
    if group.len() <= MAX_UNFOLDED {
        return Ok(None);
    }
    let lines = FxHashSet::from_iter(game.lines().map(|line| line.0));
    let class = |Cell(cell)| model.network.encoder.classes.get(usize::from(cell));
    let is_symmetry = |symmetry: &Permutation| {
        symmetry.apply(game.cells().0) == game.cells().0
            && lines.iter().all(|&line| lines.contains(&symmetry.apply(line)))
            && game.cells().all(|cell| class(cell) == class(Cell(symmetry.0[usize::from(cell.0)])))
            && group
                .iter()
                .all(|next| seen.contains(&Permutation(symmetry.0.map(|c| next.0[usize::from(c)]))))
    };
    if game.has(Fact::OnlyPlacing) && group.iter().all(is_symmetry) {
        Ok(Some(group))
    } else {
        Err(UNSOUND)
    }
}
