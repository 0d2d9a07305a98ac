//! N-Queens.

use pyo3::prelude::*;
use unchoose::Control;
use unchoose::queens::{self, Question, Solver};

use crate::convert::{bad_value, pairs};
use crate::run::Options;
use crate::stream::Stream;

type Squares = Vec<(usize, usize)>;

#[pyclass(frozen, module = "unchoose._native")]
pub struct Board(queens::Board);

#[pymethods]
impl Board {
    #[new]
    fn new(size: usize, placed: Squares, blocked: Squares) -> PyResult<Self> {
        let mut board = queens::Board::new(size).map_err(bad_value)?;
        for square in placed {
            board.place(square).map_err(bad_value)?;
        }
        for square in blocked {
            board.block(square).map_err(bad_value)?;
        }
        Ok(Self(board))
    }

    /// The size, the placed queens and the blocked squares of a text's board.
    #[staticmethod]
    fn read(text: &str) -> PyResult<(usize, Squares, Squares)> {
        let question = Question::from(queens::read(text).map_err(bad_value)?);
        let board = question.to_board().map_err(bad_value)?;
        Ok((board.size(), pairs(board.placed()), pairs(board.blocked())))
    }

    fn svg(&self) -> String {
        self.0.svg()
    }

    fn svg_of(&self, solutions: Vec<Vec<usize>>) -> String {
        self.0.svg_of(&solutions)
    }
}

#[derive(FromPyObject)]
enum Asked<'py> {
    Size(usize),
    Board(PyRef<'py, Board>),
}

#[pyclass(frozen, module = "unchoose._native")]
pub struct Queens {
    question: Question,
    is_unique: bool,
}

impl Queens {
    fn solver(&self) -> impl FnOnce(usize, &Control) -> Solver + use<> {
        let solver = Solver::new(self.question.clone());
        let solver = if self.is_unique {
            solver.unique()
        } else {
            solver
        };
        |threads, control| solver.threads(threads).control(control)
    }
}

#[pymethods]
impl Queens {
    #[new]
    fn new(board: Asked, is_unique: bool) -> Self {
        let question = match board {
            Asked::Size(size) => size.into(),
            Asked::Board(board) => (&board.0).into(),
        };
        Self {
            question,
            is_unique,
        }
    }

    fn count(&self, py: Python, options: Options) -> PyResult<u128> {
        let solver = self.solver();
        options.run(py, |threads, control| solver(threads, control).count())
    }

    fn any(&self, py: Python, options: Options) -> PyResult<Option<Vec<usize>>> {
        let solver = self.solver();
        options.run(py, |threads, control| solver(threads, control).any())
    }

    fn solutions(&self, options: Options) -> PyResult<Stream> {
        let solver = self.solver();
        Stream::new(options, |threads, control, give| {
            solver(threads, control).for_each(|columns| give(columns.to_vec()))
        })
    }
}
