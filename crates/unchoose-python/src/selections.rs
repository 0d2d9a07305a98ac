//! Permutations, combinations and subsets of Python's objects. The library selects their places.

use std::sync::Arc;

use pyo3::prelude::*;
use pyo3::types::PyInt;
use pyo3::{PyTraverseError, PyVisit};
use unchoose::Stop;
use unchoose::combinatorics::{self, Iter, Kind, SubsetCursor, Subsets};

use crate::convert::{bad_value, from_int, to_int};
use crate::run::Options;
use crate::tuples::tuple_of;

const MOST_DIGITS: f64 = 1e7;
/// Arithmetic on counts up to this takes less than a thread's start.
const QUICK_DIGITS: f64 = 200.0;
/// Results are handed over some at a time, since a call from Python costs as much as making one. This
/// is about their items together.
const BATCH_ITEMS: usize = 1024;

enum Question {
    Selections(combinatorics::Selections<usize>),
    Subsets(Subsets<usize>),
}

/// The two kinds have methods of the same names.
macro_rules! either {
    ($question:expr, $it:ident => $answer:expr) => {
        match $question {
            Question::Selections($it) => $answer,
            Question::Subsets($it) => $answer,
        }
    };
}

#[pyclass(frozen, module = "unchoose._native")]
pub struct Selections {
    question: Arc<Question>,
    digits: f64,
}

impl Selections {
    fn of(question: Question) -> Self {
        Self {
            digits: either!(&question, it => it.shape().count_digits()),
            question: question.into(),
        }
    }

    fn work_out<T: Send + 'static>(
        &self,
        py: Python,
        work: impl FnOnce(&Question) -> T + Send + 'static,
    ) -> PyResult<T> {
        if self.digits <= QUICK_DIGITS {
            return Ok(work(&self.question));
        } else if self.digits > MOST_DIGITS {
            return Err(bad_value(
                "the count is past the limit of about ten million digits",
            ));
        }
        let question = self.question.clone();
        Options::default().run(py, move |_, _| Ok::<_, Stop>(work(&question)))
    }
}

/// Items with the same place in `places` are copies of one.
#[pymethods]
impl Selections {
    #[staticmethod]
    fn of_length(places: Vec<usize>, length: usize, is_ordered: bool, repeats: bool) -> Self {
        let kind = if is_ordered {
            Kind::Permutations
        } else {
            Kind::Combinations
        };
        let selections = combinatorics::Selections::new(kind, places, length).distinct();
        let selections = if repeats {
            selections.repeating()
        } else {
            selections
        };
        Self::of(Question::Selections(selections))
    }

    #[staticmethod]
    fn subsets(places: Vec<usize>, fewest: usize, most: usize) -> Self {
        let subsets = combinatorics::subsets(places).distinct();
        Self::of(Question::Subsets(subsets.sizes(fewest..=most)))
    }

    fn is_empty(&self) -> bool {
        either!(&*self.question, it => it.shape().is_empty())
    }

    fn count<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        let count = self.work_out(py, |question| either!(question, it => it.count()))?;
        to_int(py, &count)
    }

    fn get(&self, py: Python, rank: &Bound<PyInt>) -> PyResult<Option<Vec<usize>>> {
        let rank = from_int(rank)?;
        self.work_out(py, move |question| either!(question, it => it.get(&rank)))
    }

    /// Of the first result that equals this one. `firsts` has for each place that of the first equal
    /// item.
    fn rank<'py>(
        &self,
        py: Python<'py>,
        firsts: Vec<usize>,
        result: Vec<usize>,
    ) -> PyResult<Option<Bound<'py, PyAny>>> {
        let rank = self.work_out(py, move |question| {
            let first = |&place: &usize| firsts.get(place).copied().unwrap_or(place);
            either!(question, it => it.map(first).rank(&result))
        })?;
        rank.map(|rank| to_int(py, &rank)).transpose()
    }

    fn sample(
        &self,
        py: Python,
        draws: usize,
        seed: u64,
        repeats: bool,
    ) -> PyResult<Vec<Vec<usize>>> {
        let question = self.question.clone();
        Options::default().run(py, move |_, control| {
            let checked = |draw| control.check().map(|()| draw);
            either!(&*question, it => if repeats {
                it.samples(seed).take(draws).map(checked).collect()
            } else {
                it.samples_without_replacement(seed).take(draws).map(checked).collect()
            })
        })
    }

    fn batches(&self, items: Vec<Py<PyAny>>) -> Batches {
        let cursor = match &*self.question {
            Question::Selections(it) => Cursor::Selections(it.clone().into_iter()),
            Question::Subsets(it) => Cursor::Subsets(it.cursor()),
        };
        Batches { cursor, items }
    }
}

enum Cursor {
    Selections(Iter<usize, Vec<usize>>),
    Subsets(SubsetCursor<usize>),
}

impl Cursor {
    fn advance(&mut self) -> Option<&[usize]> {
        match self {
            Self::Selections(cursor) => cursor.advance(),
            Self::Subsets(cursor) => cursor.advance(),
        }
    }
}

#[pyclass(module = "unchoose._native")]
pub struct Batches {
    cursor: Cursor,
    items: Vec<Py<PyAny>>,
}

#[pymethods]
impl Batches {
    fn __iter__(this: PyRef<Self>) -> PyRef<Self> {
        this
    }

    fn __next__<'py>(&mut self, py: Python<'py>) -> PyResult<Option<Vec<Bound<'py, PyAny>>>> {
        // A loop in C, such as that of `list`, wouldn't notice Ctrl-C.
        py.check_signals()?;
        let mut batch = Vec::new();
        let mut items = 0;
        while items < BATCH_ITEMS
            && let Some(places) = self.cursor.advance()
        {
            items += places.len() + 1;
            batch.push(tuple_of(py, &self.items, places)?);
        }
        Ok(Some(batch).filter(|batch| !batch.is_empty()))
    }

    fn __traverse__(&self, visit: PyVisit) -> Result<(), PyTraverseError> {
        self.items.iter().try_for_each(|item| visit.call(item))
    }
}
