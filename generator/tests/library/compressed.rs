//! Tables of zstd blocks.

use oxo_generator::{
    Check, Error, Options, Request, Sample, TableFile, Verdict, compile, parse_position, verify,
};
use oxo_player::table::{Header, checksum};
use oxo_player::{Guarantee, Position, TableError, Value};
use proptest::prelude::*;

use crate::verifier::{failure, resealed};
use crate::{open, rules, seeded, table};

const ENTRY_BYTES: usize = 21;

/// Rewrites one block, before compression, and mends the index and every checksum.
fn with_changed_block(
    file: &TableFile,
    block: usize,
    change: impl FnOnce(&mut Vec<u8>),
) -> TableFile {
    let bytes = file.bytes().unwrap();
    let header = Header::read(&bytes).unwrap();
    let end = |entry: &[u8]| u64::from_le_bytes(entry[9..17].try_into().unwrap()) as usize;
    let ends: Vec<usize> =
        [0].into_iter().chain(header.body.chunks(ENTRY_BYTES).map(end)).collect();
    let mut raw = zstd::decode_all(&header.tail[ends[block]..ends[block + 1]]).unwrap();
    change(&mut raw);
    let changed = zstd::bulk::compress(&raw, 1).unwrap();

    let head = &bytes[..bytes.len() - header.tail.len()];
    let bytes =
        [head, &header.tail[..ends[block]], &changed, &header.tail[ends[block + 1]..]].concat();
    resealed(&bytes, |content| {
        let index = &mut content[1 + header.rules.len()..][..header.body.len()];
        for entry in index.chunks_mut(ENTRY_BYTES).skip(block) {
            let moved = end(entry) + changed.len() - (ends[block + 1] - ends[block]);
            entry[9..17].copy_from_slice(&(moved as u64).to_le_bytes());
        }
        index[block * ENTRY_BYTES + 17..][..4].copy_from_slice(&checksum(&changed).to_le_bytes());
    })
}

#[test]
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
    assert_eq!(file.guarantee(), Guarantee::Outcome);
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
    // The block's first win becomes a loss, or the reverse.
    let flip = |raw: &mut Vec<u8>| raw[0] ^= 1;
    for game in ["6,3,3", "7,3,3"] {
        let honest = table(&rules(game), Request::Values);
        let blocks = Header::read(&honest.bytes().unwrap()).unwrap().body.len() / ENTRY_BYTES;
        let sample = Check::Sample(Sample { positions: 500, seed: 1 });
        assert_eq!(failure(&honest, sample), None);
        let wrong_opening = with_changed_block(&honest, blocks - 1, flip);
        assert!(failure(&wrong_opening, sample).is_some());
        assert!(failure(&wrong_opening, Check::Solver).is_some());
    }

    // One position among millions slips through the sample, and not through the full check.
    let wrong_deep = with_changed_block(&table(&rules("6,3,4"), Request::Values), 1, flip);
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

proptest! {
    #![proptest_config(seeded(30))]

    #[test]
    fn no_block_makes_the_reader_panic(block in 0..5usize, place: usize, byte: u8, cut in 0..3usize) {
        let file = with_changed_block(&table(&rules("4,3,3"), Request::CompressedValues), block, |raw| {
            let place = place % raw.len();
            raw[place] = byte;
            raw.truncate(raw.len().saturating_sub(cut));
        });
        let verdict = verify(&file, Check::Full, &Options::default());
        let is_clean = matches!(verdict, Ok(_) | Err(Error::Block { .. } | Error::Table { .. }));
        prop_assert!(is_clean, "{:?}", verdict);
    }
}
