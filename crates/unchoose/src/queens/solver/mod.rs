//! The one entry for any question about queens. It picks the search that suits the board.

mod counting;
mod full;
mod rows;
mod strategy;

use std::io::Write;
use std::sync::{Arc, OnceLock};

pub use rows::Method;
use strategy::Strategy;

use super::complete::Survey;
use super::count::MAX_COUNT_SIZE;
use super::print::{Printer, Style};
use super::question::Kind;
use super::{Board, Completer, Error, Format, Question, SizeError, construct};
use crate::Forecast;
use crate::solving::{Quota, Settings, settings};

/// Lists, counts, finds, checks or estimates the solutions of a board.
///
/// | The board | What runs |
/// | --- | --- |
/// | empty | a [`Counter`](super::count::Counter) to count, [`construct`] for any one, and a search from the top row down to list |
/// | with placed queens or blocked squares | a [`Completer`], or to count the [`counter`](Self::counter) if that is faster |
/// | full | [`check`](super::check) |
///
/// ```
/// use unchoose::queens::{Board, Format, Solver};
///
/// assert_eq!(Solver::new(12).threads(2).count()?, 14_200);
/// assert_eq!(Solver::new(8).unique().count()?, 12);
///
/// let mut board = Board::new(6)?;
/// board.place((0, 1))?;
/// let mut text = Vec::new();
/// Solver::new(board).write(Format::Columns, &mut text)?;
/// assert_eq!(text, b"1 3 5 0 2 4\n");
/// # Ok::<(), unchoose::queens::Error>(())
/// ```
#[derive(Debug, Clone)]
pub struct Solver {
    question: Question,
    method: Option<Method>,
    is_unique: bool,
    settings: Settings,
    /// Of a constrained board, once it is needed.
    survey: Arc<OnceLock<Survey>>,
}

impl Solver {
    /// The solver for a size, a [`Board`], or what [`read`](super::read) gives. It runs on all
    /// cores.
    pub fn new(question: impl Into<Question>) -> Self {
        Self {
            question: question.into(),
            method: None,
            is_unique: false,
            settings: Settings::default(),
            survey: Arc::default(),
        }
    }

    settings!(threads, max_solutions, timeout, control, work);

    /// Searches with a teaching method in the place of the fastest.
    #[must_use]
    pub fn method(self, method: Method) -> Self {
        Self {
            method: Some(method),
            ..self
        }
    }

    /// Keeps only the smallest solution of each class of rotations and mirror images. The board
    /// must be empty.
    #[must_use]
    pub fn unique(self) -> Self {
        Self {
            is_unique: true,
            ..self
        }
    }

    /// The number of solutions.
    ///
    /// # Errors
    /// If the board is too large, or a limit was reached.
    pub fn count(&self) -> Result<u128, Error> {
        if let Some(counter) = self.counter()? {
            return Ok(counter.count()?);
        }
        let strategy = self.strategy()?;
        if let (Kind::Empty(size), None) = (&self.question.0, self.settings.max_solutions) {
            SizeError::check(*size, MAX_COUNT_SIZE)?;
        }
        self.settings.call(|_| Ok(strategy.count()?.into()))
    }

    /// What [`count`](Self::count) would find and cost without a limit on solutions. The seed fixes
    /// the sample.
    ///
    /// # Errors
    /// If the board is too large or full, or it was stopped.
    pub fn estimate(&self, seed: u64) -> Result<Forecast, Error> {
        let mut unlimited = self.clone();
        unlimited.settings.max_solutions = None;
        match unlimited.counter()? {
            Some(counter) => Ok(counter.estimate(seed)?),
            None => unlimited.strategy()?.estimate(seed),
        }
    }

    /// The columns of one solution, as soon as possible. It is the same on every run, whatever the
    /// limit on solutions.
    ///
    /// # Errors
    /// If the board is too large, or it was stopped.
    pub fn any(&self) -> Result<Option<Vec<usize>>, Error> {
        self.settings.call(|_| match self.constructible() {
            Some(size) => Ok(self.construct(size)?.map(Iterator::collect)),
            None => self.strategy()?.any(),
        })
    }

    /// Shows `visit` the columns of each solution, in lexicographic order. Full boards keep their
    /// own.
    ///
    /// # Errors
    /// If the board is too large, or a limit was reached.
    pub fn for_each(&self, mut visit: impl FnMut(&[usize])) -> Result<(), Error> {
        let mut visit = |columns: &[usize]| {
            visit(columns);
            Ok(())
        };
        self.settings
            .call(|_| self.strategy()?.for_each(&mut visit))
    }

    /// Prints each solution, in the same order, while the search goes on. `out` needs no buffer.
    ///
    /// # Errors
    /// If the board is too large, writing fails, or a limit was reached. At the limit on solutions
    /// the text is whole.
    pub fn write(&self, format: Format, mut out: impl Write) -> Result<(), Error> {
        let strategy = self.strategy()?;
        self.print(format, &mut out, |printer| strategy.print(printer))
    }

    /// Prints [`any`](Self::any) one solution, unless the limit on solutions is 0. An empty board
    /// of any size takes almost no memory. Above size 10,000 a stop may leave its line unfinished.
    ///
    /// # Errors
    /// As for [`write`](Self::write).
    pub fn write_any(&self, format: Format, mut out: impl Write) -> Result<(), Error> {
        self.print(format, &mut out, |printer| {
            Quota::of(&self.settings)?;
            match self.constructible() {
                Some(size) => self
                    .construct(size)?
                    .map_or(Ok(()), |columns| printer.add(size, columns)),
                None => self
                    .any()?
                    .map_or(Ok(()), |columns| printer.add_columns(&columns)),
            }
        })
    }

    /// The size of the board, if a solution needs no search.
    fn constructible(&self) -> Option<usize> {
        match (&self.question.0, self.method, self.is_unique) {
            (&Kind::Empty(size), None, false) => Some(size),
            _ => None,
        }
    }

    fn construct(&self, size: usize) -> Result<Option<impl Iterator<Item = usize>>, Error> {
        let columns = construct(size)?;
        self.settings
            .record_solutions("construction", columns.is_some().into());
        Ok(columns)
    }

    fn strategy(&self) -> Result<Box<dyn Strategy + '_>, Error> {
        let settings = &self.settings;
        Ok(match (&self.question.0, self.method) {
            (&Kind::Empty(size), method) => {
                rows::choose(&Board::new(size)?, method, self.is_unique, settings)?
            }
            _ if self.is_unique => return Err(Error::NotEmpty),
            (Kind::Constrained(board), None) => Box::new(self.completer(board)),
            (Kind::Constrained(board), method) => rows::choose(board, method, false, settings)?,
            (Kind::Full(boards), _) => Box::new(full::Checked { boards, settings }),
        })
    }

    fn completer<'a>(&self, board: &'a Board) -> Completer<'a> {
        Completer::with(board, self.settings.clone(), self.survey.clone())
    }

    fn print(
        &self,
        format: Format,
        out: &mut dyn Write,
        search: impl FnOnce(&mut Printer) -> Result<(), Error>,
    ) -> Result<(), Error> {
        let marks = match &self.question.0 {
            Kind::Constrained(board) => Some(board),
            Kind::Empty(_) | Kind::Full(_) => None,
        };
        let style = Style::new(format, marks);
        self.settings
            .call(|control| Printer::new(style, self.question.size(), out, control)?.print(search))
    }
}
