//! The tables that the release shipped, byte for byte. They are never regenerated.

use oxo_generator::{Check, Options, verify};
use oxo_player::{Round, Side, Status, Table};
use xxhash_rust::xxh3::xxh3_64;

use crate::{released_bytes, released_file};

/// Each table, and the hash of the moves that the release played from it in [`games`].
const TABLES: [(&str, u64); 17] = [
    ("mnk-4-4-3-moves", 0x56f7ffb2098f8343),
    ("mnk-4-4-4-moves", 0x49061b196fdeaefa),
    ("mnk-5-4-4-o", 0xf8171dd56a4fec15),
    ("mnk-5-4-4-x", 0xf72bf115b54ed538),
    ("mnk-5-5-3-o", 0x5dd8d129d0af21c6),
    ("mnk-5-5-3-x", 0x5b9e415b1faffcdb),
    ("mnk-5-5-4-o", 0x6fb7572e6cd9c82f),
    ("mnk-5-5-4-x", 0x03835268184c09be),
    ("mnk-5-5-5-o", 0x8be997872be30549),
    ("mnk-5-5-5-x", 0xd674d3088267abaa),
    ("mnk-6-5-4-x", 0x1fe4a9b853d5e87b),
    ("mnk-6-6-3-o", 0x5848c55e077cc94f),
    ("mnk-6-6-3-x", 0x96a23a1b452efb78),
    ("tactic-toe-moves", 0x4aa9bd578b349182),
    ("tactic-toe-values", 0x032768b08ac33ee5),
    ("tic-tac-toe-moves", 0x6da1975bd0ca54f7),
    ("tic-tac-toe-values", 0x839a0aa7e303a1d7),
];

/// The moves of 200 games for each side that the table plays, against scattered replies.
fn games(table: &Table<'_>) -> Vec<u8> {
    let mut moves = Vec::new();
    for side in [Side::X, Side::O].into_iter().filter(|&side| table.scope().covers(side)) {
        for _ in 0..200 {
            let mut round = Round::new(table);
            // Where marks vanish, a game need not end.
            for _ in 0..64 {
                let Status::Turn(mover) = round.status() else { break };
                let cell = if mover == side {
                    round.best_move().unwrap()
                } else {
                    let random = xxh3_64(&(moves.len() as u64).to_le_bytes()) as u32;
                    round.game().legal_moves(round.position()).pick(random).unwrap()
                };
                round.play(cell).unwrap();
                moves.push(cell.0);
            }
        }
    }
    moves
}

#[test]
fn each_plays_the_moves_that_it_did() {
    for (name, hash) in TABLES {
        let bytes = released_bytes(name);
        assert_eq!(xxh3_64(&games(&Table::from_bytes(&bytes).unwrap())), hash, "{name}");
    }
}

#[test]
fn each_opens_as_version_1() {
    for (name, _) in TABLES {
        assert_eq!(released_file(name).format_version(), 1, "{name}");
    }
}

/// The two tables of 5,5,5 would take ten times as long as the rest together.
#[test]
#[ignore = "slow: .ci/run runs it"]
fn all_but_the_largest_verify() {
    for (name, _) in TABLES.into_iter().filter(|(name, _)| !name.starts_with("mnk-5-5-5")) {
        let report = verify(&released_file(name), Check::Solver, &Options::default()).unwrap();
        assert_eq!(report.failure, None, "{name}");
    }
}
