//! What the model is told of a board.

use std::cmp::Reverse;

use oxo_player::{Cell, Game};
use rustc_hash::FxHashSet;

use crate::rules::automorphisms::Permutation;

/// The first, third, fifth and so on of each column's cells, if marks fall.
pub(super) fn odd_cells(game: &Game<'_>) -> u64 {
    let cells_under = |cell: Cell| {
        let under =
            |other: &Cell| other.0 > cell.0 && (other.0 - cell.0).is_multiple_of(game.columns());
        game.cells().filter(under).count()
    };
    let odd = game.cells().filter(|&cell| game.has_gravity() && cells_under(cell) % 2 == 0);
    odd.map(|cell| 1 << cell.0).sum()
}

/// Numbers the squares, with one number for those that a symmetry relates.
pub(super) fn classes(game: &Game<'_>, group: &[Permutation]) -> Vec<u8> {
    let least = |square: u8| group.iter().map(|symmetry| symmetry.0[usize::from(square)]).min();
    let mut firsts: Vec<_> = game.cells().map(|cell| least(cell.0)).collect();
    firsts.sort();
    firsts.dedup();
    let place = |square| firsts.binary_search(&least(square)).unwrap_or(0) as u8;
    (0..game.columns() * game.rows()).map(place).collect()
}

/// A few permutations that make the whole group, as a table holds them, and the steps of a traversal.
pub(super) fn traversal(group: &[Permutation], squares: u8) -> (Vec<u8>, Vec<u8>) {
    let mut generators = Vec::new();
    while ways_from(group[0], &generators).len() < group.len() {
        let reach = |&&next: &&Permutation| {
            Reverse(ways_from(group[0], &[&generators[..], &[next]].concat()).len())
        };
        generators.extend(group.iter().min_by_key(reach));
    }
    // It always goes on to the nearest symmetry that it has not been to.
    let (mut visited, mut steps) = (vec![group[0]], Vec::new());
    while visited.len() < group.len() {
        let ways = ways_from(visited[visited.len() - 1], &generators);
        let (next, way) =
            ways.into_iter().find(|way| !visited.contains(&way.0)).expect("they make the group");
        visited.push(next);
        steps.extend(way);
    }
    (
        generators.iter().flat_map(|generator| &generator.0[..squares.into()]).copied().collect(),
        steps,
    )
}

/// Every symmetry that these steps lead to, the nearest first, each with a shortest way.
fn ways_from(start: Permutation, generators: &[Permutation]) -> Vec<(Permutation, Vec<u8>)> {
    let (mut ways, mut seen) = (vec![(start, Vec::new())], FxHashSet::from_iter([start]));
    let mut done = 0;
    while let Some((here, way)) = ways.get(done).cloned() {
        for (step, generator) in (0..).zip(generators) {
            let next = Permutation(here.0.map(|square| generator.0[usize::from(square)]));
            ways.extend(seen.insert(next).then(|| (next, [&way[..], &[step]].concat())));
        }
        done += 1;
    }
    ways
}
