//! Solves one strip at a time.

use std::sync::Arc;

use bytemuck::{cast_slice, cast_slice_mut};

use super::bits::{LANES, ROW_POSITIONS, ones};
use super::board::SplitBoard;
use super::code::{Code, CodeRow};
use super::half::{Pattern, without_mark};
use super::layout::{Matrix, PlyLayout, TileKind, TileSink, TileSource};
use super::lines::LineDetector;
use super::strip::Strip;
use super::transpose::transpose_tile;
use crate::solve::cpu::Cpu;
use crate::support::error::Result;
use crate::support::resources::allocate;
use crate::support::system::Pages;

/// Tiles are written in batches of this many rows, each of which is one write to a file.
pub(super) const BATCH_ROWS: usize = 1 << 10;

/// What all the strips of a ply share.
#[derive(Clone, Copy)]
pub(super) struct PlyContext<'a> {
    pub board: &'a SplitBoard,
    pub cpu: Cpu,
    pub layout: &'a PlyLayout,
    /// The layout and the tiles of `ply + 1`, unless the board is full.
    pub later: Option<(&'a PlyLayout, &'a dyn TileSource)>,
    pub sinks: &'a [&'a dyn TileSink],
}

/// One thread's buffers.
pub(super) struct Worker {
    children: Pages,
    codes: Pages,
    batch: Pages,
    lines: LineDetector,
    mispredictions: Vec<u32>,
    lists: MatrixLists,
}

/// The current matrix's patterns and moves. The worker keeps them, as the longest exceed the cache.
#[derive(Default)]
struct MatrixLists {
    /// The matrix's ply and first strip.
    of: Option<(usize, usize)>,
    columns: Arc<[Pattern]>,
    rows: Arc<[Pattern]>,
    moves: Arc<[u32]>,
    parent_moves: Arc<[u32]>,
}

impl MatrixLists {
    fn new(board: &SplitBoard, ply: usize, matrix: &Matrix) -> MatrixLists {
        let (rows, last) = (board.rows(ply), 1 - ply % 2);
        let parents = without_mark(matrix.row_class, last);
        MatrixLists {
            of: Some((ply, matrix.strips.start)),
            columns: board.columns(ply).patterns(matrix.column_class),
            rows: rows.patterns(matrix.row_class),
            moves: rows.moves(matrix.row_class, ply % 2),
            parent_moves: parents.map(|class| rows.moves(class, last)).unwrap_or_default(),
        }
    }
}

impl Worker {
    /// Allocates buffers for strips of up to this many rows.
    ///
    /// # Errors
    /// If the allocation fails.
    pub fn new<C: Code>(board: &SplitBoard, rows: usize) -> Result<Worker> {
        let buffer = |rows: usize| allocate(rows * size_of::<CodeRow<C>>());
        let rows = rows.next_multiple_of(board.group.width());
        Ok(Worker {
            children: buffer(rows)?,
            codes: buffer(rows)?,
            batch: buffer(BATCH_ROWS)?,
            lines: LineDetector::new(board),
            mispredictions: Vec::new(),
            lists: MatrixLists::default(),
        })
    }

    /// Solves the strip with this index, and writes its tiles.
    ///
    /// # Errors
    /// If a tile can't be read or written.
    pub fn solve<'a, C: Code>(
        &'a mut self,
        step: PlyContext<'a>,
        number: usize,
    ) -> Result<Strip<'a, C>> {
        let PlyContext { board, cpu, layout, .. } = step;
        let (ply, matrix) = (layout.ply, layout.matrix_of(number));
        if self.lists.of != Some((ply, matrix.strips.start)) {
            // Free the old lists first, to keep peak memory low.
            self.lists = MatrixLists::default();
            self.lists = MatrixLists::new(board, ply, matrix);
        }
        self.read_tiles::<C>(step, number)?;
        cpu.run(
            #[inline(always)]
            || self.solve_rows::<C>(step, number),
        );
        cpu.run(
            #[inline(always)]
            || self.write_tiles::<C>(step, number),
        )?;
        Ok(Strip {
            board,
            cpu,
            ply,
            number,
            columns: &self.lists.columns[layout.columns(number)],
            rows: &self.lists.rows,
            codes: &cast_slice(&self.codes)[..matrix.rows],
            lines: &self.lines,
            mispredictions: &self.mispredictions,
        })
    }

    /// Reads the children's values, and the strip's best values so far.
    fn read_tiles<C: Code>(&mut self, step: PlyContext<'_>, number: usize) -> Result<()> {
        let matrix = step.layout.matrix_of(number);
        let read = |kind, mut bytes: &mut [u8]| -> Result<bool> {
            let Some((later, source)) = step.later else { return Ok(false) };
            let Some(producer) = later.producer(matrix, kind) else { return Ok(false) };
            for tile in later.tiles_for(producer, kind, number - matrix.strips.start) {
                let (now, rest) = bytes.split_at_mut(tile.rows * size_of::<CodeRow<C>>());
                source.take(tile, now)?;
                bytes = rest;
            }
            Ok(true)
        };
        read(TileKind::Values, &mut self.children)?;
        let has_best = read(TileKind::BestSoFar, &mut self.codes)?;
        let codes: &mut [CodeRow<C>] = cast_slice_mut(&mut self.codes);
        if !has_best {
            let no_move = if step.later.is_some() { C::zeroed() } else { C::DRAW };
            codes[..matrix.rows].fill([no_move; LANES]);
        }
        // Clear the last tile's padding, so that it does not depend on the previous strip.
        let padded = matrix.rows.next_multiple_of(step.board.group.width());
        codes[matrix.rows..padded].fill([C::zeroed(); LANES]);
        Ok(())
    }

    /// Tries the moves in the rows' half, which completes the strip's values.
    #[inline(always)]
    fn solve_rows<C: Code>(
        &mut self,
        PlyContext { board, layout, .. }: PlyContext<'_>,
        number: usize,
    ) {
        let (ply, MatrixLists { columns, rows, moves, .. }) = (layout.ply, &self.lists);
        self.lines.prepare(board, ply, &columns[layout.columns(number)]);
        self.mispredictions.clear();
        let (lines, children) = (&self.lines, cast_slice(&self.children));
        let (codes, moves_a_row) =
            (cast_slice_mut::<_, CodeRow<C>>(&mut self.codes), moves.len() / rows.len());
        for (index, (&row, codes)) in rows.iter().zip(codes).enumerate() {
            *codes = best_of(board, &moves[index * moves_a_row..][..moves_a_row], children, *codes);
            let won = lines.won(row);
            let threatened =
                if C::FINDS_MISPREDICTIONS { lines.threatened(row) } else { [0; LANES] };
            let mut mispredictions = [0; LANES];
            for lane in 0..LANES {
                let (code, mispredicted) = codes[lane].back_up(ply, won[lane], threatened[lane]);
                codes[lane] = code;
                mispredictions[lane] =
                    mispredicted & lines.distinct[lane] & !(won[lane] | threatened[lane]);
            }
            if mispredictions.iter().fold(0, |any, word| any | word) != 0 {
                let impossible = lines.impossible(row);
                for lane in 0..LANES {
                    let offset = |bit| (index * ROW_POSITIONS + 64 * lane + bit) as u32;
                    self.mispredictions
                        .extend(ones(mispredictions[lane] & !impossible[lane]).map(offset));
                }
            }
        }
    }

    /// Writes the strip's values, and for each of its parents the best move in the rows' half.
    #[inline(always)]
    fn write_tiles<C: Code>(&mut self, step: PlyContext<'_>, number: usize) -> Result<()> {
        let PlyContext { board, layout, sinks, .. } = step;
        let (matrix, width) = (layout.matrix_of(number), board.group.width());
        let (codes, parents) = (cast_slice(&self.codes), cast_slice_mut(&mut self.children));
        let (parents, batch): (&mut [CodeRow<C>], &mut [CodeRow<C>]) =
            (&mut parents[..width], cast_slice_mut(&mut self.batch));
        let moves_a_row = board.rows(layout.ply).empty_cells(matrix.row_class) + 1;
        let mut moves = self.lists.parent_moves.chunks_exact(moves_a_row);

        let (columns, tiles) = (layout.columns(number).len(), matrix.tiles[0] + matrix.tiles[1]);
        for first in (0..tiles).step_by(BATCH_ROWS / columns) {
            let batch = &mut batch[..columns * (BATCH_ROWS / columns).min(tiles - first)];
            for (tile, transposed) in (first..).zip(batch.chunks_exact_mut(columns)) {
                let rows = if tile < matrix.tiles[0] {
                    &codes[tile * width..][..width]
                } else {
                    for parent in parents.iter_mut() {
                        let moves = moves.next().unwrap_or_default();
                        *parent = best_of(board, moves, codes, [C::zeroed(); LANES]);
                    }
                    &*parents
                };
                transpose_tile(&board.group, rows, transposed);
            }
            for sink in sinks {
                sink.put(layout.tile(matrix, number, first), cast_slice(batch))?;
            }
        }
        Ok(())
    }
}

/// The maximum of `best` and a row's children. A child is stored in its canonical orientation, so
/// its lanes are permuted by the move's symmetry.
#[inline(always)]
fn best_of<C: Code>(
    board: &SplitBoard,
    moves: &[u32],
    children: &[CodeRow<C>],
    mut best: CodeRow<C>,
) -> CodeRow<C> {
    for &step in moves {
        let (child, lanes) =
            (&children[step as usize / LANES], &board.group.lanes[step as usize % LANES]);
        for lane in 0..LANES {
            best[lane] = best[lane].better(child[usize::from(lanes[lane]) % LANES]);
        }
    }
    best
}
