//! Predicts a position's value by searching sequences of threats.
//!
//! A tablebase stores only the values that this search mispredicts, so its results are part of the
//! table format. `planes::code` computes the same predictions for 64 positions at a time.

use oxo_player::rules::masks;
use oxo_player::{Cells, Position, Value};
use rustc_hash::FxHashMap;

use crate::rules::geometry::Geometry;

pub(crate) struct ThreatSearch<'a> {
    geometry: &'a Geometry,
    /// Whether to find the shortest win, rather than any win.
    exact: bool,
    known: FxHashMap<(u64, u64), Option<u16>>,
}

impl<'a> ThreatSearch<'a> {
    pub fn new(geometry: &'a Geometry, exact: bool) -> Self {
        ThreatSearch { geometry, exact, known: FxHashMap::default() }
    }

    /// A win if the side to move has a forced win, a loss if every move gives the opponent one, and
    /// otherwise a draw. The position must be unfinished, with neither side one mark short of a
    /// line.
    pub fn value(&mut self, position: &Position) -> Value {
        let (mover, other) = masks(position);
        if let Some(plies) = self.forced_win(mover, other) {
            return Value::Win(plies);
        }
        let mut moves = Cells(self.geometry.cells & !(mover | other));
        let longest = moves.try_fold(0, |longest: u16, cell| {
            Some(longest.max(self.forced_win(other, mover | 1 << cell.0)?))
        });
        longest.map_or(Value::Draw, |plies| Value::Loss(plies + 1))
    }

    /// The distance of a win in which `mover` makes a threat on every move, if there is one.
    /// `mover` must not have a threat already.
    fn forced_win(&mut self, mover: u64, other: u64) -> Option<u16> {
        if let Some(&plies) = self.known.get(&(mover, other)) {
            return plies;
        }
        // For each cell, the winning cells that a mark there would create.
        let (mut threats, mut threatening, mut blocks) = ([0; 64], 0, 0);
        for &line in &self.geometry.lines {
            let (gaps, their_gaps) = (line & !mover, line & !other);
            let first = gaps & gaps.wrapping_neg();
            if line & other == 0 && (gaps ^ first).is_power_of_two() {
                threats[first.trailing_zeros() as usize] |= gaps ^ first;
                threats[gaps.ilog2() as usize] |= first;
                threatening |= gaps;
            }
            if line & mover == 0 && their_gaps.is_power_of_two() {
                blocks |= their_gaps;
            }
        }
        let moves = match blocks {
            0 => threatening,
            _ if blocks.is_power_of_two() => threatening & blocks,
            _ => 0,
        };
        let moves = || Cells(moves).map(|cell| (1 << cell.0, threats[usize::from(cell.0)]));
        if moves().any(|(_, threats)| !threats.is_power_of_two()) {
            return Some(3);
        }
        let exact = self.exact;
        let mut wins =
            moves().filter_map(|(mark, reply)| self.forced_win(mover | mark, other | reply));
        let plies = if exact { wins.min() } else { wins.next() }.map(|plies| plies + 2);
        self.known.insert((mover, other), plies);
        plies
    }
}
