//! The ways that a command ends without an answer, and their exit codes.

use std::fmt::Display;
use std::io::Write;

use anstyle::AnsiColor;
use unchoose::Stop;

use crate::run;

#[derive(Debug)]
pub enum Failure {
    /// Bad arguments or input.
    Usage(String),
    /// Something else went wrong.
    Failed(String),
    Stopped(Stop),
    /// Whoever read the results has had enough.
    PipeClosed,
}

impl Failure {
    pub fn usage(cause: impl Display) -> Self {
        Self::Usage(cause.to_string())
    }

    pub fn failed(cause: impl Display) -> Self {
        Self::Failed(cause.to_string())
    }

    /// Says what happened, and returns the exit code.
    pub fn report(&self) -> u8 {
        let (message, code) = match (self, run::signal()) {
            (Self::Usage(message), _) => (message.as_str(), 2),
            (Self::Failed(message), _) => (message.as_str(), 1),
            (Self::Stopped(_), Some(signal)) => return 128 + signal,
            (Self::Stopped(_), None) => ("stopped by --timeout before the answer was complete", 3),
            (Self::PipeClosed, _) => return 0,
        };
        let red = AnsiColor::Red.on_default().bold();
        let _ = writeln!(anstream::stderr(), "{red}error:{red:#} {message}");
        code
    }
}

impl From<Stop> for Failure {
    fn from(stop: Stop) -> Self {
        Self::Stopped(stop)
    }
}

/// Whether a search got to its end. Reaching `--limit` is no failure.
pub fn finished(outcome: Result<(), Failure>) -> Result<bool, Failure> {
    match outcome {
        Err(Failure::Stopped(Stop::Solutions)) => Ok(false),
        outcome => outcome.and(Ok(true)),
    }
}
