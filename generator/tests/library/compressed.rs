//! Tablebases: tables of zstd blocks.

use std::cell::Cell;

use oxo_generator::{
    Check, Error, Options, Request, Sample, TableFile, Verdict, compile, parse_position, verify,
};
use oxo_player::table::{Header, checksum};
use oxo_player::{Guarantee, Position, TableError, Value};
use proptest::prelude::*;
use proptest::sample::Index;
use proptest::test_runner::TestRunner;

use crate::verifier::failure;
use crate::{open, rules, seeded, table};

/// A tablebase taken apart, so that any part can be changed and the checksums still match.
#[derive(Clone)]
struct Parts {
    /// The magic and the format version.
    prefix: Vec<u8>,
    /// The layout and the rules.
    header: Vec<u8>,
    /// Each block's index entry up to its end and checksum, and its bytes before compression.
    blocks: Vec<(Vec<u8>, Vec<u8>)>,
}

impl Parts {
    fn of(file: &TableFile) -> Parts {
        let bytes = file.bytes().unwrap();
        let header = Header::read(&bytes).unwrap();
        let (key_bytes, mut start) = (if file.format_version() == 1 { 5 } else { 9 }, 0);
        let blocks = header.body.chunks(key_bytes + 12).map(|entry| {
            let end = u64::from_le_bytes(entry[key_bytes..][..8].try_into().unwrap()) as usize;
            let block = &header.tail[std::mem::replace(&mut start, end)..end];
            (entry[..key_bytes].to_vec(), zstd::decode_all(block).unwrap())
        });
        Parts {
            prefix: bytes[..4].to_vec(),
            header: [&[header.layout.code()], header.rules].concat(),
            blocks: blocks.collect(),
        }
    }

    /// `change_index` and `change_frame` get their bytes just before the checksum is taken.
    fn assemble(
        &self,
        change_index: impl FnOnce(&mut Vec<u8>),
        change_frame: impl Fn(usize, &mut Vec<u8>),
    ) -> Vec<u8> {
        let (mut index, mut frames) = (Vec::new(), Vec::new());
        for (number, (key, raw)) in self.blocks.iter().enumerate() {
            let mut frame = zstd::bulk::compress(raw, 1).unwrap();
            change_frame(number, &mut frame);
            frames.extend(&frame);
            let end = (frames.len() as u64).to_le_bytes();
            index.extend([key, &end[..], &checksum(&frame).to_le_bytes()].concat());
        }
        change_index(&mut index);
        let content = [&self.header[..], &index].concat();
        let (mut length, mut varint) = (content.len(), Vec::new());
        while length >= 0x80 {
            varint.push(length as u8 | 0x80);
            length >>= 7;
        }
        varint.push(length as u8);
        [&self.prefix[..], &checksum(&content).to_le_bytes(), &varint, &content, &frames].concat()
    }
}

/// Turns the first stored value of a block from a win into a loss, or the reverse.
fn with_wrong_value(file: &TableFile, block: usize) -> TableFile {
    let mut parts = Parts::of(file);
    parts.blocks[block].1[0] ^= 1;
    open(parts.assemble(|_| (), |_, _| ()))
}

#[test]
#[ignore = "slow: .ci/run runs it"]
fn four_by_four_is_small_and_right_in_every_position() {
    let file = table(&rules("4,4,4"), Request::CompressedValues);
    assert!(file.size() <= 150_000, "{}", file.size());
    let report = verify(&file, Check::Solver, &Options::default()).unwrap();
    assert_eq!((report.failure, report.exhaustive, report.checked), (None, true, 9_062_619));
}

#[test]
fn no_thread_count_or_cpu_path_changes_a_byte() {
    let side = oxo_player::Scope::Only(oxo_player::Side::O);
    for (name, request) in [
        ("6,3,4", Request::Values),
        ("4,4,4", Request::Values),
        ("4,4,3", Request::Moves(oxo_player::Scope::Any)),
        ("6,3,4", Request::Moves(side)),
        ("tactic-toe", Request::Moves(side)),
    ] {
        let with = |threads, portable| {
            let mut options = Options::default();
            options.portable = portable;
            let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
            pool.install(|| compile(&rules(name), request, &options).unwrap())
        };
        assert!(with(1, false) == with(5, true), "{name} {request:?}");
    }
}

#[test]
fn above_twenty_cells_only_outcomes_are_kept() {
    let rules = rules("7,3,3");
    let file = table(&rules, Request::Values);
    assert_eq!(file.guarantee(oxo_player::Side::X), Some(Guarantee::Outcome));
    assert_eq!(file.value(&Position::START).unwrap(), Verdict::Win);

    let position = parse_position(&rules, "e2 a1 f2 a3").unwrap();
    assert!(file.best_moves(&position).unwrap().len() >= 2);
    let won = rules.game().play(&position, file.best_move(&position).unwrap()).unwrap();
    assert_eq!(file.value(&won).unwrap(), Verdict::Exact(Value::Loss(0)));

    for (check, exhaustive) in [(Check::Solver, false), (Check::Full, true)] {
        let report = verify(&file, check, &Options::default()).unwrap();
        assert_eq!((report.failure, report.exhaustive), (None, exhaustive));
    }
}

#[test]
fn a_damaged_block_is_an_error_that_names_it() {
    let rules = rules("4,3,3");
    let mut bytes = table(&rules, Request::CompressedValues).bytes().unwrap().to_vec();
    let cut = TableFile::from_bytes(bytes[..bytes.len() - 1].to_vec(), "cut.bin");
    assert!(matches!(cut, Err(Error::Table { cause: TableError::Cut, .. })));

    *bytes.last_mut().unwrap() ^= 1;
    let file = open(bytes);
    let error = verify(&file, Check::Solver, &Options::default()).unwrap_err();
    assert!(matches!(error, Error::Block { .. }));
    let message = error.to_string();
    assert!(message.starts_with("test.bin: block ") && message.contains("is damaged"), "{message}");

    // The last block holds the start, and the others still answer.
    assert_eq!(file.value(&Position::START).unwrap_err().to_string(), message);
    assert!(file.value(&parse_position(&rules, "a1").unwrap()).is_ok());
}

#[test]
fn wrong_values_under_valid_checksums_are_found() {
    for game in ["6,3,3", "7,3,3"] {
        let honest = table(&rules(game), Request::Values);
        let blocks = Parts::of(&honest).blocks.len();
        let sample = Check::Sample(Sample { positions: 500, seed: 1 });
        assert_eq!(failure(&honest, sample), None);
        let wrong_opening = with_wrong_value(&honest, blocks - 1);
        assert!(failure(&wrong_opening, sample).is_some());
        assert!(failure(&wrong_opening, Check::Solver).is_some());
    }

    // One position among millions slips through the sample, and not through the full check.
    let wrong_deep = with_wrong_value(&table(&rules("6,3,4"), Request::Values), 1);
    assert_eq!(failure(&wrong_deep, Check::Solver), None);
    assert!(failure(&wrong_deep, Check::Full).is_some());
}

#[test]
fn a_sample_has_the_size_asked_for_or_all_that_there_is() {
    for (game, request, asked, checked) in [
        ("6,3,4", Request::Values, 5000, 5000),
        ("tactic-toe", Request::Moves(oxo_player::Scope::Any), 300, 300),
        ("2,2,2", Request::Values, 1000, 17),
    ] {
        let sample = Check::Sample(Sample { positions: asked, seed: 0 });
        let report = verify(&table(&rules(game), request), sample, &Options::default()).unwrap();
        assert_eq!((report.failure, report.exhaustive, report.checked), (None, false, checked));
    }
}

#[test]
fn a_position_of_a_larger_board_is_an_error() {
    let file = table(&rules("3,3,3"), Request::CompressedValues);
    let foreign = parse_position(&rules("4,4,4"), "d4").unwrap();
    assert!(matches!(file.value(&foreign), Err(Error::Position(_))));
}

#[test]
fn threads_share_one_reader() {
    let rules = rules("4,3,3");
    let file = table(&rules, Request::CompressedValues);
    std::thread::scope(|scope| {
        for _ in 0..4 {
            scope.spawn(|| assert_eq!(file.value(&Position::START).unwrap().plies(), Some(7)));
        }
    });
}

/// Overwrites, flips, inserts or removes a byte, or truncates, anywhere in `bytes`.
fn damage(bytes: &mut Vec<u8>, edits: &[(u8, Index, u8)]) {
    for &(kind, at, byte) in edits {
        let offset = at.index(bytes.len() + 1);
        match (kind, bytes.get_mut(offset)) {
            (0..3, Some(old)) => *old = byte,
            (3..7, Some(old)) => *old ^= 1 << (byte % 8),
            (7, Some(_)) => drop(bytes.remove(offset)),
            (8, _) => bytes.truncate(offset),
            _ => bytes.insert(offset, byte),
        }
    }
}

/// Probes every move along a few games, and with `check` also verifies the table.
fn read_all_over(file: &TableFile, check: Option<Check<'_>>) -> Result<(), Error> {
    let game = file.rules().game();
    for stride in [1, 7, 12] {
        let mut position = Position::START;
        while let moves = game.legal_moves(&position)
            && let Some(cell) = moves.clone().nth(stride * 5 % moves.len().max(1))
        {
            file.best_moves(&position)?;
            position = game.play(&position, cell).unwrap();
        }
    }
    check.map_or(Ok(()), |check| verify(file, check, &Options::default()).map(drop))
}

/// Damages the header, the index, a zstd frame or a block's content, under matching checksums.
fn fuzz(name: &str) {
    let path = format!("{}/tests/formats/{name}.bin", env!("CARGO_MANIFEST_DIR"));
    let honest = TableFile::open(path).unwrap();
    let (whole, opened, refused_blocks) = (Parts::of(&honest), Cell::new(0), Cell::new(0));
    let edits = prop::collection::vec((0..10u8, any::<Index>(), any::<u8>()), 1..4);
    let cases = (0..6, any::<Index>(), edits);
    let result = TestRunner::new(seeded(250)).run(&cases, |(part, block, edits)| {
        let (mut parts, block) = (whole.clone(), block.index(whole.blocks.len()));
        let damage_if = |is_chosen: bool, bytes: &mut Vec<u8>| {
            damage(bytes, if is_chosen { &edits } else { &[] });
        };
        damage_if(part == 0, &mut parts.header);
        damage_if(part >= 3, &mut parts.blocks[block].1);
        let bytes = parts.assemble(
            |index| damage_if(part == 1, index),
            |number, frame| damage_if(part == 2 && number == block, frame),
        );
        let read = TableFile::from_bytes(bytes, name).and_then(|file| {
            opened.set(opened.get() + 1);
            // A changed header may name a game that takes hours to verify.
            let check = match file.rules().game().cells().len() {
                ..=12 => Some(Check::Full),
                _ if part != 0 => Some(Check::Sample(Sample { positions: 1, seed: 0 })),
                _ => None,
            };
            read_all_over(&file, check)
        });
        match read {
            Err(Error::Block { cause, .. }) => {
                // The index holds the blocks' checksums, so only damage to it can break one.
                prop_assert!(part == 1 || !cause.contains("checksum"));
                refused_blocks.set(refused_blocks.get() + 1);
            }
            Err(Error::Table { cause, .. }) => prop_assert_ne!(cause, TableError::Checksum),
            // The header may now name a layout that is not a tablebase.
            Err(Error::Lookup(_)) => prop_assert_eq!(part, 0),
            read => prop_assert!(read.is_ok(), "{:?}", read),
        }
        Ok(())
    });
    result.unwrap();
    assert!(opened.get() > 125 && refused_blocks.get() > 25, "{opened:?} {refused_blocks:?}");
}

#[test]
fn damaged_version_1_distances_never_panic() {
    fuzz("v1/blocks");
}

#[test]
fn damaged_version_1_outcomes_never_panic() {
    fuzz("v1/blocks-outcomes");
}

#[test]
fn damaged_version_2_distances_never_panic() {
    fuzz("v2/blocks");
}

#[test]
fn damaged_version_2_outcomes_never_panic() {
    fuzz("v2/blocks-outcomes");
}
