//! Which variant of the generator's `Error` each kind of refusal gives.

use std::io;
use std::path::{Path, PathBuf};

use oxo_generator::{
    Check, Error, Options, Request, Result, Rules, TableFile, census, compile, compile_to_file,
    export_c, export_csv, export_rust, parse_position, verify,
};
use oxo_player::{LookupError, Position, Scope, TableError};
use tempfile::TempDir;

use crate::{released_bytes, released_file, rules};

const BLOCKS: &[u8] = include_bytes!("../formats/v1/blocks.bin");

macro_rules! assert_fails {
    ($result:expr, $error:pat $(if $guard:expr)?) => {
        let error = $result.err();
        assert!(matches!(&error, Some($error) $(if $guard)?), "{error:?}");
    };
}

#[test]
fn every_variant_can_be_built_from_its_released_fields() {
    let (text, path) = (|| String::from("the cause"), PathBuf::new);
    for error in [
        Error::Game(text()),
        Error::Syntax { path: path(), line: 1usize, cause: text() },
        Error::Position(text()),
        Error::Refused(text()),
        Error::Table { path: path(), cause: TableError::Malformed("the cause") },
        Error::Block { path: path(), block: 0usize, ply: 0usize, cause: "the cause" },
        Error::Io { path: path(), cause: io::Error::other(text()) },
        Error::Output(io::Error::other(text())),
        Error::Internal(text()),
    ] {
        assert!(error.to_string().contains("the cause"), "{error:?}");
    }
}

#[test]
fn a_bad_name_is_a_game_error() {
    for game in ["no-such-game", "3,3", "0,3,3", "3,3,4", "9,9,5"] {
        assert_fails!(Rules::load(game), Error::Game(_));
    }
}

#[test]
fn a_mistake_in_a_game_file_is_a_syntax_error_at_its_line() {
    for mistake in ["grid = ", "grid = 'round'", "colour = 'red'", "marks = 'three'"] {
        assert_fails!(
            Rules::from_toml(&format!("line = 3\n{mistake}\nboard = '...'"), "game.toml"),
            Error::Syntax { path, line: 2, .. } if path == Path::new("game.toml")
        );
    }
}

#[test]
fn a_bad_position_is_a_position_error() {
    for text in ["d4", "b2 b2", "a1 a2 b1 b2 c1 c2", "XXX/.../...", "X../...", "nonsense"] {
        assert_fails!(parse_position(&rules("3,3,3"), text), Error::Position(_));
    }
    assert_fails!(parse_position(&rules("tactic-toe"), "XO./.../..."), Error::Position(_));
}

#[test]
fn a_job_past_a_limit_or_without_sense_is_refused() {
    let (options, huge) = (Options::default(), rules("8,8,5"));
    assert_fails!(compile(&huge, Request::Moves(Scope::Any), &options), Error::Refused(_));
    assert_fails!(compile(&huge, Request::Values, &options), Error::Refused(_));
    assert_fails!(census(&huge, &options), Error::Refused(_));
    let cyclic = rules("tactic-toe");
    assert_fails!(compile(&cyclic, Request::CompressedValues, &options), Error::Refused(_));

    let (file, other) = (released_file("tic-tac-toe-values"), released_file("tactic-toe-values"));
    assert_fails!(verify(&file, Check::Against(&file), &options), Error::Refused(_));
    assert_fails!(verify(&file, Check::Against(&other), &options), Error::Refused(_));
    assert_fails!(export_c(&file, Some("two words"), io::sink()), Error::Refused(_));
}

#[test]
fn a_question_that_a_table_does_not_answer_is_a_lookup_error() -> Result<()> {
    let (moves, only_x) = (released_file("tic-tac-toe-moves"), released_file("mnk-5-5-3-x"));
    let over = parse_position(moves.rules(), "a1 a2 b1 b2 c1")?;
    assert_fails!(moves.value(&Position::START), Error::Lookup(LookupError::NoValues));
    assert_fails!(moves.best_move(&over), Error::Lookup(LookupError::GameOver));
    assert_fails!(only_x.best_move(&Position::START), Error::Lookup(LookupError::NeedsRound));
    Ok(())
}

#[test]
fn damage_is_a_table_error_or_a_block_error() -> Result<()> {
    let open = |bytes: &[u8]| TableFile::from_bytes(bytes.to_vec(), "t.bin");
    assert_fails!(open(b""), Error::Table { cause: TableError::Empty, .. });
    assert_fails!(open(b"line = 3"), Error::Table { cause: TableError::Foreign, .. });
    assert_fails!(
        open(&released_bytes("tactic-toe-moves")[..100]),
        Error::Table { path, cause: TableError::Cut } if path == Path::new("t.bin")
    );
    assert_fails!(
        export_rust(&open(BLOCKS)?, None, io::sink()),
        Error::Table { cause: TableError::Compressed, .. }
    );

    let mut damaged = BLOCKS.to_vec();
    *damaged.last_mut().unwrap() ^= 1;
    let file = open(&damaged)?;
    assert_fails!(verify(&file, Check::Solver, &Options::default()), Error::Block { .. });
    Ok(())
}

#[test]
fn a_missing_file_is_an_io_error_and_a_failed_writer_an_output_error() {
    let folder = TempDir::new().unwrap();
    let missing = folder.path().join("no/such.bin");
    let compiled = compile_to_file(&rules("3,3,3"), Request::Values, &missing, &Options::default());
    for result in [
        TableFile::open(&missing).map(drop),
        Rules::from_file(&missing).map(drop),
        compiled.map(drop),
    ] {
        assert_fails!(
            result,
            Error::Io { path, cause } if *path == missing && cause.kind() == io::ErrorKind::NotFound
        );
    }
    let (file, mut full) = (released_file("tic-tac-toe-moves"), [0u8; 0]);
    assert_fails!(export_csv(&file, &mut full[..]), Error::Output(_));
}
