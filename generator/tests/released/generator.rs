//! Every public item of `oxo-generator`, but for its errors. The type annotations, the patterns
//! and the `match`es are part of the check.

use std::fmt::{Debug, Display};
use std::fs;
use std::ops::Add;
use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use oxo_generator::player::{
    Cell, Cells, FORMAT_VERSION, Guarantee, Kind, Outcome, Position, Scope, Side, Table, Value,
};
use oxo_generator::{
    Census, Check, Counts, Error, Failure, Games, Options, Progress, Report, Request, Result,
    Rules, Solver, TableFile, Verdict, census, compile, compile_to_file, export_c, export_csv,
    export_rust, parse_position, verify,
};
use serde::Serialize;
use tempfile::TempDir;

use crate::{GAME_FILE, Plain, released_bytes, released_file, released_path, rules};

#[test]
fn types_keep_their_traits() {
    assert_traits!(Counts, Games, Request, Verdict: Copy + Debug + Eq + Plain);
    assert_traits!(Census, Failure, Report: Clone + Debug + Eq + Plain);
    assert_traits!(Census, Counts, Games: Serialize);
    assert_traits!(Counts, Games, Options: Default);
    assert_traits!(Counts: Add<Output = Counts>);
    assert_traits!(Rules, Verdict: Clone + Debug + Display + Plain);
    assert_traits!(Solver: Plain);
    assert_traits!(Options, Check<'_>: Clone);
    assert_traits!(Check<'_>: Copy);
    assert_traits!(Check<'_>, Error, Options, TableFile, Arc<dyn Progress>: Send + Sync + Unpin);
    assert_traits!(Error: std::error::Error + From<oxo_player::LookupError> + 'static);
}

#[test]
fn rules_come_from_names_files_text_and_tables() -> Result<(), Box<dyn std::error::Error>> {
    let folder = TempDir::new()?;
    let path = folder.path().join("game.toml");
    fs::write(&path, GAME_FILE)?;
    let listed = "board = '...'\nlines = [['a1', 'c1']]\nmarks = 2\nvanish = 'after-check'";
    for (rules, name) in [
        (Rules::load("tactic-toe")?, "tactic-toe"),
        (Rules::load("tic-tac-toe")?, "3,3,3"),
        (Rules::load("5,4,3")?, "5,4,3"),
        (Rules::load(path.to_str().unwrap())?, "wedge"),
        (Rules::from_file(&path)?, "wedge"),
        (Rules::from_toml(listed, "listed.toml")?, "listed"),
        (Rules::of_table(&Table::from_bytes(&released_bytes("mnk-6-5-4-x"))?), "6,5,4"),
    ] {
        assert_eq!(rules.to_string(), name);
    }
    Ok(())
}

#[test]
fn the_solver_answers() -> Result<()> {
    let solver: Solver = Solver::new(&rules("3,3,3"), &Options::default())?;
    let position: Position = parse_position(solver.rules(), "a1 b1 a2")?;
    assert_eq!(position, parse_position(solver.rules(), "XO./X../...")?);
    assert_eq!(solver.value(&position), Value::Loss(4));
    assert_eq!(solver.best_moves(&position), Cells(1 << 6));
    assert_eq!(solver.best_move(&position), Some(Cell(6)));
    assert!(solver.searched() > 0u64);
    Ok(())
}

#[test]
fn a_table_file_answers_in_either_form() -> Result<()> {
    let rules = rules("3,3,3");
    let position = parse_position(&rules, "a1 b1 a2")?;
    for request in [Request::Values, Request::CompressedValues] {
        let bytes: Vec<u8> = compile(&rules, request, &Options::default())?;
        let file: TableFile = TableFile::from_bytes(bytes.clone(), "in memory")?;
        let (path, held): (&Path, &[u8]) = (file.path(), file.as_bytes());
        assert_eq!((path, held), (Path::new("in memory"), &bytes[..]));
        assert_eq!(file.format_version(), FORMAT_VERSION);
        assert_eq!(file.rules().game().cells(), Cells(0x1ff));
        assert_eq!(file.in_place().map(Table::kind).is_some(), request == Request::Values);
        assert_eq!((file.kind(), file.scope()), (Kind::Values, Scope::Any));
        assert_eq!(file.guarantee(), Guarantee::Perfect);
        assert_eq!(file.value(&position)?, Verdict::Exact(Value::Loss(4)));
        assert_eq!(file.best_moves(&position)?, Cells(1 << 6));
        assert_eq!(file.best_move(&position)?, Cell(6));
    }
    Ok(())
}

#[test]
fn a_verdict_gains_no_variant() {
    for verdict in [Verdict::Exact(Value::Win(3)), Verdict::Win, Verdict::Loss] {
        let (outcome, value) = match verdict {
            Verdict::Exact(value) => (value.outcome(), Some(value)),
            Verdict::Win => (Outcome::Win, None),
            Verdict::Loss => (Outcome::Loss, None),
        };
        assert_eq!((verdict.outcome(), verdict.value()), (outcome, value));
        assert_eq!(verdict.plies(), value.and_then(Value::plies));
        assert_eq!(verdict.before_move().outcome(), outcome.reversed());
    }
}

/// Has only the released methods, so the trait can gain none without a default.
#[derive(Default)]
struct Calls(AtomicU64);

impl Progress for Calls {
    fn begin(&self, _task: &str, _total: Option<u64>) {
        self.0.fetch_add(1, Relaxed);
    }
    fn advance(&self, _positions: u64) {}
    fn note(&self, _message: &str) {}
}

#[test]
fn options_change_no_byte_of_a_table() -> Result<()> {
    let (calls, folder) = (Arc::new(Calls::default()), TempDir::new().unwrap());
    let mut options = Options::default();
    assert!(matches!(options, Options { symmetry: true, portable: false, progress: None, .. }));
    (options.memory, options.symmetry, options.portable) = (1usize << 20, false, true);
    options.progress = Some(calls.clone() as Arc<dyn Progress>);

    let (rules, request) = (rules("4,3,3"), Request::Moves(Scope::Only(Side::X)));
    let path = folder.path().join("x.bin");
    let size: u64 = compile_to_file(&rules, request, &path, &options)?;
    let bytes = compile(&rules, request, &Options::default())?;
    assert_eq!((size, fs::read(&path).unwrap()), (bytes.len() as u64, bytes));
    assert!(calls.0.load(Relaxed) > 0);
    Ok(())
}

#[test]
fn every_check_reports() -> Result<()> {
    let (moves, values) = (released_file("tic-tac-toe-moves"), released_file("tic-tac-toe-values"));
    for check in [Check::Solver, Check::Full, Check::Against(&values), Check::Promise] {
        let Report { checked, exhaustive, failure, .. } =
            verify(&moves, check, &Options::default())?;
        let failure: Option<(String, String)> =
            failure.map(|Failure { position, cause, .. }| (position, cause));
        assert_eq!(failure, None);
        assert_eq!(exhaustive, !matches!(check, Check::Promise));
        assert!(checked > 0u64);
    }
    Ok(())
}

#[test]
fn a_census_counts() -> Result<()> {
    let Census { total, up_to_symmetry, by_ply, games, .. } =
        census(&rules("3,3,3"), &Options::default())?;
    let Counts { positions, unfinished, wins, losses, .. } = total;
    assert_eq!([positions, unfinished, wins, losses], [5478u64, 4520, 2836, 632]);
    assert_eq!(up_to_symmetry, Some(765u64));
    let by_ply: Vec<Counts> = by_ply.unwrap();
    assert_eq!(by_ply.into_iter().fold(Counts::default(), Add::add), total);
    assert_eq!(games, Some(Games { x: 131_184u64, o: 77_904u64, draw: 46_080u64 }));
    Ok(())
}

#[test]
fn exports_keep_their_symbols_and_columns() -> Result<()> {
    let file = TableFile::open(released_path("tic-tac-toe-values"))?;
    let [mut c, mut rust, mut csv] = [const { Vec::new() }; 3];
    export_c(&file, None, &mut c)?;
    export_rust(&file, Some("MINE"), &mut rust)?;
    export_csv(&file, &mut csv)?;
    let [c, rust, csv] = [c, rust, csv].map(|bytes| String::from_utf8(bytes).unwrap());
    assert!(c.contains("const uint8_t oxo_table_tic_tac_toe_values["), "{c}");
    assert!(c.contains("const size_t oxo_table_tic_tac_toe_values_len"), "{c}");
    assert!(rust.contains("pub static MINE: [u8; 86]"), "{rust}");
    assert!(csv.starts_with("position,board,to_move,outcome,plies,best"));
    Ok(())
}
