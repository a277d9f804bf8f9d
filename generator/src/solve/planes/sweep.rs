//! Solves one ply from the next.

use oxo_player::Game;
use oxo_player::rules::Fact;
use rayon::prelude::*;

use super::bits::{BitWriter, each, ones};
use super::board::{Board, lines_within, stone_number};
use super::code;
use super::colourings::{self, Colourings, LANES};
use super::layer::Layer;
use super::reorder::TruthTable;
use crate::rules::owned::Rules;
use crate::solve::cpu::Cpu;
use crate::support::error::Result;
use crate::support::limits::MAX_RETROGRADE_CELLS;
use crate::support::options::Options;
use crate::support::refusal::Refusal;
use crate::support::room::need_memory;

pub(crate) struct Sweep<const P: usize> {
    pub board: Board,
    pub cpu: Cpu,
    options: Options,
}

impl<const P: usize> Sweep<P> {
    /// The planes make their own moves.
    pub fn takes(game: &Game<'_>) -> bool {
        game.has(Fact::OnlyPlacing)
    }

    /// Prepares a sweep, or refuses one that would not fit.
    pub fn new(rules: &Rules, options: &Options) -> Result<Self> {
        let (game, cells, limit) = (rules.to_string(), rules.cell_count(), MAX_RETROGRADE_CELLS);
        if !Self::takes(rules.game()) {
            return Err(Refusal::NotOnlyPlacing(game).into());
        } else if cells > limit {
            return Err(Refusal::TooLargeToSolve { game, cells, limit }.into());
        }
        let (board, cpu) = (Board::new(rules), Cpu::detect(options.portable));
        let sweep = Sweep { board, cpu, options: options.clone() };
        let largest = sweep.layer_bytes().into_iter().max().unwrap_or(0);
        // Two layers, and their sets, buffers and blocks.
        need_memory(&format!("solving all of {rules}"), 2 * largest + largest / 8, options)?;
        Ok(sweep)
    }

    /// The size of each ply's codes.
    pub fn layer_bytes(&self) -> Vec<u64> {
        let rows = self.board.rows_by_ply().into_iter().enumerate();
        rows.map(|(ply, rows)| Layer::<P>::bytes(ply, rows)).collect()
    }

    /// Solves the plies below `solved`, or all of them, and shows each to `visit`, the start last.
    pub fn run(
        &self,
        task: &str,
        mut solved: Option<Layer<P>>,
        mut visit: impl FnMut(&Layer<P>) -> Result<()>,
    ) -> Result<()> {
        let plies = solved.as_ref().map_or(self.board.cells + 1, Layer::ply);
        let rows = self.board.rows_by_ply();
        let work = (0..plies).map(|ply| rows[ply] * colourings::count(ply) as u64).sum();
        self.options.begin(task, Some(work));
        let mut spent = None;
        for ply in (0..plies).rev() {
            let layer = self.solve(ply, solved.as_ref(), spent)?;
            visit(&layer)?;
            spent = solved.replace(layer);
        }
        Ok(())
    }

    /// Solves a ply from the one after it, which the full board lacks.
    pub fn solve(
        &self,
        ply: usize,
        next: Option<&Layer<P>>,
        spent: Option<Layer<P>>,
    ) -> Result<Layer<P>> {
        let mut layer = Layer::new(&self.board, ply, spent)?;
        let rows_a_batch = layer.rows_a_batch();
        let (sets, colourings, codes) = layer.parts();
        let batches = sets
            .par_chunks(rows_a_batch)
            .zip(codes.par_chunks_mut(rows_a_batch * colourings.words));
        let worker = || Worker::new(&self.board, colourings);
        batches.for_each_init(worker, |worker, (sets, codes)| {
            self.cpu.run(
                #[inline(always)]
                |cpu| {
                    for (&set, row) in sets.iter().zip(codes.chunks_exact_mut(colourings.words)) {
                        match next {
                            Some(next) => worker.try_moves(cpu, set.into(), next, row),
                            None => row.fill(code::splat(code::draw(P))),
                        }
                        worker.mark_finished(set.into(), row);
                    }
                },
            );
            self.options.advance(sets.len() * colourings::count(ply));
        });
        Ok(layer)
    }
}

/// One thread's buffers.
struct Worker<'a, const P: usize> {
    board: &'a Board,
    colourings: &'a Colourings,
    /// The best of the moves that share a frame.
    best: Vec<[u64; P]>,
    one_move: Vec<[u64; P]>,
    truth_table: TruthTable<P>,
    lines: Vec<u64>,
}

impl<'a, const P: usize> Worker<'a, P> {
    fn new(board: &'a Board, colourings: &'a Colourings) -> Self {
        let buffer = vec![[0; P]; colourings.words + 2];
        let truth_table = TruthTable::new(colourings.ply);
        Worker {
            board,
            colourings,
            best: buffer.clone(),
            one_move: buffer,
            truth_table,
            lines: Vec::new(),
        }
    }

    /// Gives each position of a row the code of its best move.
    ///
    /// A child is stored as its least image, where its stones stand in another order. So the moves
    /// are grouped by the symmetry that leads there, and each group's result is reordered once.
    #[inline(always)]
    fn try_moves(&mut self, cpu: Cpu, set: u64, next: &Layer<P>, row: &mut [[u64; P]]) {
        let symmetries = &self.board.symmetries;
        let mut images = [0; 12];
        for (image, symmetry) in images.iter_mut().zip(symmetries) {
            *image = symmetry.apply(set);
        }
        let mut moves_by_frame = [0; 12];
        for cell in ones(!set & ((1 << self.board.cells) - 1)) {
            let (mut frame, mut least) = (0, set | 1 << cell);
            for (index, targets) in self.board.targets.iter().enumerate().skip(1) {
                let child = images[index] | 1 << targets[cell];
                (frame, least) = if child < least { (index, child) } else { (frame, least) };
            }
            moves_by_frame[frame] |= least ^ images[frame];
        }

        let (words, x_moves) = (row.len(), self.colourings.ply.is_multiple_of(2));
        let frames = moves_by_frame.into_iter().enumerate().filter(|&(_, moves)| moves != 0);
        for (frames_done, (frame, moves)) in frames.enumerate() {
            let image = images[frame];
            for (moves_done, cell) in ones(moves).enumerate() {
                let owns = next.colourings.x_owns(stone_number(image, cell));
                let child = next.row(image | 1 << cell);
                if moves_done == 0 {
                    gather(cpu, child, owns, x_moves, &mut self.best);
                } else {
                    gather(cpu, child, owns, x_moves, &mut self.one_move);
                    code::keep_better(&mut self.best[..words], &self.one_move, x_moves);
                }
            }
            if frame != 0 {
                let mut source = [0; 32];
                for (stone, cell) in ones(set).enumerate() {
                    source[stone] =
                        stone_number(image, self.board.targets[frame][cell].into()) as u8;
                }
                self.truth_table.reorder(cpu, &mut self.best, source);
            }
            if frames_done == 0 {
                row.copy_from_slice(&self.best[..words]);
            } else {
                code::keep_better(row, &self.best, x_moves);
            }
        }
    }

    /// Where the last move made a line, the game is won, whatever the moves said. Where only the
    /// side to move has one, no game gets here and the code is never read.
    #[inline(always)]
    fn mark_finished(&mut self, set: u64, row: &mut [[u64; P]]) {
        let ply = self.colourings.ply;
        let won: [u64; P] = code::splat(code::won_at(P, ply));
        lines_within(self.board, set, 0, &mut self.lines);
        if self.lines.is_empty() {
            return;
        }
        for (chunk, words) in row.chunks_mut(LANES).enumerate() {
            let [x, o] = self.colourings.any_monochrome(chunk, &self.lines);
            for (word, finished) in words.iter_mut().zip(if ply % 2 == 1 { x } else { o }) {
                *word = each(|plane| word[plane] & !finished | won[plane] & finished);
            }
        }
    }
}

/// The colourings of a child in which the new stone is the mover's are the parent's, in order.
///
/// ```text
/// child    0011 0101 0110 1001 1010 1100     O has played stone 1
/// picked        0101      1001      1100
/// parent        01 1      10 1      11 0
/// ```
#[inline(always)]
fn gather<const P: usize>(
    cpu: Cpu,
    child: &[[u64; P]],
    x_owns: &[u64],
    x_moves: bool,
    parent: &mut [[u64; P]],
) {
    // For O this also picks the padding after the last colouring, which lands in the spare words.
    let flip = u64::from(!x_moves).wrapping_neg();
    let mut writer = BitWriter::new(parent);
    for (word, &owns) in child.iter().zip(x_owns) {
        let mask = owns ^ flip;
        if mask != 0 {
            let picked = each(
                #[inline(always)]
                |plane| cpu.extract(word[plane], mask),
            );
            writer.put(picked, mask.count_ones());
        }
    }
    writer.finish();
}
