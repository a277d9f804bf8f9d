//! A position as the lines still open to each side, with the reductions that need no search: forced
//! moves, dominated lines and moves, and dead cells.

use oxo_player::Cells;

/// Each side's marks. A dead cell, which can no longer matter, is in both sets.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct DfpnPosition {
    pub attacker: u64,
    pub defender: u64,
    pub attacker_to_move: bool,
}

impl DfpnPosition {
    pub fn after(self, cell: u64) -> DfpnPosition {
        let (attacked, defended) = if self.attacker_to_move { (cell, 0) } else { (0, cell) };
        let (attacker, defender) = (self.attacker | attacked, self.defender | defended);
        DfpnPosition { attacker, defender, attacker_to_move: !self.attacker_to_move }
    }
}

/// Whether the attacker wins, and the zone of that proof.
#[derive(Clone, Copy, Debug)]
pub(super) struct Proof {
    pub wins: bool,
    pub zone: u64,
}

/// The union of some lines, each given as its empty cells.
pub(super) fn span(gaps: &[u64]) -> u64 {
    gaps.iter().fold(0, |span, gaps| span | gaps)
}

/// A line's Erdős–Selfridge weight, 2^-gaps, rounded up for the longest lines. It is in fixed
/// point, so sums are exact.
#[inline(always)]
pub(super) fn weight(gaps: u64) -> u64 {
    ONE >> gaps.count_ones().min(32)
}

pub(super) const ONE: u64 = 1 << 32;

/// The weight of the lines through each cell.
#[inline(always)]
pub(super) fn cell_weights(gaps: &[u64]) -> [u64; 64] {
    let mut weights = [0; 64];
    for &line in gaps {
        let weight = weight(line);
        Cells(line).for_each(|cell| weights[usize::from(cell.0 & 63)] += weight);
    }
    weights
}

/// A branch-free `filter_map`: which lines stay is too random for the branch predictor.
#[inline(always)]
fn filter_lines(lines: &[u64], each: impl Fn(u64) -> (u64, bool)) -> Vec<u64> {
    let (mut kept, mut count) = (lines.to_vec(), 0);
    for &line in lines {
        let (line, stays) = each(line);
        kept[count] = line;
        count += usize::from(stays);
    }
    kept.truncate(count);
    kept
}

pub(super) struct OpenLines {
    pub position: DfpnPosition,
    /// The empty cells of each line that is open to the attacker. `defences` has the defender's.
    pub attacks: Vec<u64>,
    pub defences: Vec<u64>,
    /// The cells that the forced moves and reductions add to the zone of a proof: `[0]` if the
    /// defender holds, and `[1]` if the attacker wins.
    pub zones: [u64; 2],
    /// For each cell, the cells that lie on all its lines. Each is at least as good a move, for
    /// either side.
    dominators: [u64; 64],
}

impl OpenLines {
    /// Finds the open lines and plays the forced moves. If those end the game, also returns the
    /// proof.
    #[inline(always)]
    pub fn new(lines: &[u64], position: DfpnPosition) -> (OpenLines, Option<Proof>) {
        let gaps = |marks: u64, blocked: u64| {
            filter_lines(lines, |line| (line & !marks, line & blocked == 0))
        };
        let attacks = gaps(position.attacker, position.defender);
        let defences = gaps(position.defender, position.attacker);
        // Extra marks on its own lines would help the defender to attack.
        let zones = [0, span(&defences)];
        let mut open = OpenLines { position, attacks, defences, zones, dominators: [0; 64] };
        let proof = open.play_forced();
        (open, proof)
    }

    #[inline(always)]
    fn play_forced(&mut self) -> Option<Proof> {
        loop {
            let attacker_to_move = self.position.attacker_to_move;
            let (mover, waiter) = match attacker_to_move {
                true => (&mut self.attacks, &mut self.defences),
                false => (&mut self.defences, &mut self.attacks),
            };
            let threats = |gaps: &[u64]| {
                gaps.iter().filter(|gap| gap.is_power_of_two()).fold(0, |all, gap| all | gap)
            };
            let (wins, blocks) = (threats(mover), threats(waiter));
            // Extra marks could let the attacker win before the defender's threat counts.
            if (if attacker_to_move { blocks } else { wins }) != 0 {
                self.zones[0] = !0;
            }
            match (wins, blocks.count_ones()) {
                (1.., _) => return Some(Proof { wins: attacker_to_move, zone: wins }),
                (_, 2..) => return Some(Proof { wins: !attacker_to_move, zone: blocks }),
                (_, 0) => return None,
                _ => {}
            }
            mover.iter_mut().for_each(|gaps| *gaps &= !blocks);
            waiter.retain(|gaps| gaps & blocks == 0);
            (self.position, self.zones) =
                (self.position.after(blocks), self.zones.map(|zone| zone | blocks));
        }
    }

    /// Drops the attacker's lines that contain another of its lines. Also drops those that the
    /// defender can block by a free pairing: two cells that lie on exactly the same lines, none of
    /// them the defender's.
    #[inline(always)]
    pub fn reduce(&mut self) {
        let all = std::mem::take(&mut self.attacks);
        let holds_another = |line: u64| {
            all.iter().fold(false, |any, &other| any | (other & !line == 0) & (other != line))
        };
        self.attacks = filter_lines(&all, |line| (line, !holds_another(line)));
        let defended = span(&self.defences);
        loop {
            self.dominators = [!0; 64];
            for &line in self.attacks.iter().chain(&self.defences) {
                Cells(line).for_each(|cell| self.dominators[usize::from(cell.0 & 63)] &= line);
            }
            let (before, mut paired) = (self.attacks.len(), 0);
            for cell in Cells(span(&self.attacks) & !defended) {
                let (bit, dominators) = (1 << cell.0, self.dominators[usize::from(cell.0)]);
                let mut later = Cells(dominators & !(bit | (bit - 1) | defended));
                if paired & bit == 0
                    && let Some(twin) =
                        later.find(|twin| self.dominators[usize::from(twin.0)] & bit != 0)
                {
                    paired |= dominators & self.twins(bit, dominators);
                    self.zones[0] |= bit | 1 << twin.0;
                }
            }
            self.attacks.retain(|line| line & paired == 0);
            if self.attacks.len() == before {
                return;
            }
        }
    }

    /// The dominators of a cell that lie on exactly the same lines as it does.
    fn twins(&self, cell: u64, dominators: u64) -> u64 {
        Cells(dominators)
            .filter(|dominator| self.dominators[usize::from(dominator.0)] & cell != 0)
            .collect::<Cells>()
            .0
    }

    /// MarkSets every cell that is on none of the lines as dead.
    #[inline(always)]
    pub fn mark_dead_cells(&mut self, lines: &[u64], cells: u64) {
        let DfpnPosition { attacker, defender, .. } = self.position;
        let blockers = |marks: u64, others: u64, gaps: &[u64]| others | !(marks | span(gaps));
        let (to_attacks, to_defences) = (
            blockers(attacker, defender, &self.attacks),
            blockers(defender, attacker, &self.defences),
        );
        let is_live = |line: u64| (line & to_attacks == 0) | (line & to_defences == 0);
        let dead =
            lines.iter().fold(cells, |dead, &line| if is_live(line) { dead & !line } else { dead });
        (self.position.attacker, self.position.defender) = (attacker | dead, defender | dead);
    }

    /// The undominated moves, and those of them that dominate a dropped move.
    #[inline(always)]
    pub fn moves(&self) -> (u64, u64) {
        let (live, defended) = (span(&self.attacks) | span(&self.defences), span(&self.defences));
        let (mut moves, mut dominant) = (live, 0);
        for cell in Cells(live) {
            let (bit, dominators) = (1 << cell.0, self.dominators[usize::from(cell.0)]);
            // A threat whose block is of no use to the defender is a mark for free.
            if self.position.attacker_to_move && bit & defended == 0 && dominators.count_ones() == 2
            {
                let mut lines = self.attacks.iter().filter(|&line| line & bit != 0);
                if lines.all(|&line| line == dominators) {
                    return (dominators & !bit, dominators);
                }
            }
            let better =
                dominators & !self.twins(bit, dominators) | self.twins(bit, dominators) & (bit - 1);
            if better != 0 {
                (moves, dominant) = (moves & !bit, dominant | better);
            }
        }
        (moves, dominant & moves)
    }
}
