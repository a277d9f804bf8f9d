//! Counts the positions of a ply, 64 at a time.

use std::ops::Add;

use rayon::prelude::*;

use super::bits::{each, ones};
use super::board::{Board, lines_within};
use super::code::OUTCOMES;
use super::colourings::{Colourings, LANES, Lanes};
use super::layer::Layer;
use super::sweep::Sweep;
use crate::solve::counts::Counts;

pub(crate) fn count_layer(sweep: &Sweep<OUTCOMES>, layer: &Layer<OUTCOMES>) -> Counts {
    let batches = layer.batches().map(|sets| {
        sweep.cpu.run(
            #[inline(always)]
            |_| {
                let (mut counts, mut lines) = (Counts::default(), Vec::new());
                for &set in sets {
                    let row = count_row(&sweep.board, layer, set.into(), &mut lines);
                    counts = counts + row.times(sweep.board.orbit(set.into()));
                }
                counts
            },
        )
    });
    let counts = batches.reduce(Counts::default, Counts::add);
    // A full board without a line is finished too.
    if layer.ply() == sweep.board.cells { Counts { unfinished: 0, ..counts } } else { counts }
}

#[inline(always)]
fn count_row(board: &Board, layer: &Layer<OUTCOMES>, set: u64, lines: &mut Vec<u64>) -> Counts {
    let (colourings, mover) = (&layer.colourings, layer.ply() % 2);
    lines_within(board, set, 0, lines);
    let (mut open_count, mut ended, mut won) = (0, 0, [0; 2]);
    for (chunk, words) in layer.row(set).chunks(LANES).enumerate() {
        let has_line = colourings.any_monochrome(chunk, lines);
        let last_move = has_last_move(colourings, chunk, lines, 1 - mover);
        for (lane, &[not_o, x]) in words.iter().enumerate() {
            let open = colourings.valid()[chunk][lane] & !(has_line[0][lane] | has_line[1][lane]);
            open_count += u64::from(open.count_ones());
            ended += u64::from((last_move[lane] & !has_line[mover][lane]).count_ones());
            won[0] += u64::from((open & x).count_ones());
            won[1] += u64::from((open & !not_o).count_ones());
        }
    }
    let (wins, losses) = (won[mover], won[1 - mover]);
    Counts { positions: open_count + ended, unfinished: open_count, wins, losses }
}

/// The colourings in which one move can have made all of a side's lines: it has some, and they
/// share a stone.
#[inline(always)]
fn has_last_move(colourings: &Colourings, chunk: usize, lines: &[u64], side: usize) -> Lanes {
    let all_stones = lines.iter().fold(0, |all, line| all | line);
    // For each stone, the colourings with a line that avoids it.
    let (mut any, mut avoided) = ([0; LANES], [[0; LANES]; 32]);
    for &line in lines {
        let made = colourings.monochrome(chunk, line)[side];
        any = each(|lane| any[lane] | made[lane]);
        for stone in ones(all_stones & !line) {
            let avoided = &mut avoided[stone % 32];
            *avoided = each(|lane| avoided[lane] | made[lane]);
        }
    }
    let mut all_avoided = any;
    for stone in ones(all_stones) {
        all_avoided = each(|lane| all_avoided[lane] & avoided[stone % 32][lane]);
    }
    each(|lane| any[lane] & !all_avoided[lane])
}
