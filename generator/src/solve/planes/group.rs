//! The symmetries by which the planes are reduced, and how each one permutes a row's lanes.
//!
//! A strip holds every image of its columns. With four symmetries, a row's eight words are
//!
//! ```text
//! lane       0     1       2     3       4     5       6     7
//! symmetry   0     0       1     1       2     2       3     3
//! columns    0-63  64-127  0-63  64-127  0-63  64-127  0-63  64-127
//! ```
//!
//! so applying a symmetry only reorders whole words.

use super::bits::{LANES, ones};
use crate::rules::geometry::Geometry;

/// The image of each square under a symmetry.
type SquareMap = [u8; 64];

pub(crate) struct SymmetryGroup {
    /// The symmetries, starting with the identity.
    pub maps: Vec<SquareMap>,
    pub inverses: Vec<usize>,
    /// For each symmetry, the lane that holds each lane's image.
    pub lanes: [[u8; LANES]; LANES],
}

impl SymmetryGroup {
    /// Adds the game's symmetries in order, skipping any that would make a group whose order does
    /// not divide [`LANES`]. That happens only on a hexagonal grid.
    pub fn new(geometry: &Geometry) -> SymmetryGroup {
        let map_of = |symmetry: usize| {
            let mut map = [0; 64];
            for square in ones(geometry.cells) {
                map[square] =
                    geometry.permutations[symmetry].apply(1 << square).trailing_zeros() as u8;
            }
            map
        };
        let product = |last: &SquareMap, first: &SquareMap| {
            let mut map = [0; 64];
            ones(geometry.cells).for_each(|square| map[square] = last[usize::from(first[square])]);
            map
        };
        let all: Vec<SquareMap> = (0..geometry.permutations.len()).map(map_of).collect();
        let mut maps = vec![all[0]];
        for candidate in &all {
            let mut wider = maps.clone();
            let is_new = |known: &[SquareMap], map: &SquareMap| {
                let mut pairs = known.iter().flat_map(|a| known.iter().map(move |b| (a, b)));
                !known.contains(map)
                    && (map == candidate || pairs.any(|(a, b)| product(a, b) == *map))
            };
            while let Some(map) = all.iter().find(|map| is_new(&wider, map)) {
                wider.push(*map);
            }
            if LANES.is_multiple_of(wider.len()) {
                maps = all.iter().filter(|map| wider.contains(map)).copied().collect();
            }
        }

        let (order, share) = (maps.len(), LANES / maps.len());
        let after = |last: usize, first: usize| {
            let both = product(&maps[last], &maps[first]);
            maps.iter().position(|map| *map == both).unwrap_or(0)
        };
        let inverse = |symmetry| (0..order).find(|&other| after(other, symmetry) == 0).unwrap_or(0);
        let mut lanes = [[0; LANES]; LANES];
        for (symmetry, images) in lanes.iter_mut().enumerate().take(order) {
            *images =
                std::array::from_fn(|l| (after(symmetry, l / share) * share + l % share) as u8);
        }
        SymmetryGroup { inverses: (0..order).map(inverse).collect(), lanes, maps }
    }

    pub fn order(&self) -> usize {
        self.maps.len()
    }

    /// How many lanes each symmetry has.
    pub fn share(&self) -> usize {
        LANES / self.order()
    }

    /// How many columns a strip has, not counting their images.
    pub fn width(&self) -> usize {
        64 * self.share()
    }

    pub fn orbit(&self, square: usize) -> u64 {
        self.maps.iter().fold(0, |orbit, map| orbit | 1 << map[square])
    }
}
