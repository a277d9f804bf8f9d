//! The searches' pruning techniques. Tests turn them on one at a time.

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
    /// Results are stored in a transposition table.
    pub transpositions: bool,
    /// Proof-number search decides whether a side wins at all. The switches below apply to that
    /// search.
    pub proof_numbers: bool,
    /// See `dfpn/threat_sequence.rs`.
    pub sequences: bool,
    /// See `dfpn/pairing.rs`.
    pub pairings: bool,
    /// Relevance zones: a refuted move also refutes every move outside the zone of its refutation.
    pub zones: bool,
    /// Dominated lines and moves are dropped: see `dfpn/open_lines.rs`.
    pub reductions: bool,
}

impl Pruning {
    pub const ALL: Pruning = Pruning {
        threats: true,
        reach: true,
        dead_cells: true,
        potential: true,
        transpositions: true,
        proof_numbers: true,
        sequences: true,
        pairings: true,
        zones: true,
        reductions: true,
    };

    /// Each technique, with only the others that it depends on.
    #[cfg(test)]
    pub fn each_alone() -> [Pruning; 10] {
        let none = Pruning::default();
        let numbers = Pruning { proof_numbers: true, ..none };
        [
            Pruning { threats: true, ..none },
            Pruning { reach: true, dead_cells: true, ..none },
            Pruning { dead_cells: true, ..none },
            Pruning { potential: true, ..none },
            Pruning { transpositions: true, ..none },
            numbers,
            Pruning { sequences: true, ..numbers },
            Pruning { pairings: true, ..numbers },
            Pruning { zones: true, ..numbers },
            Pruning { reductions: true, ..numbers },
        ]
    }
}
