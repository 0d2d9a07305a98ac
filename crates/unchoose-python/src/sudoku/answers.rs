//! Many Sudokus at once. An easy one is solved in less time than it takes to make an object for it, so
//! they are streamed as lines of text, and their answers are kept packed.

use std::io::Cursor;

use pyo3::exceptions::PyIndexError;
use pyo3::prelude::*;
use pyo3::types::{PyList, PyString};
use unchoose::sudoku::{Answer, Grid, Solver};
use unchoose::{Answered, InputError, InputFormat, Inputs, ReadError, Stop};

use super::Sudoku;
use crate::convert::{Failure, bad_value};
use crate::run::Options;

const SIDE: usize = 9;
const CELLS: usize = SIDE * SIDE;
const IS_GIVEN: u8 = 0x80;

enum Kept {
    /// The solution of a usual puzzle, with its given digits marked.
    Packed {
        is_unique: bool,
        cells: [u8; CELLS],
    },
    Whole(Box<(Grid, Answer)>),
}

impl Kept {
    fn of(puzzle: &Grid, answer: Answer) -> Self {
        let (Answer::Unique(solution) | Answer::Multiple(solution)) = &answer else {
            return Self::Whole((puzzle.clone(), answer).into());
        };
        let (Ok(mut cells), b"123456789") =
            (<[u8; CELLS]>::try_from(solution.digits()), puzzle.symbols())
        else {
            return Self::Whole((puzzle.clone(), answer).into());
        };
        for (cell, &given) in cells.iter_mut().zip(puzzle.digits()) {
            *cell |= if given > 0 { IS_GIVEN } else { 0 };
        }
        let is_unique = matches!(answer, Answer::Unique(_));
        Self::Packed { is_unique, cells }
    }

    fn unpacked(&self) -> PyResult<(Grid, Answer)> {
        let (is_unique, cells) = match self {
            Self::Whole(whole) => return Ok((**whole).clone()),
            Self::Packed { is_unique, cells } => (*is_unique, cells),
        };
        let givens = cells.map(|cell| cell.saturating_sub(IS_GIVEN));
        let puzzle = Grid::new(&givens).map_err(bad_value)?;
        let solution = Grid::new(&cells.map(|cell| cell & !IS_GIVEN)).map_err(bad_value)?;
        let answer = if is_unique {
            Answer::Unique
        } else {
            Answer::Multiple
        };
        Ok((puzzle, answer(solution)))
    }
}

#[derive(Debug, thiserror::Error)]
enum StreamError {
    #[error(transparent)]
    Input(#[from] InputError),
    #[error(transparent)]
    Entry(ReadError),
}

impl Failure for StreamError {
    fn stop(&self) -> Option<Stop> {
        match self {
            Self::Input(InputError::Stopped(stop) | InputError::StoppedAt { stop, .. }) => {
                Some(*stop)
            }
            _ => None,
        }
    }
}

/// Appends the line of a puzzle that is 81 digits or dots, or nine lists of nine numbers.
fn add_plain_line(puzzle: &Bound<PyAny>, text: &mut Vec<u8>) -> Option<()> {
    let start = text.len();
    if let Ok(line) = puzzle.cast::<PyString>() {
        text.extend(line.to_str().ok()?.as_bytes());
    } else {
        for row in puzzle.cast_exact::<PyList>().ok()? {
            let row = row
                .cast_exact::<PyList>()
                .ok()
                .filter(|it| it.len() == SIDE)?;
            for cell in row {
                text.push(cell.extract::<u8>().ok()?.checked_add(b'0')?);
            }
        }
    }
    let line = &text[start..];
    let is_plain = (line.iter()).fold(true, |all, &it| all & (it.is_ascii_digit() | (it == b'.')));
    (is_plain && line.len() == CELLS).then(|| text.push(b'\n'))
}

#[pyclass(frozen, module = "unchoose._native")]
pub struct Answers(Vec<Kept>);

impl Answers {
    fn of_stream(
        py: Python,
        text: Vec<u8>,
        format: InputFormat,
        options: Options,
    ) -> PyResult<Self> {
        options.run(py, move |threads, control| {
            let bytes = text.len();
            let mut inputs = Inputs::new(format);
            inputs.push("the text", Cursor::new(text), Some(bytes as u64));
            let keep =
                |it: Answered<Grid, Answer>, batch: &mut (Vec<Kept>, Option<ReadError>)| match (
                    &it.entry.puzzle,
                    it.answer,
                ) {
                    (Ok(puzzle), Some(answer)) => batch.0.push(Kept::of(puzzle, answer)),
                    (puzzle, _) => batch.1 = batch.1.take().or(puzzle.clone().err()),
                };
            let mut all = Vec::with_capacity(bytes / CELLS);
            let solver = Solver::new().threads(threads).control(control);
            solver.solve_stream(inputs, keep, |(mut kept, fault)| {
                all.append(&mut kept);
                fault.map_or(Ok(()), |fault| Err(StreamError::Entry(fault)))
            })?;
            Ok::<_, StreamError>(Self(all))
        })
    }
}

#[pymethods]
impl Answers {
    #[staticmethod]
    fn of_text(py: Python, text: &[u8], options: Options) -> PyResult<Self> {
        Self::of_stream(py, text.into(), InputFormat::Auto, options)
    }

    /// `None` unless all the puzzles are plain.
    #[staticmethod]
    fn of_plain(puzzles: &Bound<PyList>, options: Options) -> PyResult<Option<Self>> {
        let mut text = Vec::with_capacity(puzzles.len() * (CELLS + 1));
        let added = (puzzles.iter()).try_for_each(|puzzle| add_plain_line(&puzzle, &mut text));
        if added.is_none() || text.is_empty() {
            return Ok(None);
        }
        Self::of_stream(puzzles.py(), text, InputFormat::Lines, options).map(Some)
    }

    #[staticmethod]
    fn of_each(py: Python, puzzles: Vec<PyRef<Sudoku>>, options: Options) -> PyResult<Self> {
        let puzzles = Vec::from_iter(puzzles.iter().map(|it| it.0.clone()));
        options.run(py, move |threads, control| {
            let solver = Solver::new().threads(threads).control(control);
            let answers = solver.solve_all(&puzzles)?;
            let kept = puzzles
                .iter()
                .zip(answers)
                .map(|(it, answer)| Kept::of(it, answer));
            Ok::<_, Stop>(Self(kept.collect()))
        })
    }

    fn __len__(&self) -> usize {
        self.0.len()
    }

    /// A puzzle, its status and its solution.
    fn get(&self, number: usize) -> PyResult<(Sudoku, &'static str, Option<Sudoku>)> {
        let missing = || PyIndexError::new_err("there is no such puzzle");
        let (puzzle, answer) = self.0.get(number).ok_or_else(missing)?.unpacked()?;
        let (status, solution) = match answer {
            Answer::None => ("none", None),
            Answer::Unique(solution) => ("unique", Some(solution)),
            Answer::Multiple(solution) => ("multiple", Some(solution)),
        };
        Ok((Sudoku(puzzle), status, solution.map(Sudoku)))
    }
}
