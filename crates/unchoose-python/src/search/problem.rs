//! A Python object as a `Problem`.
//!
//! The engine's questions can't fail. So the first exception is kept and cancels the search, and from
//! then on each question gets an empty answer, without a call.

use std::fmt::{self, Debug};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Instant;

use pyo3::intern;
use pyo3::prelude::*;
use unchoose::{Goal, Optimise, Problem};

use crate::convert::bad_value;
use crate::run::{PAUSE, Supervisor};

/// What the copies of a problem share.
pub struct Session {
    pub supervisor: Supervisor,
    /// `unchoose._search.Rules`: how to call, copy and describe this kind of object.
    rules: Py<PyAny>,
    state: Mutex<State>,
}

struct State {
    exception: Option<PyErr>,
    has_failed: bool,
    looked_at: Instant,
}

impl Session {
    pub fn new(rules: Py<PyAny>, supervisor: Supervisor) -> Arc<Self> {
        Arc::new(Self {
            supervisor,
            rules,
            state: Mutex::new(State {
                exception: None,
                has_failed: false,
                looked_at: Instant::now(),
            }),
        })
    }

    fn state(&self) -> std::sync::MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// The outcome of a call with the rules, or `None` if it or an earlier one has failed.
    pub fn attempt<T>(&self, call: impl FnOnce(&Bound<PyAny>) -> PyResult<T>) -> Option<T> {
        if self.state().has_failed {
            return None;
        }
        let keep = |exception| {
            let mut state = self.state();
            state.exception = Some(exception);
            state.has_failed = true;
            self.supervisor.control.cancel();
        };
        Python::attach(|py| call(self.rules.bind(py)))
            .map_err(keep)
            .ok()
    }

    fn look_if_due(&self, py: Python) -> PyResult<()> {
        if self.state().looked_at.elapsed() < PAUSE {
            return Ok(());
        }
        self.state().looked_at = Instant::now();
        self.supervisor.look(py)
    }

    /// Raises the exception that has cancelled the search, if one has.
    pub fn check(&self) -> PyResult<()> {
        self.state().exception.take().map_or(Ok(()), Err)
    }
}

pub struct Choice(pub Py<PyAny>);

impl Debug for Choice {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        Python::attach(|py| self.0.bind(py).fmt(out))
    }
}

pub struct Foreign<const MAXIMISES: bool = false> {
    pub object: Py<PyAny>,
    pub session: Arc<Session>,
}

impl<const MAXIMISES: bool> Foreign<MAXIMISES> {
    /// Asks one of the rules about the object.
    pub fn ask<T>(&self, rule: &str, read: impl FnOnce(&Bound<PyAny>) -> PyResult<T>) -> Option<T> {
        (self.session).attempt(|rules| read(&rules.call_method1(rule, (&self.object,))?))
    }

    pub fn text(&self, rule: &str) -> String {
        let lossy = |text: &Bound<PyAny>| Ok(text.str()?.to_string_lossy().into());
        self.ask(rule, lossy).unwrap_or_default()
    }
}

impl<const MAXIMISES: bool> Problem for Foreign<MAXIMISES> {
    type Choice = Choice;
    type Choices = Vec<Choice>;
    type Undo = Option<Py<PyAny>>;

    fn is_solution(&self) -> bool {
        let answer = self.session.attempt(|rules| {
            let py = rules.py();
            self.session.look_if_due(py)?;
            (self.object.call_method0(py, intern!(py, "is_solution"))?).is_truthy(py)
        });
        answer.unwrap_or(false)
    }

    fn choices(&self) -> Vec<Choice> {
        let choices = self.session.attempt(|rules| {
            let choices = rules.call_method1(intern!(rules.py(), "choices"), (&self.object,))?;
            choices
                .try_iter()?
                .map(|it| Ok(Choice(it?.unbind())))
                .collect()
        });
        choices.unwrap_or_default()
    }

    fn choose(&mut self, Choice(choice): Choice) -> Self::Undo {
        self.session.attempt(|rules| {
            let undo = rules.call_method1(intern!(rules.py(), "choose"), (&self.object, choice))?;
            Ok(undo.unbind())
        })
    }

    fn unchoose(&mut self, undo: Self::Undo) {
        self.session.attempt(|rules| {
            rules.call_method1(intern!(rules.py(), "unchoose"), (&self.object, undo))?;
            Ok(())
        });
    }
}

impl<const MAXIMISES: bool> Optimise for Foreign<MAXIMISES> {
    type Cost = f64;
    const GOAL: Goal = if MAXIMISES {
        Goal::Maximise
    } else {
        Goal::Minimise
    };

    fn cost(&self) -> f64 {
        let number = |cost: &Bound<PyAny>| match cost.extract::<f64>()? {
            cost if cost.is_nan() => Err(bad_value("cost() has returned NaN")),
            cost => Ok(cost),
        };
        self.ask("cost", number).unwrap_or_default()
    }

    /// A NaN is never cut.
    fn bound(&self) -> f64 {
        let bound = self.ask("bound", |bound| bound.extract::<Option<f64>>());
        bound.flatten().unwrap_or(f64::NAN)
    }
}

impl<const MAXIMISES: bool> Clone for Foreign<MAXIMISES> {
    fn clone(&self) -> Self {
        let copy = self.ask("copy", |copy| Ok(copy.clone().unbind()));
        Self {
            object: copy.unwrap_or_else(|| Python::attach(|py| py.None())),
            session: self.session.clone(),
        }
    }
}

impl PartialEq for Foreign {
    fn eq(&self, other: &Self) -> bool {
        self.text("describe") == other.text("describe")
    }
}

impl Debug for Foreign {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(&self.text("describe"))
    }
}
