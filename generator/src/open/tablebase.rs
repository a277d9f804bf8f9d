//! Looks positions up in a table of zstd blocks.

use std::io;
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

use oxo_player::rules::Fact;
use oxo_player::table::{Header, checksum};
use oxo_player::{Guarantee, Position, TableError, Value};
use quick_cache::sync::Cache;

use super::storage::Storage;
use crate::pack::blocks::block::{Block, PLAYED_OUT, Quiet, Row};
use crate::pack::blocks::index::Index;
use crate::rules::geometry::Geometry;
use crate::rules::owned::Rules;
use crate::solve::cpu::Cpu;
use crate::solve::planes::board::Board;
use crate::solve::planes::code::{self, DISTANCES, OUTCOMES};
use crate::solve::planes::colourings::Colourings;
use crate::solve::verdict::Verdict;
use crate::support::error::{AtPath, Error, Result};
use crate::support::limits::MAX_RETROGRADE_CELLS;
use crate::support::options::Options;

/// The most that the rows read lately take.
const CACHE_BYTES: u64 = 16 << 20;

pub(crate) struct Tablebase<'a> {
    pub guarantee: Guarantee,
    pub rules: Rules,
    path: PathBuf,
    storage: &'a Storage,
    pub index: Index<'a>,
    /// Where the first block lies in the file.
    blocks_start: u64,
    board: Board,
    cpu: Cpu,
    colourings: Vec<OnceLock<Colourings>>,
    rows: Cache<u64, Arc<Row>, RowSize>,
}

#[derive(Clone)]
struct RowSize;

impl quick_cache::Weighter<u64, Arc<Row>> for RowSize {
    fn weight(&self, _: &u64, row: &Arc<Row>) -> u64 {
        row.planes.iter().map(|plane| 8 * plane.len() as u64 + 96).sum()
    }
}

impl<'a> Tablebase<'a> {
    pub fn new(
        path: &Path,
        storage: &'a Storage,
        header: &Header<'a>,
        options: &Options,
    ) -> Result<Self, TableError> {
        let rules = Rules::decode(header.rules)?;
        let fits = rules.has(Fact::OnlyPlacing)
            && (1..=MAX_RETROGRADE_CELLS).contains(&rules.cell_count());
        if !fits || !Geometry::new(rules.game()).is_sound(rules.game()) {
            return Err(TableError::Malformed("its game can't be stored in blocks"));
        }
        let board = Board::new(&rules);
        let blocks_start = (storage.head().len() - header.tail.len()) as u64;
        Ok(Tablebase {
            guarantee: header.layout.guarantee(),
            blocks_start,
            path: path.to_owned(),
            storage,
            index: Index::new(header.body, storage.whole().len() as u64 - blocks_start)?,
            cpu: Cpu::detect(options.portable),
            colourings: (0..board.cells).map(|_| OnceLock::new()).collect(),
            rows: Cache::with_weighter(1024, CACHE_BYTES, RowSize),
            board,
            rules,
        })
    }

    pub fn planes(&self) -> usize {
        if self.guarantee == Guarantee::Perfect { DISTANCES } else { OUTCOMES }
    }

    pub fn value(&self, position: &Position) -> Result<Verdict> {
        let game = self.rules.game();
        if let Some(value) = game.evident_value(position) {
            return Ok(match (value, self.planes()) {
                (Value::Win(_), OUTCOMES) => Verdict::Win,
                (Value::Loss(1..), OUTCOMES) => Verdict::Loss,
                _ => Verdict::Exact(value),
            });
        }
        // Nobody wins at once, so a single threat must be blocked.
        let (legal, block) = (game.legal_moves(position), game.blocks(position));
        if !block.is_empty() || legal.len() <= PLAYED_OUT {
            let sensible = if block.is_empty() { legal } else { block };
            let mut verdicts =
                game.successors_among(position, sensible).map(|(_, child)| self.value(&child));
            return verdicts.try_fold(Verdict::Loss, |best, verdict| {
                Ok(std::cmp::max_by_key(best, verdict?.before_move(), |v| v.merit()))
            });
        }
        let address = self.board.address(position);
        let row =
            self.rows.get_or_insert_with(&address.set, || self.row(address.ply, address.set))?;
        Ok(code::verdict(self.planes(), row.code(address.colouring), address.ply))
    }

    fn row(&self, ply: usize, set: u64) -> Result<Arc<Row>> {
        let number = self.find_block(ply, set)?;
        let block = self.block(number)?;
        let colourings = self.colourings[ply].get_or_init(|| Colourings::new(ply));
        let row = self.cpu.run(
            #[inline(always)]
            |cpu| block.row(cpu, set, Quiet::default().mask(&self.board, colourings, set)),
        );
        row.map(Arc::new).ok_or_else(|| self.lacks_row(number))
    }

    pub fn find_block(&self, ply: usize, set: u64) -> Result<usize> {
        let cause = TableError::Malformed("its index lacks a block");
        self.index.find(ply, set).ok_or_else(|| Error::Table { path: self.path.clone(), cause })
    }

    pub fn block(&self, number: usize) -> Result<Block> {
        let (entry, Range { start, end }) = self.index.get(number);
        let bytes = match self.storage.read(self.blocks_start + start..self.blocks_start + end) {
            Err(cause) if cause.kind() == io::ErrorKind::UnexpectedEof => {
                return Err(self.damaged(number, "the file was cut after it was opened"));
            }
            bytes => bytes.at(&self.path)?,
        };
        if checksum(&bytes) != entry.checksum {
            return Err(self.damaged(number, "its checksum does not match"));
        }
        Block::decode(&bytes, entry.first_set, self.planes())
            .ok_or_else(|| self.damaged(number, "it can't be decoded"))
    }

    pub fn lacks_row(&self, block: usize) -> Error {
        self.damaged(block, "it lacks a row")
    }

    fn damaged(&self, block: usize, cause: &'static str) -> Error {
        let ply = self.index.get(block).0.ply.into();
        Error::Block { path: self.path.clone(), block, ply, cause }
    }
}
