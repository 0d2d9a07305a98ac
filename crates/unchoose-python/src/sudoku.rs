//! Sudoku.

use std::sync::Arc;

use pyo3::exceptions::PyIndexError;
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyString};
use unchoose::sudoku::{Answer, Generator, Grid, Reader, Solver};

use crate::convert::bad_value;
use crate::run::Options;
use crate::stream::Stream;

#[pyclass(frozen, module = "unchoose._native")]
pub struct Sudoku(Grid);

/// From its text, its digits as bytes, or itself.
fn grid_of(puzzle: &Bound<PyAny>) -> PyResult<Grid> {
    if let Ok(text) = puzzle.cast::<PyString>() {
        text.to_string_lossy().parse().map_err(bad_value)
    } else if let Ok(digits) = puzzle.cast::<PyBytes>() {
        Grid::new(digits.as_bytes()).map_err(bad_value)
    } else {
        Ok(puzzle.cast::<Sudoku>()?.get().0.clone())
    }
}

#[pymethods]
impl Sudoku {
    #[new]
    fn new(puzzle: &Bound<PyAny>) -> PyResult<Self> {
        grid_of(puzzle).map(Self)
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

/// They become Python's objects only when they are asked for.
#[pyclass(frozen, module = "unchoose._native")]
pub struct Answers {
    puzzles: Arc<Vec<Grid>>,
    answers: Vec<Answer>,
}

impl Answers {
    fn solve(py: Python, puzzles: Vec<Grid>, options: Options) -> PyResult<Self> {
        let puzzles = Arc::new(puzzles);
        let shared = puzzles.clone();
        let answers = options.run(py, move |threads, control| {
            Solver::new()
                .threads(threads)
                .control(control)
                .solve_all(&shared)
        })?;
        Ok(Self { puzzles, answers })
    }
}

#[pymethods]
impl Answers {
    #[staticmethod]
    fn of_each(py: Python, puzzles: &Bound<PyAny>, options: Options) -> PyResult<Self> {
        let mut grids = Vec::new();
        for (number, puzzle) in puzzles.try_iter()?.enumerate() {
            py.check_signals()?;
            let named = |error: PyErr| {
                let message = format!("puzzle {number}: {}", error.value(py));
                PyErr::from_type(error.get_type(py), message)
            };
            grids.push(grid_of(&puzzle?).map_err(named)?);
        }
        Self::solve(py, grids, options)
    }

    #[staticmethod]
    fn of_text(py: Python, text: &str, options: Options) -> PyResult<Self> {
        let mut grids = Vec::new();
        for entry in Reader::new(text.as_bytes()) {
            py.check_signals()?;
            grids.push(entry?.puzzle.map_err(bad_value)?);
        }
        if grids.is_empty() {
            return Err(bad_value("there is no puzzle"));
        }
        Self::solve(py, grids, options)
    }

    fn __len__(&self) -> usize {
        self.answers.len()
    }

    /// A puzzle, its status and its solution.
    fn get(&self, number: usize) -> PyResult<(Sudoku, &'static str, Option<Sudoku>)> {
        let (status, solution) = match self.answers.get(number) {
            None => return Err(PyIndexError::new_err("there is no such puzzle")),
            Some(Answer::None) => ("none", None),
            Some(Answer::Unique(solution)) => ("unique", Some(solution)),
            Some(Answer::Multiple(solution)) => ("multiple", Some(solution)),
        };
        let puzzle = Sudoku(self.puzzles[number].clone());
        Ok((puzzle, status, solution.cloned().map(Sudoku)))
    }
}
