//! A position as the lines that each side can still make, and what they show with no search.

use oxo_player::Cells;

/// A cell that no longer matters is in both sides' sets.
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

/// Some lines, each as the cells that it lacks.
pub(super) fn span(gaps: &[u64]) -> u64 {
    gaps.iter().fold(0, |span, gaps| span | gaps)
}

/// The weight of Erdős and Selfridge, rounded up for the longest lines. Sums of these are exact.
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

/// Maps the lines, and keeps those for which `each` says so. It has no branch, as which lines stay is
/// too random to predict.
#[inline(always)]
fn sift(lines: &[u64], each: impl Fn(u64) -> (u64, bool)) -> Vec<u64> {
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
    pub stance: DfpnPosition,
    /// What each line that is open to the attacker lacks.
    pub attacks: Vec<u64>,
    pub defences: Vec<u64>,
    /// What the way here adds to the zone of the defender's proof, and to that of the attacker's.
    pub zones: [u64; 2],
    /// For each cell, those that lie on all its lines. Each is at least as good a move, for either side.
    rivals: [u64; 64],
}

impl OpenLines {
    /// Plays the forced moves. If that ends the game, it also gives the proof.
    #[inline(always)]
    pub fn new(lines: &[u64], stance: DfpnPosition) -> (OpenLines, Option<Proof>) {
        let gaps =
            |marks: u64, blocked: u64| sift(lines, |line| (line & !marks, line & blocked == 0));
        let attacks = gaps(stance.attacker, stance.defender);
        let defences = gaps(stance.defender, stance.attacker);
        // Extra marks on its own lines would help the defender to attack.
        let zones = [0, span(&defences)];
        let mut duel = OpenLines { stance, attacks, defences, zones, rivals: [0; 64] };
        let proof = duel.play_forced();
        (duel, proof)
    }

    #[inline(always)]
    fn play_forced(&mut self) -> Option<Proof> {
        loop {
            let attacker_to_move = self.stance.attacker_to_move;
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
            (self.stance, self.zones) =
                (self.stance.after(blocks), self.zones.map(|zone| zone | blocks));
        }
    }

    /// Drops the attacker's lines that hold another, and those that the defender can pair off at no
    /// cost: two cells that lie on just the same lines, none of them the defender's.
    #[inline(always)]
    pub fn reduce(&mut self) {
        let all = std::mem::take(&mut self.attacks);
        let holds_another = |line: u64| {
            all.iter().fold(false, |any, &other| any | (other & !line == 0) & (other != line))
        };
        self.attacks = sift(&all, |line| (line, !holds_another(line)));
        let defended = span(&self.defences);
        loop {
            self.rivals = [!0; 64];
            for &line in self.attacks.iter().chain(&self.defences) {
                Cells(line).for_each(|cell| self.rivals[usize::from(cell.0 & 63)] &= line);
            }
            let (before, mut paired) = (self.attacks.len(), 0);
            for cell in Cells(span(&self.attacks) & !defended) {
                let (bit, rivals) = (1 << cell.0, self.rivals[usize::from(cell.0)]);
                let mut later = Cells(rivals & !(bit | (bit - 1) | defended));
                if paired & bit == 0
                    && let Some(twin) =
                        later.find(|twin| self.rivals[usize::from(twin.0)] & bit != 0)
                {
                    paired |= rivals & self.twins(bit, rivals);
                    self.zones[0] |= bit | 1 << twin.0;
                }
            }
            self.attacks.retain(|line| line & paired == 0);
            if self.attacks.len() == before {
                return;
            }
        }
    }

    /// Those of a cell's rivals that lie on no other lines than it does.
    fn twins(&self, cell: u64, rivals: u64) -> u64 {
        Cells(rivals)
            .filter(|rival| self.rivals[usize::from(rival.0)] & cell != 0)
            .collect::<Cells>()
            .0
    }

    /// MarkSets every cell that is on none of the lines as dead.
    #[inline(always)]
    pub fn fold(&mut self, lines: &[u64], cells: u64) {
        let DfpnPosition { attacker, defender, .. } = self.stance;
        let blockers = |marks: u64, others: u64, gaps: &[u64]| others | !(marks | span(gaps));
        let (to_attacks, to_defences) = (
            blockers(attacker, defender, &self.attacks),
            blockers(defender, attacker, &self.defences),
        );
        let is_live = |line: u64| (line & to_attacks == 0) | (line & to_defences == 0);
        let dead =
            lines.iter().fold(cells, |dead, &line| if is_live(line) { dead & !line } else { dead });
        (self.stance.attacker, self.stance.defender) = (attacker | dead, defender | dead);
    }

    /// The moves worth trying, and those of them that stand in for others.
    #[inline(always)]
    pub fn moves(&self) -> (u64, u64) {
        let (live, defended) = (span(&self.attacks) | span(&self.defences), span(&self.defences));
        let (mut moves, mut stand_ins) = (live, 0);
        for cell in Cells(live) {
            let (bit, rivals) = (1 << cell.0, self.rivals[usize::from(cell.0)]);
            // A threat whose block is of no use to the defender is a mark for free.
            if self.stance.attacker_to_move && bit & defended == 0 && rivals.count_ones() == 2 {
                let mut lines = self.attacks.iter().filter(|&line| line & bit != 0);
                if lines.all(|&line| line == rivals) {
                    return (rivals & !bit, rivals);
                }
            }
            let better = rivals & !self.twins(bit, rivals) | self.twins(bit, rivals) & (bit - 1);
            if better != 0 {
                (moves, stand_ins) = (moves & !bit, stand_ins | better);
            }
        }
        (moves, stand_ins & moves)
    }
}
