//! Counts the positions of a strip, 64 at a time.

use super::bits::{LANES, RowBits, each, ones, or};
use super::code::{Code, Outcomes};
use super::half::{HALF_CELLS, Pattern};
use super::strip::Strip;
use crate::solve::counts::Counts;

pub(crate) fn count(strip: &Strip<'_, Outcomes>) -> Counts {
    let counts = strip.cpu.run(
        #[inline(always)]
        || {
            let mut counts = Counts::default();
            for (&row, codes) in strip.rows.iter().zip(strip.codes) {
                let (open, impossible) = (strip.without_line(row), strip.lines.impossible(row));
                let ended = has_last_move(strip, row);
                let ended = size(each(|l| ended[l] & strip.lines.distinct[l] & !impossible[l]));
                let of_row = Counts {
                    positions: size(open) + ended,
                    unfinished: size(open),
                    wins: size(each(|lane| open[lane] & !codes[lane][0])),
                    losses: size(each(|lane| open[lane] & codes[lane][1])),
                };
                counts = counts + of_row.times(images(strip, row));
            }
            counts
        },
    );
    // A full board without a line is finished too.
    if strip.ply == strip.board.cells { Counts { unfinished: 0, ..counts } } else { counts }
}

/// Counts only [`Counts::unfinished`], which does not depend on the code.
pub(crate) fn count_unfinished<C: Code>(strip: &Strip<'_, C>) -> u64 {
    let rows = strip.rows.iter().filter(|_| strip.ply < strip.board.cells);
    rows.map(|&row| size(strip.without_line(row)) * images(strip, row)).sum()
}

#[inline(always)]
fn size(lanes: RowBits) -> u64 {
    lanes.iter().map(|word| u64::from(word.count_ones())).sum()
}

/// The number of distinct images of a row under the symmetries.
#[inline(always)]
fn images<C>(strip: &Strip<'_, C>, row: Pattern) -> u64 {
    let keeping = strip.board.rows(strip.ply).images(row).filter(|image| image.0 == row).count();
    (strip.board.group.order() >> keeping.ilog2()) as u64
}

/// The positions in which the side that has just moved has lines that all share a cell, so that one
/// move can have completed them.
#[inline(always)]
fn has_last_move(strip: &Strip<'_, Outcomes>, row: Pattern) -> RowBits {
    let cells_of = |line: usize| {
        let [first, second] = strip.board.lines[line].map(u64::from);
        first << HALF_CELLS | second
    };
    let mut cells = 0;
    strip.lines.made(row, |line, _| cells |= cells_of(line));
    let mut found = [0; LANES];
    // `alike` collects the cells that lie only on lines through `cell`, and need no turn of their
    // own.
    while let Some(cell) = ones(cells).next() {
        let (mut through, mut beside, mut alike) = ([0; LANES], [0; LANES], cells);
        strip.lines.made(
            row,
            #[inline(always)]
            |line, made| match cells_of(line) {
                line if line >> cell & 1 != 0 => through = or(through, made),
                line => (beside, alike) = (or(beside, made), alike & !line),
            },
        );
        found = each(|lane| found[lane] | through[lane] & !beside[lane]);
        cells &= !alike;
    }
    found
}
