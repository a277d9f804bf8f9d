//! How a ply is divided into matrices and strips, and its output into tiles.

use std::ops::Range;

use oxo_player::Position;

use super::bits::ROW_POSITIONS;
use super::board::SplitBoard;
use super::half::{Class, with_mark, without_mark};
use crate::support::error::Result;

/// The positions of a ply that have given numbers of X and O marks in each half.
pub(crate) struct Matrix {
    pub column_class: Class,
    pub row_class: Class,
    pub columns: usize,
    pub rows: usize,
    pub strips: Range<usize>,
    /// How many tiles each strip writes, of each [`TileKind`].
    pub tiles: [usize; 2],
    first_tile: usize,
    rows_before: u64,
}

/// What a tile contains.
#[derive(Clone, Copy)]
pub(crate) enum TileKind {
    /// The values of the ply that writes the tile.
    Values,
    /// Partial values of the ply that reads the tile: the best of the moves in its columns' half.
    BestSoFar,
}

/// A tile's position in the output of a ply, which is ordered by strip.
#[derive(Clone, Copy, Default)]
pub(crate) struct Tile {
    /// The strip that writes the tile.
    pub strip: usize,
    pub number: usize,
    pub rows_before: u64,
    /// The tile has one row for each column of its strip.
    pub rows: usize,
}

/// Where the tiles of one ply come from.
pub(crate) trait TileSource: Sync {
    /// Reads a tile. The source may then discard it.
    fn take(&self, tile: Tile, bytes: &mut [u8]) -> Result<()>;
}

/// Where the tiles of one ply go.
pub(crate) trait TileSink: Sync {
    /// Writes consecutive tiles of one strip, starting at `first`.
    fn put(&self, first: Tile, bytes: &[u8]) -> Result<()>;
}

pub(crate) struct PlyLayout {
    pub ply: usize,
    /// Sorted by the number of X's marks in the columns' half, and then of O's.
    pub matrices: Vec<Matrix>,
    width: usize,
    /// The position just past the last tile.
    pub end: Tile,
}

impl PlyLayout {
    /// One for each ply, from the empty board to the full one.
    pub fn all(board: &SplitBoard) -> Vec<PlyLayout> {
        (0..=board.cells).map(|ply| PlyLayout::new(board, ply)).collect()
    }

    fn new(board: &SplitBoard, ply: usize) -> PlyLayout {
        let (marks, last) = ([ply.div_ceil(2), ply / 2], 1 - ply % 2);
        let (width, mut matrices, mut end) = (board.group.width(), Vec::new(), Tile::default());
        for column_class in (0..=marks[0]).flat_map(|x| (0..=marks[1]).map(move |o| [x, o])) {
            let row_class = [0, 1].map(|side| marks[side] - column_class[side]);
            let (columns, rows) =
                (board.columns(ply).count(column_class), board.rows(ply).count(row_class));
            if columns == 0 || rows == 0 {
                continue;
            }
            // Each kind of tile is needed only if the last move can have been made in its half.
            let values = if column_class[last] > 0 { rows } else { 0 };
            let parents = without_mark(row_class, last).map_or(0, |c| board.rows(ply).count(c));
            let tiles = [values, parents].map(|rows| rows.div_ceil(width));
            let strips = end.strip..end.strip + columns.div_ceil(width);
            let (first_tile, rows_before) = (end.number, end.rows_before);
            end.strip = strips.end;
            end.number += strips.len() * (tiles[0] + tiles[1]);
            end.rows_before += columns as u64 * (tiles[0] + tiles[1]) as u64;
            matrices.push(Matrix {
                column_class,
                row_class,
                columns,
                rows,
                strips,
                tiles,
                first_tile,
                rows_before,
            });
        }
        PlyLayout { ply, matrices, width, end }
    }

    pub fn strips(&self) -> Range<usize> {
        0..self.end.strip
    }

    pub fn matrix_of(&self, strip: usize) -> &Matrix {
        &self.matrices[self.matrices.partition_point(|matrix| matrix.strips.end <= strip)]
    }

    pub fn matrix(&self, column_class: Class) -> Option<&Matrix> {
        self.matrices.iter().find(|matrix| matrix.column_class == column_class)
    }

    /// The ranks of a strip's columns.
    pub fn columns(&self, strip: usize) -> Range<usize> {
        let matrix = self.matrix_of(strip);
        let first = (strip - matrix.strips.start) * self.width;
        first..matrix.columns.min(first + self.width)
    }

    /// A position's strip, and its offset in that strip, which counts by row, lane and bit.
    pub fn offset(&self, board: &SplitBoard, position: &Position) -> Option<(usize, usize)> {
        let address = board.address(position, self.ply);
        let strip = self.matrix(address.column_class)?.strips.start + address.column / self.width;
        let in_row = address.symmetry * self.width + address.column % self.width;
        Some((strip, address.row * ROW_POSITIONS + in_row))
    }

    /// The tile that holds a position's value, if there is one, and the position's offset in that
    /// tile.
    pub fn tile_offset(&self, board: &SplitBoard, position: &Position) -> Option<(Tile, usize)> {
        let address = board.address(position, self.ply + 1);
        let matrix = self.matrix(address.row_class).filter(|matrix| matrix.tiles[0] > 0)?;
        let strip = matrix.strips.start + address.row / self.width;
        let in_row = address.symmetry * self.width + address.column % self.width;
        let offset = address.row % self.width * ROW_POSITIONS + in_row;
        Some((self.tile(matrix, strip, address.column / self.width), offset))
    }

    /// A strip's tile with this number, counted from its first.
    #[inline]
    pub fn tile(&self, matrix: &Matrix, strip: usize, number: usize) -> Tile {
        let strips_before = strip - matrix.strips.start;
        let tiles_before = strips_before * (matrix.tiles[0] + matrix.tiles[1]);
        let rows = self.width.min(matrix.columns - strips_before * self.width);
        let rows_before = tiles_before as u64 * self.width as u64 + number as u64 * rows as u64;
        Tile {
            strip,
            number: matrix.first_tile + tiles_before + number,
            rows_before: matrix.rows_before + rows_before,
            rows,
        }
    }

    /// The first tile of a strip, or [`PlyLayout::end`] if the strip is past the last.
    pub fn first_tile(&self, strip: usize) -> Tile {
        if strip < self.end.strip { self.tile(self.matrix_of(strip), strip, 0) } else { self.end }
    }

    /// The matrix of this ply that writes tiles of this kind for `reader`, a matrix of `ply - 1`.
    pub fn producer(&self, reader: &Matrix, kind: TileKind) -> Option<&Matrix> {
        self.matrix(match kind {
            TileKind::Values => with_mark(reader.row_class, 1 - self.ply % 2),
            TileKind::BestSoFar => reader.row_class,
        })
    }

    /// The tiles that a matrix writes for one strip of `ply - 1`, in row order. `reader` is the
    /// index of that strip within its own matrix.
    pub fn tiles_for(
        &self,
        matrix: &Matrix,
        kind: TileKind,
        reader: usize,
    ) -> impl Iterator<Item = Tile> {
        let number = reader + kind as usize * matrix.tiles[0];
        matrix.strips.clone().map(move |strip| self.tile(matrix, strip, number))
    }

    /// The total number of rows in these strips, which measures the work of solving them.
    pub fn rows(&self, strips: &Range<usize>) -> u64 {
        let rows = |matrix: &Matrix| {
            let both = matrix.strips.start.max(strips.start)..matrix.strips.end.min(strips.end);
            both.len() as u64 * matrix.rows as u64
        };
        self.matrices.iter().map(rows).sum()
    }

    /// Splits strips into at most `parts` non-empty ranges of about equal work.
    pub fn split(&self, strips: Range<usize>, parts: u64) -> Vec<Range<usize>> {
        let (all, mut done, mut start, mut runs) =
            (self.rows(&strips), 0, strips.start, Vec::new());
        for strip in strips {
            let part = done * parts / all;
            done += self.matrix_of(strip).rows as u64;
            if done * parts / all > part {
                runs.push(start..strip + 1);
                start = strip + 1;
            }
        }
        runs
    }
}
