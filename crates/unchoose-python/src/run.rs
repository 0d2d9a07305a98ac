//! Long calls. They work on a thread of their own, while Python's looks out for Ctrl-C and shows the
//! progress.

use std::sync::Mutex;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::Duration;

use pyo3::exceptions::PyRuntimeError;
use pyo3::prelude::*;
use unchoose::Control;

use crate::convert::Failure;

/// Between looks.
pub const PAUSE: Duration = Duration::from_millis(100);

/// What every long call takes.
#[derive(FromPyObject, Default)]
pub struct Options {
    /// 0 means one for each core.
    pub threads: usize,
    timeout: Option<f64>,
    progress: Option<Py<PyAny>>,
}

/// Python's side of some work, which is cancelled when this is dropped.
pub struct Supervisor {
    pub control: Control,
    progress: Option<Py<PyAny>>,
}

impl Options {
    pub fn supervisor(self) -> Supervisor {
        let limit = self
            .timeout
            .and_then(|it| Duration::try_from_secs_f64(it).ok());
        Supervisor {
            control: Control::new().timeout(limit.unwrap_or(Duration::MAX)),
            progress: self.progress,
        }
    }

    /// The outcome of `work`, which is given the threads and the control to use.
    pub fn run<T: Send + 'static, E: Failure>(
        self,
        py: Python,
        work: impl FnOnce(usize, &Control) -> Result<T, E> + Send + 'static,
    ) -> PyResult<T> {
        let threads = self.threads;
        let supervisor = self.supervisor();
        let control = supervisor.control.clone();
        let (sender, outcome) = mpsc::channel();
        std::thread::Builder::new().spawn(move || _ = sender.send(work(threads, &control)))?;
        let outcome = supervisor.wait(py, &Mutex::new(outcome))?;
        let answer = outcome.map_err(Failure::raised)?;
        // The best so far is an answer too, but not the whole work.
        if supervisor.control.check().is_ok() {
            supervisor.show(py, 1.0)?;
        }
        Ok(answer)
    }
}

impl Supervisor {
    /// The next message, awaited without the interpreter's lock.
    pub fn wait<T: Send>(&self, py: Python, messages: &Mutex<Receiver<T>>) -> PyResult<T> {
        let receive = || match messages.lock() {
            Ok(messages) => messages.recv_timeout(PAUSE),
            Err(_) => Err(RecvTimeoutError::Disconnected),
        };
        loop {
            match py.detach(receive) {
                Ok(message) => return Ok(message),
                Err(RecvTimeoutError::Timeout) => self.look(py)?,
                Err(RecvTimeoutError::Disconnected) => {
                    return Err(PyRuntimeError::new_err("the solver has crashed"));
                }
            }
        }
    }

    pub fn look(&self, py: Python) -> PyResult<()> {
        py.check_signals()?;
        self.show(py, self.control.progress())
    }

    pub fn show(&self, py: Python, share: f64) -> PyResult<()> {
        (self.progress.iter()).try_for_each(|progress| progress.call1(py, (share,)).map(drop))
    }
}

impl Drop for Supervisor {
    fn drop(&mut self) {
        self.control.cancel();
    }
}
