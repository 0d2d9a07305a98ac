//! A solver's solutions as an iterator. It works ahead on a thread of its own, until that is dropped.

use std::sync::Mutex;
use std::sync::mpsc::{self, Receiver};
use std::time::Instant;

use pyo3::prelude::*;
use unchoose::Control;

use crate::convert::Failure;
use crate::run::{Options, PAUSE, Supervisor};

/// The most solutions that wait to be taken.
const AHEAD: usize = 1024;

enum Message {
    Solution(Vec<usize>),
    End(PyResult<()>),
}

#[pyclass(module = "unchoose._native")]
pub struct Stream {
    /// `None` once it has ended.
    work: Option<(Supervisor, Mutex<Receiver<Message>>)>,
    looked_at: Instant,
}

impl Stream {
    /// `list` is given the threads and the control to use, and what takes each solution.
    pub fn new<E: Failure>(
        options: Options,
        list: impl FnOnce(usize, &Control, &dyn Fn(Vec<usize>)) -> Result<(), E> + Send + 'static,
    ) -> PyResult<Self> {
        let threads = options.threads;
        let supervisor = options.supervisor();
        let control = supervisor.control.clone();
        let (sender, messages) = mpsc::sync_channel(AHEAD);
        std::thread::Builder::new().spawn(move || {
            let give = |solution| _ = sender.send(Message::Solution(solution));
            let outcome = list(threads, &control, &give);
            _ = sender.send(Message::End(outcome.map_err(Failure::raised)));
        })?;
        Ok(Self {
            work: Some((supervisor, Mutex::new(messages))),
            looked_at: Instant::now(),
        })
    }

    fn receive(&mut self, py: Python) -> PyResult<Option<Vec<usize>>> {
        let Some((supervisor, messages)) = &mut self.work else {
            return Ok(None);
        };
        if self.looked_at.elapsed() >= PAUSE {
            self.looked_at = Instant::now();
            supervisor.look(py)?;
            supervisor.control.check().map_err(Failure::raised)?;
        }
        let waiting = messages.get_mut().ok().and_then(|it| it.try_recv().ok());
        match waiting.map_or_else(|| supervisor.wait(py, messages), Ok)? {
            Message::Solution(solution) => Ok(Some(solution)),
            Message::End(outcome) => outcome
                .and_then(|()| supervisor.show(py, 1.0))
                .and(Ok(None)),
        }
    }
}

#[pymethods]
impl Stream {
    fn __iter__(this: PyRef<Self>) -> PyRef<Self> {
        this
    }

    /// An exception ends the work at once, since its traceback may keep the iterator alive.
    fn __next__(&mut self, py: Python) -> PyResult<Option<Vec<usize>>> {
        let next = self.receive(py);
        if !matches!(next, Ok(Some(_))) {
            self.work = None;
        }
        next
    }
}
