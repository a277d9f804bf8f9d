//! Solves one strip at a time.

use std::sync::Arc;

use bytemuck::{cast_slice, cast_slice_mut};

use super::bits::{LANES, ROW_POSITIONS, ones};
use super::board::Board;
use super::code::{Code, Row};
use super::half::{Pattern, without_mark};
use super::layout::{Cargo, Layout, Section, Sink, Source};
use super::lines::Lines;
use super::strip::Strip;
use super::transpose::turn;
use crate::solve::cpu::Cpu;
use crate::support::error::Result;
use crate::support::resources::allocate;
use crate::support::system::Pages;

/// Tiles are handed on in batches of this many rows, which a file takes in one write.
pub(super) const BATCH_ROWS: usize = 1 << 10;

/// What all the strips of a ply share.
#[derive(Clone, Copy)]
pub(super) struct Step<'a> {
    pub board: &'a Board,
    pub cpu: Cpu,
    pub layout: &'a Layout,
    /// The next ply and its tiles, unless the board is full.
    pub later: Option<(&'a Layout, &'a dyn Source)>,
    pub sinks: &'a [&'a dyn Sink],
}

/// One thread's buffers.
pub(super) struct Worker {
    children: Pages,
    codes: Pages,
    batch: Pages,
    lines: Lines,
    surprises: Vec<u32>,
    lists: Lists,
}

/// The lists of the section in hand. They are held here, as the longest fit in no cache.
#[derive(Default)]
struct Lists {
    /// The section's ply and first strip.
    of: Option<(usize, usize)>,
    columns: Arc<[Pattern]>,
    rows: Arc<[Pattern]>,
    moves: Arc<[u32]>,
    moves_before: Arc<[u32]>,
}

impl Lists {
    fn new(board: &Board, ply: usize, section: &Section) -> Lists {
        let (rows, last) = (board.rows(ply), 1 - ply % 2);
        let parents = without_mark(section.row_class, last);
        Lists {
            of: Some((ply, section.strips.start)),
            columns: board.columns(ply).patterns(section.column_class),
            rows: rows.patterns(section.row_class),
            moves: rows.moves(section.row_class, ply % 2),
            moves_before: parents.map(|class| rows.moves(class, last)).unwrap_or_default(),
        }
    }
}

impl Worker {
    /// For strips of up to this many rows.
    pub fn new<C: Code>(board: &Board, rows: usize) -> Result<Worker> {
        let buffer = |rows: usize| allocate(rows * size_of::<Row<C>>());
        let rows = rows.next_multiple_of(board.group.width());
        Ok(Worker {
            children: buffer(rows)?,
            codes: buffer(rows)?,
            batch: buffer(BATCH_ROWS)?,
            lines: Lines::new(board),
            surprises: Vec::new(),
            lists: Lists::default(),
        })
    }

    pub fn solve<'a, C: Code>(&'a mut self, step: Step<'a>, number: usize) -> Result<Strip<'a, C>> {
        let Step { board, cpu, layout, .. } = step;
        let (ply, section) = (layout.ply, layout.section_of(number));
        if self.lists.of != Some((ply, section.strips.start)) {
            // The old ones go first, to leave room.
            self.lists = Lists::default();
            self.lists = Lists::new(board, ply, section);
        }
        self.receive::<C>(step, number)?;
        cpu.run(
            #[inline(always)]
            || self.settle::<C>(step, number),
        );
        cpu.run(
            #[inline(always)]
            || self.hand_on::<C>(step, number),
        )?;
        Ok(Strip {
            board,
            cpu,
            ply,
            number,
            columns: &self.lists.columns[layout.columns(number)],
            rows: &self.lists.rows,
            codes: &cast_slice(&self.codes)[..section.rows],
            lines: &self.lines,
            surprises: &self.surprises,
        })
    }

    /// Reads the children, and the best so far.
    fn receive<C: Code>(&mut self, step: Step<'_>, number: usize) -> Result<()> {
        let section = step.layout.section_of(number);
        let read = |cargo, mut bytes: &mut [u8]| -> Result<bool> {
            let Some((later, source)) = step.later else { return Ok(false) };
            let Some(supplier) = later.supplier(section, cargo) else { return Ok(false) };
            for tile in later.tiles_for(supplier, cargo, number - section.strips.start) {
                let (now, rest) = bytes.split_at_mut(tile.rows * size_of::<Row<C>>());
                source.take(tile, now)?;
                bytes = rest;
            }
            Ok(true)
        };
        read(Cargo::Values, &mut self.children)?;
        let has_best = read(Cargo::BestSoFar, &mut self.codes)?;
        let codes: &mut [Row<C>] = cast_slice_mut(&mut self.codes);
        if !has_best {
            let no_move = if step.later.is_some() { C::zeroed() } else { C::DRAW };
            codes[..section.rows].fill([no_move; LANES]);
        }
        // What fills up the last tile must not depend on the strip before.
        let padded = section.rows.next_multiple_of(step.board.group.width());
        codes[section.rows..padded].fill([C::zeroed(); LANES]);
        Ok(())
    }

    /// Tries the moves in the rows' half, which makes the values whole.
    #[inline(always)]
    fn settle<C: Code>(&mut self, Step { board, layout, .. }: Step<'_>, number: usize) {
        let (ply, Lists { columns, rows, moves, .. }) = (layout.ply, &self.lists);
        self.lines.prepare(board, ply, &columns[layout.columns(number)]);
        self.surprises.clear();
        let (lines, children) = (&self.lines, cast_slice(&self.children));
        let (codes, moves_a_row) =
            (cast_slice_mut::<_, Row<C>>(&mut self.codes), moves.len() / rows.len());
        for (index, (&row, codes)) in rows.iter().zip(codes).enumerate() {
            *codes = best_of(board, &moves[index * moves_a_row..][..moves_a_row], children, *codes);
            let won = lines.won(row);
            let threatened = if C::FINDS_SURPRISES { lines.threatened(row) } else { [0; LANES] };
            let mut surprises = [0; LANES];
            for lane in 0..LANES {
                let (code, unforeseen) = codes[lane].settle(ply, won[lane], threatened[lane]);
                codes[lane] = code;
                surprises[lane] =
                    unforeseen & lines.distinct[lane] & !(won[lane] | threatened[lane]);
            }
            if surprises.iter().fold(0, |any, word| any | word) != 0 {
                let impossible = lines.impossible(row);
                for lane in 0..LANES {
                    let place = |bit| (index * ROW_POSITIONS + 64 * lane + bit) as u32;
                    self.surprises.extend(ones(surprises[lane] & !impossible[lane]).map(place));
                }
            }
        }
    }

    /// Writes the values, and the best of the moves that lead to them in the rows' half.
    #[inline(always)]
    fn hand_on<C: Code>(&mut self, step: Step<'_>, number: usize) -> Result<()> {
        let Step { board, layout, sinks, .. } = step;
        let (section, width) = (layout.section_of(number), board.group.width());
        let (codes, parents) = (cast_slice(&self.codes), cast_slice_mut(&mut self.children));
        let (parents, batch): (&mut [Row<C>], &mut [Row<C>]) =
            (&mut parents[..width], cast_slice_mut(&mut self.batch));
        let moves_a_row = board.rows(layout.ply).empty_cells(section.row_class) + 1;
        let mut moves = self.lists.moves_before.chunks_exact(moves_a_row);

        let (columns, tiles) = (layout.columns(number).len(), section.tiles[0] + section.tiles[1]);
        for first in (0..tiles).step_by(BATCH_ROWS / columns) {
            let batch = &mut batch[..columns * (BATCH_ROWS / columns).min(tiles - first)];
            for (tile, turned) in (first..).zip(batch.chunks_exact_mut(columns)) {
                let rows = if tile < section.tiles[0] {
                    &codes[tile * width..][..width]
                } else {
                    for parent in parents.iter_mut() {
                        let moves = moves.next().unwrap_or_default();
                        *parent = best_of(board, moves, codes, [C::zeroed(); LANES]);
                    }
                    &*parents
                };
                turn(&board.group, rows, turned);
            }
            for sink in sinks {
                sink.put(layout.tile(section, number, first), cast_slice(batch))?;
            }
        }
        Ok(())
    }
}

/// A child is stored as its least image, so its lanes are read in that symmetry's order.
#[inline(always)]
fn best_of<C: Code>(board: &Board, moves: &[u32], children: &[Row<C>], mut best: Row<C>) -> Row<C> {
    for &step in moves {
        let (child, lanes) =
            (&children[step as usize / LANES], &board.group.lanes[step as usize % LANES]);
        for lane in 0..LANES {
            best[lane] = best[lane].better(child[usize::from(lanes[lane]) % LANES]);
        }
    }
    best
}
