//! Checks seeded positions from every ply: of a table, or of the tiles in a work folder.

use std::path::Path;

use bytemuck::cast_slice_mut;
use oxo_player::rules::Fact;
use oxo_player::{Cell, Cells, Game, Guarantee, Position};
use rayon::prelude::*;
use rustc_hash::FxHashSet;

use super::judge::Judge;
use super::report::{Failure, Report};
use crate::rules::geometry::Geometry;
use crate::rules::notation::format_steps;
use crate::solve::planes::board::ply_of;
use crate::solve::planes::code::{Code, Distances, Forcing};
use crate::solve::planes::layout::Source;
use crate::solve::planes::strip::verdict_at;
use crate::solve::planes::sweep::Sweep;
use crate::solve::search::solver::Solver;
use crate::solve::verdict::Verdict;
use crate::support::error::{Error, Result, check_count};
use crate::support::limits::MAX_SAMPLES;
use crate::support::options::Options;
use crate::support::random::Random;
use crate::tablebase::build::folder::{Folder, Label};
use crate::tablebase::build::job::Job;
use crate::tablebase::build::task::Shards;

/// Positions are drawn in batches of this many, until one brings nothing new.
const BATCH: usize = 4096;

/// Unless a size is asked for.
const POSITIONS_A_PLY: usize = 400;

/// Which positions are checked.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Sample {
    /// How many different ones. A small game may not have so many.
    pub positions: usize,
    /// Another seed gives other positions.
    pub seed: u64,
}

impl Sample {
    pub(super) fn usual(game: &Game<'_>) -> Sample {
        Sample { positions: POSITIONS_A_PLY * game.cells().len(), seed: 0 }
    }

    pub(super) fn of_table(self, judge: &Judge<'_>) -> Result<Report> {
        let game = judge.file.rules().game();
        // Where marks vanish or move, it takes a while to get far from the start.
        let plies = game.cells().len() * if game.has(Fact::NoCycles) { 1 } else { 4 };
        let (plies, path): (Vec<_>, _) = ((0..plies).collect(), judge.file.path());
        self.check(
            game,
            &plies,
            |_| true,
            path,
            judge.options,
            |position, moves| {
                judge.examine(position).err().map(|fault| judge.locate(fault, moves)).transpose()
            },
        )
    }

    /// Checks the plies whose tiles are all in a work folder, before there is a table.
    pub fn of_work(self, path: &Path, options: &Options) -> Result<Report> {
        let no_work = || Error::NoWork(path.into());
        let label = Label::read(path)?.ok_or_else(no_work)?;
        let rules = label.rules().filter(|r| Geometry::new(r.game()).is_sound(r.game()));
        let folder =
            Folder::new(path, Job::new(&rules.ok_or_else(no_work)?, options)?, label.tasks)?;
        folder.is_started()?;
        folder.check_blocks()?;
        let Job { rules, sweep, guarantee } = &folder.job;
        let is_whole = |&ply: &usize| folder.tasks(ply).all(|task| folder.has_tiles(task));
        let plies: Vec<usize> = (1..rules.cell_count()).filter(is_whole).collect();
        if plies.is_empty() {
            return Err(no_work());
        }
        let shards: Vec<_> = (0..rules.cell_count()).map(|ply| folder.shards(ply)).collect();
        let solver = Solver::new(rules, &options.quiet())?;
        let is_held = |position: &Position| {
            sweep.layouts[ply_of(position)].handed_on(&sweep.board, position).is_some()
        };
        let read =
            if *guarantee == Guarantee::Perfect { held::<Distances> } else { held::<Forcing> };
        self.check(rules.game(), &plies, is_held, path, options, |position, moves| {
            let right = Verdict::Exact(solver.value(position));
            let said = read(sweep, &shards[ply_of(position)], position)?;
            Ok(said.filter(|said| !said.agrees_with(right)).map(|said| Failure {
                position: format_steps(rules.game(), moves),
                cause: format!("its tile says {said}; it is {right}"),
            }))
        })
    }

    /// Draws from these plies in turn. `fault` gets each position, and the moves that lead to it.
    fn check(
        self,
        game: &Game<'_>,
        plies: &[usize],
        is_wanted: impl Fn(&Position) -> bool + Sync,
        path: &Path,
        options: &Options,
        fault: impl Fn(&Position, &[Cell]) -> Result<Option<Failure>> + Sync,
    ) -> Result<Report> {
        check_count("positions", self.positions, MAX_SAMPLES)?;
        options.begin(&format!("sampling {}", path.display()), Some(self.positions as u64));
        let (mut report, mut seen) = (Report::blank(false), FxHashSet::default());
        for first in (0..).step_by(BATCH) {
            let drawn = (first..first + BATCH).into_par_iter().filter_map(|number| {
                let (ply, round) = (plies[number % plies.len()], number / plies.len());
                let shuns_threats = !round.is_multiple_of(4);
                draw(game, ply, shuns_threats, Random::numbered(self.seed, number))
            });
            let drawn: Vec<_> = drawn.filter(|(position, _)| is_wanted(position)).collect();
            let room = self.positions - seen.len();
            let new: Vec<_> =
                drawn.iter().filter(|(position, _)| seen.insert(*position)).take(room).collect();
            let found = new.par_iter().find_map_first(|(position, moves)| {
                options.advance(1);
                fault(position, moves).transpose()
            });
            (report.checked, report.failure) = (seen.len() as u64, found.transpose()?);
            if new.is_empty() || seen.len() == self.positions || report.failure.is_some() {
                break;
            }
        }
        Ok(report)
    }
}

/// The unfinished position that random moves reach at this ply, unless the game must end before.
/// Most of a sample shuns threats, as a threat leaves a table nothing to get wrong.
fn draw(
    game: &Game<'_>,
    ply: usize,
    shuns_threats: bool,
    mut random: Random,
) -> Option<(Position, Vec<Cell>)> {
    let (mut position, mut moves) = (Position::START, Vec::new());
    while moves.len() < ply {
        let (mut untried, mut chosen) = (game.legal_moves(&position), None);
        while let Some(cell) = untried.pick(random.next()) {
            untried = Cells(untried.0 & !(1 << cell.0));
            let child = game.play(&position, cell).ok()?;
            if !game.legal_moves(&child).is_empty() {
                chosen = Some((cell, child));
                if !shuns_threats || game.urgent_moves(&child).is_empty() {
                    break;
                }
            }
        }
        let (cell, child) = chosen?;
        moves.push(cell);
        position = child;
    }
    Some((position, moves))
}

/// What its ply's tiles say of a position.
fn held<C: Code>(
    sweep: &Sweep,
    shards: &Shards<'_>,
    position: &Position,
) -> Result<Option<Verdict>> {
    let ply = ply_of(position);
    let Some((tile, place)) = sweep.layouts[ply].handed_on(&sweep.board, position) else {
        return Ok(None);
    };
    let mut rows = vec![[C::zeroed(); _]; tile.rows];
    shards.take(tile, cast_slice_mut(&mut rows))?;
    Ok(Some(verdict_at(&rows, place, ply)))
}
