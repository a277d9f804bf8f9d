//! Alpha-beta search, for games of only placing.
//!
//! Every search has a null window. It asks: does one side, the attacker, win within so many of its
//! own moves? A value is found by asking that of both sides, for more and more moves. Whether
//! it wins at all is left to `dfpn/`.

use std::ops::Range;
use std::sync::Arc;
use std::sync::atomic::AtomicUsize;

use oxo_player::rules::Fact;
use oxo_player::{Cells, Game, Value};

use super::transposition::TranspositionTable;
use crate::rules::geometry::Geometry;
use crate::solve::budget::{Budget, Meter};
use crate::solve::dfpn::context::DfpnContext;
use crate::solve::dfpn::search::Dfpn;
use crate::solve::pruning::Pruning;
use crate::support::options::Options;

/// More moves than any game has.
const EVER: u8 = 64;

/// The weight of a completed line.
const ONE: u64 = 1 << 32;

/// A quick win is cheapest to find by deepening, up to this many moves. Then it is asked whether
/// there is any.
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
    /// Its open lines, in [`AlphaBeta::lines`].
    lines: Range<usize>,
    /// The cells of those lines, marked or not.
    span: u64,
    /// The cells of those that need one more mark.
    about_to_win: u64,
    potential: u64,
}

pub(super) struct AlphaBeta {
    geometry: Arc<Geometry>,
    pruning: Pruning,
    memo: TranspositionTable,
    decider: Dfpn,
    /// A stack: the open lines of every position on the current path.
    lines: Vec<OpenLine>,
    pub meter: Meter,
}

impl AlphaBeta {
    /// It makes its own moves, and its pruning passes over dead cells.
    pub fn takes(game: &Game<'_>) -> bool {
        game.has(Fact::OnlyPlacing) && game.has(Fact::ExtraMarkNeverHurts)
    }

    pub fn new(
        geometry: Arc<Geometry>,
        arena: Arc<DfpnContext>,
        memory: Arc<AtomicUsize>,
        pruning: Pruning,
        options: &Options,
    ) -> Self {
        let (memo, decider) = (TranspositionTable::new(memory.clone()), Dfpn::new(arena, memory));
        AlphaBeta {
            geometry,
            pruning,
            memo,
            decider,
            lines: Vec::new(),
            meter: Meter::new(options),
        }
    }

    /// The value of an unfinished position, given as the mover's marks and the other side's.
    pub fn value(&mut self, (mover, other): (u64, u64), budget: &Budget) -> Option<Value> {
        self.meter.start(budget);
        let [mine, theirs] = self.camps(mover, other);
        let (mut may_win, mut may_lose) = (true, true);
        for moves in 1..=EVER {
            if may_win && self.ask(&mine, &theirs, true, moves)? {
                return Some(Value::Win(2 * u16::from(moves) - 1));
            }
            if may_lose && self.ask(&theirs, &mine, false, moves)? {
                return Some(Value::Loss(2 * u16::from(moves)));
            }
            if moves == QUICK {
                may_win = self.ask(&mine, &theirs, true, EVER)?;
                may_lose = !may_win && self.ask(&theirs, &mine, false, EVER)?;
            }
            if !may_win && !may_lose {
                break;
            }
        }
        Some(Value::Draw)
    }

    /// Whether a move to this unfinished position is worth at least `value` to the side that made it.
    pub fn concedes_no_more(
        &mut self,
        (mover, other): (u64, u64),
        value: Value,
        budget: &Budget,
    ) -> Option<bool> {
        self.meter.start(budget);
        let [theirs, mine] = self.camps(mover, other);
        Some(match value {
            Value::Win(plies) => self.ask(&mine, &theirs, false, (plies / 2) as u8)?,
            Value::Draw => !self.ask(&theirs, &mine, true, EVER)?,
            Value::Loss(plies) => !self.ask(&theirs, &mine, true, (plies / 2 - 1) as u8)?,
        })
    }

    /// Starts the stack of open lines afresh.
    fn camps(&mut self, mover: u64, other: u64) -> [SideState; 2] {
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
            return self.decider.wins(
                (attacker.marks, defender.marks),
                attacker_to_move,
                &mut self.meter,
            );
        }
        let wins = self.after(attacker, defender, 0, attacker_to_move, moves);
        self.meter.vouch(wins)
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

    /// A camp after a move by it or against it, when it has `moves` left that matter.
    fn update(&mut self, camp: &SideState, gained: u64, lost: u64, moves: u8) -> SideState {
        let reach = if self.pruning.reach { moves } else { EVER };
        let start = self.lines.len();
        self.lines.extend_from_within(camp.lines.clone());
        let mut next = SideState { marks: camp.marks | gained, ..SideState::default() };
        let (lines, mut kept) = (&mut self.lines[start..], 0);
        for index in 0..lines.len() {
            // No branches: which lines stay is too random to predict.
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
        if let Some(wins) = self.memo.recall(key, attacker_to_move, bound) {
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
        if self.pruning.memo && !self.meter.stopped {
            self.memo.store(key, attacker_to_move, bound, wins, self.meter.nodes - nodes_before);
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
        let add = |weights: &mut [u64; 64], camp: &SideState, playable: u64| {
            for line in &self.lines[camp.lines.clone()] {
                for cell in Cells(line.cells & playable) {
                    weights[usize::from(cell.0 & 63)] += line.weight();
                }
            }
        };
        add(&mut weights, attacker, playable);
        if attacker_to_move && self.pruning.potential {
            let keeps_hope = |cell: u8| attacker.potential + weights[usize::from(cell)] >= ONE;
            playable = Cells(playable).filter(|cell| keeps_hope(cell.0)).collect::<Cells>().0;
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
