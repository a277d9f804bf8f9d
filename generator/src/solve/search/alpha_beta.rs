//! Alpha-beta search, for games whose only move is to place a mark on any empty cell.
//!
//! Every search has a null window: it tests whether one side, the attacker, wins within a given
//! number of its own moves. Iterative deepening of that test, for both sides, gives the value.
//! Whether a side wins at any depth is left to the proof-number search in `dfpn/`.

use std::ops::Range;
use std::sync::Arc;
use std::sync::atomic::AtomicUsize;

use oxo_player::rules::{Fact, masks};
use oxo_player::{Cells, Game, Position, Value};

use super::transposition::TranspositionTable;
use crate::rules::geometry::Geometry;
use crate::solve::budget::{Budget, Meter};
use crate::solve::dfpn::context::DfpnContext;
use crate::solve::dfpn::search::Dfpn;
use crate::solve::live_search::{LiveSearch, PerThread};
use crate::solve::pruning::Pruning;
use crate::support::options::Options;

/// A depth limit that no game reaches.
const UNBOUNDED: u8 = 64;

/// The Erdős–Selfridge weight of a completed line: 1, in fixed point.
const ONE: u64 = 1 << 32;

/// Iterative deepening finds a win of up to this many moves cheaply. Before going deeper, the
/// search tests whether either side wins at all.
const QUICK: u8 = 2;

/// A line that the other side has not blocked.
#[derive(Clone, Copy)]
struct OpenLine {
    cells: u64,
    needs: u8,
}

impl OpenLine {
    /// Rounded up, so that the potential stays an upper bound.
    fn weight(self) -> u64 {
        ONE >> self.needs.min(32)
    }
}

/// One side's part of a position.
#[derive(Clone, Default)]
struct SideState {
    marks: u64,
    /// The side's open lines, as a range of [`AlphaBeta::lines`].
    lines: Range<usize>,
    /// The cells of those lines, marked or not.
    span: u64,
    /// The cells of the open lines that need one more mark.
    about_to_win: u64,
    potential: u64,
}

pub(super) struct AlphaBeta {
    geometry: Arc<Geometry>,
    pruning: Pruning,
    table: TranspositionTable,
    dfpn: Dfpn,
    /// A stack: the open lines of every position on the current path.
    lines: Vec<OpenLine>,
    meter: Meter,
}

impl AlphaBeta {
    /// The search generates its own moves and skips dead cells, which is sound only under these
    /// rules.
    pub fn takes(game: &Game<'_>) -> bool {
        game.has(Fact::OnlyPlacing) && game.has(Fact::ExtraMarkNeverHurts)
    }

    pub fn new(
        geometry: Arc<Geometry>,
        dfpn: Arc<DfpnContext>,
        memory: Arc<AtomicUsize>,
        pruning: Pruning,
        options: &Options,
    ) -> Self {
        let (table, dfpn) = (TranspositionTable::new(memory.clone()), Dfpn::new(dfpn, memory));
        AlphaBeta { geometry, pruning, table, dfpn, lines: Vec::new(), meter: Meter::new(options) }
    }

    /// Resets the stack of open lines to this position. Returns the mover's state and the
    /// opponent's.
    fn sides(&mut self, (mover, other): (u64, u64)) -> [SideState; 2] {
        self.lines.clear();
        [(mover, other), (other, mover)].map(|(marks, blocked)| {
            let start = self.lines.len();
            let open = self.geometry.lines.iter().filter(|&line| line & blocked == 0);
            let needs = |cells: u64| (cells & !marks).count_ones() as u8;
            self.lines.extend(open.map(|&cells| OpenLine { cells, needs: needs(cells) }));
            SideState { marks, lines: start..self.lines.len(), ..SideState::default() }
        })
    }

    fn ask(
        &mut self,
        attacker: &SideState,
        defender: &SideState,
        attacker_to_move: bool,
        moves: u8,
    ) -> Option<bool> {
        let empty = (self.geometry.cells & !(attacker.marks | defender.marks)).count_ones() as u8;
        if self.pruning.proof_numbers && 2 * moves >= empty {
            return self.dfpn.wins(
                (attacker.marks, defender.marks),
                attacker_to_move,
                &mut self.meter,
            );
        }
        let wins = self.after(attacker, defender, 0, attacker_to_move, moves);
        self.meter.unless_stopped(wins)
    }

    /// Whether the attacker wins within `moves`, once the side that is not to move has marked
    /// `played`, which completes no line.
    fn after(
        &mut self,
        attacker: &SideState,
        defender: &SideState,
        played: u64,
        attacker_to_move: bool,
        moves: u8,
    ) -> bool {
        self.meter.count(1);
        if moves == 0 || self.meter.stopped {
            return false;
        }
        let top = self.lines.len();
        let (attacked, defended) = if attacker_to_move { (0, played) } else { (played, 0) };
        let attacker = self.update(attacker, attacked, defended, moves);
        let defender =
            self.update(defender, defended, attacked, moves - u8::from(attacker_to_move));
        let wins = self.search(&attacker, &defender, attacker_to_move, moves);
        self.lines.truncate(top);
        wins
    }

    /// A side's state after it has `gained` a cell or `lost` one to the opponent. Lines that it
    /// can't complete in `moves` moves are dropped.
    fn update(&mut self, side: &SideState, gained: u64, lost: u64, moves: u8) -> SideState {
        let reach = if self.pruning.reach { moves } else { UNBOUNDED };
        let start = self.lines.len();
        self.lines.extend_from_within(side.lines.clone());
        let mut next = SideState { marks: side.marks | gained, ..SideState::default() };
        let (lines, mut kept) = (&mut self.lines[start..], 0);
        for index in 0..lines.len() {
            // Branch-free, because which lines stay is too random for the branch predictor.
            let mut line = lines[index];
            line.needs -= u8::from(line.cells & gained != 0);
            let stays = (line.cells & lost == 0) & (line.needs <= reach);
            lines[kept] = line;
            kept += usize::from(stays);
            let mask = u64::from(stays).wrapping_neg();
            next.span |= line.cells & mask;
            next.about_to_win |= line.cells & mask & u64::from(line.needs == 1).wrapping_neg();
            next.potential += line.weight() & mask;
        }
        self.lines.truncate(start + kept);
        SideState { lines: start..start + kept, ..next }
    }

    fn search(
        &mut self,
        attacker: &SideState,
        defender: &SideState,
        attacker_to_move: bool,
        moves: u8,
    ) -> bool {
        let empty = self.geometry.cells & !(attacker.marks | defender.marks);
        let (mover, waiter) =
            if attacker_to_move { (attacker, defender) } else { (defender, attacker) };
        if mover.about_to_win & empty != 0 {
            return attacker_to_move;
        }
        // One move can at most double the potential.
        let potential = attacker.potential << u8::from(attacker_to_move);
        if self.pruning.potential && potential < ONE {
            return false;
        }
        let moves_after = moves - u8::from(attacker_to_move);
        let threats = waiter.about_to_win & empty;
        if self.pruning.threats && threats != 0 {
            return if threats.is_power_of_two() {
                self.after(attacker, defender, threats, !attacker_to_move, moves_after)
            } else {
                !attacker_to_move
            };
        }

        let live = attacker.span | defender.span;
        let dead = if self.pruning.dead_cells { self.geometry.cells & !live } else { 0 };
        let playable = empty & !dead;
        let turns_left = (playable.count_ones() as u8 + u8::from(attacker_to_move)) / 2;
        if turns_left == 0 || moves_after == 0 {
            return false;
        }
        let key = self.geometry.least(attacker.marks | dead, defender.marks | dead);
        let bound = moves.min(turns_left);
        if let Some(wins) = self.table.probe(key, attacker_to_move, bound) {
            return wins;
        }

        let nodes_before = self.meter.nodes;
        let mut order = [0; 64];
        let order = self.order(attacker, defender, attacker_to_move, playable, &mut order);
        // The attacker needs one move that wins, and the defender one that does not lose.
        let found = order.iter().any(|entry| {
            let played = 1 << (entry & 63);
            let moves = bound - u8::from(attacker_to_move);
            self.after(attacker, defender, played, !attacker_to_move, moves) == attacker_to_move
        });
        let wins = found == attacker_to_move;
        if self.pruning.transpositions && !self.meter.stopped {
            self.table.store(key, attacker_to_move, bound, wins, self.meter.nodes - nodes_before);
        }
        wins
    }

    /// The moves to try, heaviest first, each with its cell in the low six bits.
    fn order<'o>(
        &self,
        attacker: &SideState,
        defender: &SideState,
        attacker_to_move: bool,
        mut playable: u64,
        order: &'o mut [u64; 64],
    ) -> &'o [u64] {
        let mut weights = [0; 64];
        let add = |weights: &mut [u64; 64], side: &SideState, playable: u64| {
            for line in &self.lines[side.lines.clone()] {
                for cell in Cells(line.cells & playable) {
                    weights[usize::from(cell.0 & 63)] += line.weight();
                }
            }
        };
        add(&mut weights, attacker, playable);
        if attacker_to_move && self.pruning.potential {
            let may_win = |cell: u8| attacker.potential + weights[usize::from(cell)] >= ONE;
            playable = Cells(playable).filter(|cell| may_win(cell.0)).collect::<Cells>().0;
        }
        add(&mut weights, defender, playable);

        let order = &mut order[..playable.count_ones() as usize];
        for (entry, cell) in order.iter_mut().zip(Cells(playable)) {
            *entry = !weights[usize::from(cell.0)] << 6 | u64::from(cell.0);
        }
        order.sort_unstable();
        order
    }
}

impl LiveSearch for PerThread<AlphaBeta> {
    fn value(&self, position: &Position, budget: &Budget) -> Option<Value> {
        let search = &mut *self.current();
        search.meter.start(budget);
        let [mine, theirs] = search.sides(masks(position));
        let (mut may_win, mut may_lose) = (true, true);
        for moves in 1..=UNBOUNDED {
            if may_win && search.ask(&mine, &theirs, true, moves)? {
                return Some(Value::Win(2 * u16::from(moves) - 1));
            }
            if may_lose && search.ask(&theirs, &mine, false, moves)? {
                return Some(Value::Loss(2 * u16::from(moves)));
            }
            if moves == QUICK {
                may_win = search.ask(&mine, &theirs, true, UNBOUNDED)?;
                may_lose = !may_win && search.ask(&theirs, &mine, false, UNBOUNDED)?;
            }
            if !may_win && !may_lose {
                break;
            }
        }
        Some(Value::Draw)
    }

    fn concedes_no_more(&self, position: &Position, value: Value, budget: &Budget) -> Option<bool> {
        let search = &mut *self.current();
        search.meter.start(budget);
        let [theirs, mine] = search.sides(masks(position));
        Some(match value {
            Value::Win(plies) => search.ask(&mine, &theirs, false, (plies / 2) as u8)?,
            Value::Draw => !search.ask(&theirs, &mine, true, UNBOUNDED)?,
            Value::Loss(plies) => !search.ask(&theirs, &mine, true, (plies / 2 - 1) as u8)?,
        })
    }

    fn searched(&self) -> u64 {
        self.sum(|search| search.meter.nodes)
    }
}
