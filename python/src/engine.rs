//! A table or a solver, as Python holds it.

use std::path::PathBuf;
use std::time::Duration;

use numpy::{PyArrayMethods, PyReadonlyArray1, PyReadonlyArray2, PyUntypedArrayMethods};
use oxo_generator::cli::{for_misreading, probe_json};
use oxo_generator::command::{
    self, Effort, Limit, Numbers, Parsed, Source, compile_to_file, load_game, spare_text_file,
};
use oxo_generator::player::{Guarantee, Kind, Scope, Side};
use oxo_generator::{Options, Request, TableFile};
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedStr;
use pyo3::types::PyDict;

use crate::batch::{self, Batch};
use crate::work::{Error, work};

#[pyclass(frozen, module = "oxo._oxo")]
pub struct Engine(Source);

#[pymethods]
impl Engine {
    #[new]
    fn open(py: Python<'_>, source: &str) -> PyResult<Engine> {
        work(py, || Source::open(source, &Options::default())).map(Engine)
    }

    #[staticmethod]
    fn compile(
        py: Python<'_>,
        game: &str,
        words: [String; 3],
        compress: bool,
        out: Option<PathBuf>,
    ) -> PyResult<Engine> {
        let [kind, scope, guarantee] = words;
        let kind = choice("kind", &kind, &[Kind::Values, Kind::Moves])?;
        let scope =
            choice("scope", &scope, &[Scope::Any, Scope::Only(Side::X), Scope::Only(Side::O)])?;
        let guarantee = choice("guarantee", &guarantee, &[Guarantee::Perfect, Guarantee::Outcome])?;
        let table = work(py, || {
            let (request, options) =
                (Request::new(kind, scope, guarantee, compress)?, Options::default());
            let rules = load_game(game, &options)?;
            let Some(out) = out else {
                return TableFile::from_bytes(command::compile(&rules, request, &options)?, game);
            };
            spare_text_file(&out)?;
            compile_to_file(&rules, request, &out, &options)?;
            TableFile::open(out)
        });
        table.map(Source::Table).map(Engine)
    }

    /// The game's name, its columns and rows, the name of each move that has a number, and whether
    /// this knows values.
    fn describe(&self) -> (String, u8, u8, Vec<String>, bool) {
        let (rules, game) = (self.0.rules(), self.0.rules().game());
        let names = batch::numbered_moves(game).map(|each| game.move_name(each).to_string());
        (rules.to_string(), game.columns(), game.rows(), names.collect(), self.0.has_values())
    }

    fn table(&self) -> Option<&[u8]> {
        if let Source::Table(file) = &self.0 { Some(file.as_bytes()) } else { None }
    }

    /// What `oxo probe --json` prints.
    fn probe(
        &self,
        py: Python<'_>,
        text: &str,
        numbers: Option<&str>,
        outcome_only: bool,
        time: Option<f64>,
        line: bool,
    ) -> PyResult<String> {
        let time = time.map(Duration::try_from_secs_f64).transpose();
        let time =
            time.map_err(|_| Error::new_err("time: give a number of seconds, such as 10 or 0.5"))?;
        let (effort, numbers) =
            (Effort { outcome_only, limit: time.map(Limit::Time) }, read_numbers(numbers)?);
        work(py, || {
            Ok(probe_json(&self.0, &self.parse(text, numbers)?, text, effort, line)?.to_string())
        })
    }

    fn sample(
        &self,
        py: Python<'_>,
        count: usize,
        seed: u64,
        ply: Option<usize>,
    ) -> PyResult<Vec<String>> {
        work(py, || command::sample(&self.0, count, seed, ply, &Options::default()))
    }

    fn batch_of_texts<'py>(
        &self,
        py: Python<'py>,
        texts: Vec<PyBackedStr>,
        numbers: Option<&str>,
    ) -> PyResult<Bound<'py, PyDict>> {
        let numbers = read_numbers(numbers)?;
        work(py, || Batch::of(&self.0, texts.len(), |row| self.parse(&texts[row], numbers)))?
            .into_dict(py)
    }

    fn batch_of_moves<'py>(
        &self,
        py: Python<'py>,
        moves: PyReadonlyArray2<'py, i16>,
    ) -> PyResult<Bound<'py, PyDict>> {
        let (game, rows) = (self.0.rules().game(), Rows::copy(&moves)?);
        work(py, || Batch::of(&self.0, rows.count, |row| batch::read_moves(game, rows.get(row))))?
            .into_dict(py)
    }

    fn batch_of_boards<'py>(
        &self,
        py: Python<'py>,
        boards: PyReadonlyArray2<'py, i16>,
        turns: PyReadonlyArray1<'py, i16>,
    ) -> PyResult<Bound<'py, PyDict>> {
        let (game, rows, turns) = (self.0.rules().game(), Rows::copy(&boards)?, turns.to_vec()?);
        let read = |row| batch::read_board(game, rows.get(row), turns[row]);
        work(py, || Batch::of(&self.0, rows.count, read))?.into_dict(py)
    }
}

impl Engine {
    fn parse(&self, text: &str, numbers: Option<Numbers>) -> oxo_generator::Result<Parsed> {
        command::parse(self.0.rules().game(), text, numbers)
            .map_err(|why| oxo_generator::Error::Position(for_misreading(&why, false)))
    }
}

/// A copy of an array, as another thread may change that while the GIL is released.
struct Rows {
    items: Vec<i16>,
    count: usize,
    width: usize,
}

impl Rows {
    fn copy(array: &PyReadonlyArray2<'_, i16>) -> PyResult<Rows> {
        Ok(Rows { items: array.to_vec()?, count: array.shape()[0], width: array.shape()[1] })
    }

    fn get(&self, row: usize) -> &[i16] {
        &self.items[row * self.width..][..self.width]
    }
}

fn read_numbers(numbers: Option<&str>) -> PyResult<Option<Numbers>> {
    numbers.map(str::parse).transpose().map_err(|why| Error::new_err(format!("numbers: {why}")))
}

fn choice<T: Copy + std::fmt::Display>(name: &str, word: &str, choices: &[T]) -> PyResult<T> {
    let found = choices.iter().find(|choice| choice.to_string().eq_ignore_ascii_case(word));
    found.copied().ok_or_else(|| {
        let words = Vec::from_iter(choices.iter().map(T::to_string));
        Error::new_err(format!("{name} is {word:?}, and must be one of {}", words.join(", ")))
    })
}
