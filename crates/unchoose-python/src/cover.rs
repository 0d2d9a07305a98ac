//! Exact cover. Python has numbered the items and the colours.

use std::fmt::{self, Debug};
use std::hash::{Hash, Hasher};

use pyo3::prelude::*;
use pyo3::types::PyList;
use unchoose::cover::{self, Builder, Solver};
use unchoose::{Stop, Verdict};

use crate::convert::{bad_value, to_int};
use crate::run::Options;
use crate::stream::Stream;

/// Messages name it by Python's `repr`.
struct Item<'a, 'py> {
    number: usize,
    all: &'a Bound<'py, PyList>,
}

impl PartialEq for Item<'_, '_> {
    fn eq(&self, other: &Self) -> bool {
        self.number == other.number
    }
}

impl Eq for Item<'_, '_> {}

impl Hash for Item<'_, '_> {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.number.hash(hasher);
    }
}

impl Debug for Item<'_, '_> {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        (self.all.get_item(self.number)).map_or(Ok(()), |item| item.fmt(out))
    }
}

/// An option's plain items, its coloured ones, and its cost.
type Choice = (Vec<usize>, Vec<(usize, usize)>, u64);
/// A cost, and the options of the solution that has it.
type Cheapest = (u128, Vec<usize>);

#[pyclass(frozen, module = "unchoose._native")]
pub struct Cover(Solver);

#[pymethods]
impl Cover {
    /// Each primary item comes with the fewest and the most times that it is covered.
    #[new]
    fn new(
        all: &Bound<PyList>,
        primary: Vec<(usize, usize, usize)>,
        secondary: Vec<usize>,
        options: &Bound<PyList>,
    ) -> PyResult<Self> {
        let item = |number| Item { number, all };
        let mut builder = Builder::with_colours();
        for (number, fewest, most) in primary {
            (builder.primary_between(item(number), fewest..=most)).map_err(bad_value)?;
        }
        (builder.secondary(secondary.into_iter().map(item))).map_err(bad_value)?;
        for option in options {
            all.py().check_signals()?;
            let (name, (plain, coloured, cost)): (Bound<PyAny>, Choice) = option.extract()?;
            let coloured = coloured.into_iter().map(|(it, colour)| (item(it), colour));
            let added = builder.option_with(plain.into_iter().map(item), coloured, cost);
            added.map_err(|error| bad_value(format!("option {name:?}: {error}")))?;
        }
        Ok(Self(Solver::new(&builder.build())))
    }

    /// A file's problem, and the number of its options.
    #[staticmethod]
    fn read(py: Python, text: &str) -> PyResult<(Self, usize)> {
        let file = py.detach(|| cover::read(text)).map_err(bad_value)?;
        Ok((Self(Solver::new(file.cover())), file.options().len()))
    }

    fn count<'py>(&self, py: Python<'py>, options: Options) -> PyResult<Bound<'py, PyAny>> {
        let solver = self.0.clone();
        let count = options.run(py, |threads, control| {
            solver.threads(threads).control(control).count()
        })?;
        to_int(py, &count)
    }

    fn any(&self, py: Python, options: Options) -> PyResult<Option<Vec<usize>>> {
        let solver = self.0.clone();
        options.run(py, |threads, control| {
            solver.threads(threads).control(control).any()
        })
    }

    /// The cheapest so far, and whether that is proved.
    fn cheapest(&self, py: Python, options: Options) -> PyResult<(Option<Cheapest>, bool)> {
        let solver = self.0.clone();
        let verdict = options.run(py, |threads, control| {
            Ok::<_, Stop>(solver.threads(threads).control(control).cheapest())
        })?;
        let is_proved = matches!(verdict, Verdict::Proved(_));
        Ok((verdict.so_far().map(|it| (it.cost, it.solution)), is_proved))
    }

    fn solutions(&self, options: Options) -> PyResult<Stream> {
        let solver = self.0.clone();
        Stream::new(options, |threads, control, give| {
            let solver = solver.threads(threads).control(control);
            solver.for_each(|solution| give(solution.to_vec()))
        })
    }
}
