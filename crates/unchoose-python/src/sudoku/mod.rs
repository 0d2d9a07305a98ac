//! Sudoku.

mod answers;

use pyo3::prelude::*;
use pyo3::types::PyString;
use unchoose::sudoku::{Generator, Grid, Solver};

use crate::convert::bad_value;
use crate::run::Options;
use crate::stream::Stream;
pub use answers::Answers;

#[pyclass(frozen, module = "unchoose._native")]
pub struct Sudoku(Grid);

#[pymethods]
impl Sudoku {
    /// From its text, or its digits as bytes.
    #[new]
    fn new(puzzle: &Bound<PyAny>) -> PyResult<Self> {
        let grid = match puzzle.cast::<PyString>() {
            Ok(text) => text.to_string_lossy().parse().map_err(bad_value),
            Err(_) => Grid::new(puzzle.extract()?).map_err(bad_value),
        };
        grid.map(Self)
    }

    #[staticmethod]
    fn generate(
        py: Python,
        count: usize,
        side: usize,
        is_symmetric: bool,
        seed: u64,
        options: Options,
    ) -> PyResult<Vec<Self>> {
        let generator = Generator::new(side).map_err(bad_value)?;
        let puzzles = options.run(py, move |threads, control| {
            let generator = generator.symmetric(is_symmetric).threads(threads);
            generator.control(control).generate(count, seed)
        })?;
        Ok(puzzles.into_iter().map(Self).collect())
    }

    fn digits(&self) -> &[u8] {
        self.0.digits()
    }

    fn text(&self) -> String {
        self.0.to_string()
    }

    fn svg(&self, puzzle: &Self) -> String {
        self.0.svg(&puzzle.0)
    }

    fn clash(&self) -> Option<String> {
        self.0.clash().map(|clash| clash.to_string())
    }

    fn count(&self, py: Python, options: Options) -> PyResult<u64> {
        let puzzle = self.0.clone();
        options.run(py, move |threads, control| {
            Solver::new()
                .threads(threads)
                .control(control)
                .count(&puzzle)
        })
    }

    fn solutions(&self, options: Options) -> PyResult<Stream> {
        let puzzle = self.0.clone();
        Stream::new(options, move |threads, control, give| {
            let digits = |grid: &Grid| grid.digits().iter().map(|&it| it.into()).collect();
            let solver = Solver::new().threads(threads).control(control);
            solver.for_each(&puzzle, |solution| give(digits(solution)))
        })
    }
}
