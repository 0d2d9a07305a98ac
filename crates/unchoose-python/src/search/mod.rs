//! The engine on a problem that is written in Python. It keeps to the calling thread.

mod problem;

use std::sync::Arc;

use pyo3::exceptions::{PyRuntimeError, PyStopIteration};
use pyo3::prelude::*;
use unchoose::animation::Recording;
use unchoose::{Stop, Verdict};

use crate::convert::Failure;
use crate::page::Page;
use crate::run::Options;
use problem::{Choice, Foreign, Session};

/// One run. It changes its object.
#[pyclass(frozen, module = "unchoose._native")]
pub struct Search {
    object: Py<PyAny>,
    session: Arc<Session>,
}

impl Search {
    fn problem<const MAXIMISES: bool>(&self, py: Python) -> Foreign<MAXIMISES> {
        Foreign {
            object: self.object.clone_ref(py),
            session: self.session.clone(),
        }
    }

    fn search(&self, py: Python) -> unchoose::Search<Foreign> {
        unchoose::Search::new(self.problem(py)).control(&self.session.supervisor.control)
    }

    fn recording<'a, const MAXIMISES: bool>(
        title: &'a str,
        most_steps: usize,
    ) -> Recording<'a, Foreign<MAXIMISES>> {
        let label = |problem: &Foreign<MAXIMISES>, Choice(choice): &Choice| {
            let label = problem.session.attempt(|rules| {
                let label = rules.call_method1("label", (choice,))?;
                Ok(label.str()?.to_string_lossy().into())
            });
            label.unwrap_or_default()
        };
        let state = |problem: &Foreign<MAXIMISES>| problem.text("state");
        Recording::new(title, label)
            .state(state)
            .max_steps(most_steps)
    }
}

fn answer<T>(session: &Session, outcome: Result<T, Stop>) -> PyResult<T> {
    session.check()?;
    outcome.map_err(Failure::raised)
}

#[pymethods]
impl Search {
    #[new]
    fn new(object: Py<PyAny>, rules: Py<PyAny>, options: Options) -> Self {
        let session = Session::new(rules, options.supervisor());
        Self { object, session }
    }

    fn count(&self, py: Python) -> PyResult<u64> {
        let count = answer(&self.session, self.search(py).count())?;
        self.session.supervisor.show(py, 1.0)?;
        Ok(count)
    }

    fn solutions(&self, py: Python) -> SearchIterator {
        SearchIterator {
            search: self.search(py),
            session: self.session.clone(),
        }
    }

    /// A copy of the object at the best solution so far, and whether that is proved.
    fn best(&self, py: Python) -> PyResult<(Option<Py<PyAny>>, bool)> {
        let verdict = self.search(py).best();
        self.session.check()?;
        let is_proved = matches!(verdict, Verdict::Proved(_));
        if is_proved {
            self.session.supervisor.show(py, 1.0)?;
        }
        Ok((verdict.so_far().map(|it| it.solution.object), is_proved))
    }

    /// The first mistake, and whether it is only a varying order.
    fn check_undo(&self, py: Python, nodes: u64) -> PyResult<Option<(String, bool)>> {
        let mistake = unchoose::check_undo(self.problem(py), nodes).err();
        self.session.check()?;
        Ok(mistake.map(|it| (it.to_string(), it.is_varying_order)))
    }

    #[pyo3(signature = (title, most_steps, maximises))]
    fn animate(
        &self,
        py: Python,
        title: &str,
        most_steps: usize,
        maximises: Option<bool>,
    ) -> PyResult<Page> {
        let page = match maximises {
            None => Self::recording::<false>(title, most_steps).search(self.problem(py)),
            Some(false) => Self::recording::<false>(title, most_steps).best(self.problem(py)),
            Some(true) => Self::recording::<true>(title, most_steps).best(self.problem(py)),
        };
        self.session.check().and(Ok(Page(page)))
    }
}

/// Gives the object itself, each time that it is a solution.
#[pyclass(module = "unchoose._native")]
pub struct SearchIterator {
    search: unchoose::Search<Foreign>,
    session: Arc<Session>,
}

#[pymethods]
impl SearchIterator {
    fn __iter__(this: PyRef<Self>) -> PyRef<Self> {
        this
    }

    fn __next__(&mut self, py: Python) -> PyResult<Option<Py<PyAny>>> {
        let solution = answer(&self.session, self.search.next_solution()).map_err(|error| {
            // It would end the caller's loop as if there were no more solutions.
            if !error.is_instance_of::<PyStopIteration>(py) {
                return error;
            }
            let wrapped = PyRuntimeError::new_err("a method of the problem raised StopIteration");
            wrapped.set_cause(py, Some(error));
            wrapped
        })?;
        if solution.is_none() {
            self.session.supervisor.show(py, 1.0)?;
        }
        Ok(solution.map(|it| it.object.clone_ref(py)))
    }
}
