//! One block: the quiet positions of a run of rows. `docs/format.md` gives the layout.

use oxo_player::table::take_number;

use crate::solve::cpu::Cpu;
use crate::solve::planes::bits::{self, BitWriter, each};
use crate::solve::planes::board::{Board, lines_within};
use crate::solve::planes::code;
use crate::solve::planes::colourings::{Colourings, LANES};
use crate::support::bytes::put_number;
use crate::support::system::decompress;

/// With at most this many cells empty the reader plays the game out. Those plies have the longest
/// rows, and would be the slowest to look up.
pub(crate) const PLAYED_OUT: usize = 3;

/// A block ends with the row that brings it to this size, before compression.
const TARGET_BYTES: usize = 32 << 10;

/// Above [`TARGET_BYTES`] and the longest row together.
const MAX_BYTES: usize = 256 << 10;

/// Finds which colourings of a row are quiet.
#[derive(Default)]
pub(crate) struct Quiet {
    threats: Vec<u64>,
    mask: Vec<u64>,
}

impl Quiet {
    #[inline(always)]
    pub fn mask(&mut self, board: &Board, colourings: &Colourings, set: u64) -> &[u64] {
        lines_within(board, set, 1, &mut self.threats);
        self.mask.clear();
        for (chunk, valid) in colourings.valid().iter().enumerate() {
            let [x, o] = colourings.any_monochrome(chunk, &self.threats);
            self.mask.extend(each::<LANES>(|lane| valid[lane] & !(x[lane] | o[lane])));
        }
        &self.mask[..colourings.words]
    }
}

/// A block that is being filled.
pub(crate) struct Draft<const P: usize> {
    first_set: u32,
    last_set: u32,
    rows: usize,
    directory: Vec<u8>,
    planes: [Vec<u8>; P],
    packed: Vec<[u64; P]>,
}

impl<const P: usize> Draft<P> {
    pub fn new(colourings: &Colourings) -> Self {
        let (planes, packed) = ([const { Vec::new() }; P], vec![[0; P]; colourings.words + 1]);
        Draft { first_set: 0, last_set: 0, rows: 0, directory: Vec::new(), planes, packed }
    }

    /// Adds a row, unless it has no quiet position.
    #[inline(always)]
    pub fn push(&mut self, cpu: Cpu, set: u32, row: &[[u64; P]], quiet: &[u64]) {
        let draw: [u64; P] = code::splat(code::draw(P));
        let mut writer = BitWriter::new(&mut self.packed);
        for (word, &mask) in row.iter().zip(quiet) {
            let picked = each(
                #[inline(always)]
                |plane| cpu.extract(word[plane] ^ draw[plane], mask),
            );
            writer.put(picked, mask.count_ones());
        }
        let count = writer.finish();
        if count == 0 {
            return;
        }
        if self.rows == 0 {
            (self.first_set, self.last_set) = (set, set);
        }
        put_number(&mut self.directory, (set - self.last_set) as usize);
        put_number(&mut self.directory, count);
        (self.last_set, self.rows) = (set, self.rows + 1);
        for (plane, bytes) in self.planes.iter_mut().enumerate() {
            let end = bytes.len() + count.div_ceil(8);
            self.packed[..count.div_ceil(64)]
                .iter()
                .for_each(|word| bytes.extend(word[plane].to_le_bytes()));
            bytes.truncate(end);
        }
    }

    pub fn is_full(&self) -> bool {
        self.directory.len() + P * self.planes[0].len() >= TARGET_BYTES
    }

    /// The block's first set and its bytes, before compression, if it has rows. It starts anew.
    pub fn take(&mut self) -> Option<(u32, Vec<u8>)> {
        let rows = std::mem::take(&mut self.rows);
        let mut bytes = Vec::new();
        put_number(&mut bytes, rows);
        bytes.append(&mut self.directory);
        self.planes.iter_mut().for_each(|plane| bytes.append(plane));
        (rows > 0).then_some((self.first_set, bytes))
    }
}

/// A block that has been read.
pub(crate) struct Block {
    /// Each row's set, its number of quiet positions, and where it starts in a plane.
    rows: Vec<(u64, usize, usize)>,
    planes: Vec<Vec<u8>>,
}

impl Block {
    pub fn decode(compressed: &[u8], first_set: u32, planes: usize) -> Option<Block> {
        let bytes = decompress(compressed, MAX_BYTES).ok()?;
        let mut rest = bytes.as_slice();
        let mut number = || take_number(&mut rest);
        let (mut rows, mut set, mut start) = (Vec::new(), u64::from(first_set), 0usize);
        for _ in 0..number()? {
            set += number()? as u64;
            let count = number()?;
            rows.push((set, count, start));
            start = start.checked_add(count.div_ceil(8))?;
        }
        (start > 0 && Some(rest.len()) == start.checked_mul(planes))
            .then(|| Block { rows, planes: rest.chunks(start).map(<[u8]>::to_vec).collect() })
    }

    /// A row's codes, spread back over its quiet positions. The others read as draws.
    #[inline(always)]
    pub fn row(&self, cpu: Cpu, set: u64, quiet: &[u64]) -> Option<Row> {
        let &(_, count, start) = self.rows.iter().find(|row| row.0 == set)?;
        if count != quiet.iter().map(|mask| mask.count_ones() as usize).sum::<usize>() {
            return None;
        }
        let mut planes = Vec::new();
        for (plane, bytes) in self.planes.iter().enumerate() {
            let mut padded = bytes[start..][..count.div_ceil(8)].to_vec();
            padded.resize(8 * (count / 64 + 2), 0);
            let packed: Vec<_> =
                padded.as_chunks().0.iter().map(|&b| [u64::from_le_bytes(b)]).collect();
            let [draw] = code::splat(code::draw(self.planes.len()) >> plane);
            let (mut words, mut next) = (vec![0; quiet.len()], 0);
            for (word, &mask) in words.iter_mut().zip(quiet) {
                *word = cpu.deposit(bits::read(&packed, next)[0], mask) ^ draw;
                next += mask.count_ones() as usize;
            }
            planes.push(words);
        }
        Some(Row { planes })
    }
}

pub(crate) struct Row {
    pub planes: Vec<Vec<u64>>,
}

impl Row {
    pub fn code(&self, colouring: usize) -> u8 {
        let bit = |plane: &Vec<u64>| (plane[colouring / 64] >> (colouring % 64) & 1) as u8;
        self.planes.iter().rfold(0, |code, plane| code << 1 | bit(plane))
    }
}
