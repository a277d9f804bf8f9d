//! The rules that cut the searches short. Tests turn them on one at a time.

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Pruning {
    /// A threat must be blocked, and two can't be.
    pub threats: bool,
    /// A line that needs more marks than its side has moves left is dropped.
    pub reach: bool,
    /// A cell on no open line is never played, as an extra mark never hurts.
    pub dead_cells: bool,
    /// Erdős and Selfridge: give an open line that needs `n` more marks the weight `2^-n`. If the
    /// attacker's lines weigh less than 1 with the defender to move, the defender keeps them so by
    /// always taking the heaviest cell, and none is ever completed.
    pub potential: bool,
    /// Results are remembered.
    pub memo: bool,
    /// Whether a side wins at all is decided by proof numbers. The rules below are that search's.
    pub proof_numbers: bool,
    /// See `dfpn/threat_sequence.rs`.
    pub sequences: bool,
    /// See `dfpn/pairing.rs`.
    pub pairings: bool,
    /// A move that fails rules out every move outside the zone of its refutation.
    pub zones: bool,
    /// Lines and moves that others make needless are dropped: see `dfpn/open_lines.rs`.
    pub reductions: bool,
}

impl Pruning {
    pub const ALL: Pruning = Pruning {
        threats: true,
        reach: true,
        dead_cells: true,
        potential: true,
        memo: true,
        proof_numbers: true,
        sequences: true,
        pairings: true,
        zones: true,
        reductions: true,
    };

    /// Each rule with no other that it can do without.
    #[cfg(test)]
    pub fn each_alone() -> [Pruning; 10] {
        let none = Pruning::default();
        let numbers = Pruning { proof_numbers: true, ..none };
        [
            Pruning { threats: true, ..none },
            Pruning { reach: true, dead_cells: true, ..none },
            Pruning { dead_cells: true, ..none },
            Pruning { potential: true, ..none },
            Pruning { memo: true, ..none },
            numbers,
            Pruning { sequences: true, ..numbers },
            Pruning { pairings: true, ..numbers },
            Pruning { zones: true, ..numbers },
            Pruning { reductions: true, ..numbers },
        ]
    }
}
