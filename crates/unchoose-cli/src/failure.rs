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

    pub fn code(&self) -> u8 {
        match self {
            Self::PipeClosed => 0,
            Self::Failed(_) => 1,
            Self::Usage(_) => 2,
            Self::Stopped(_) => run::signal().map_or(3, |signal| 128 + signal),
        }
    }

    /// Says what happened, and returns the exit code.
    pub fn report(&self) -> u8 {
        let message = match self {
            Self::Usage(message) | Self::Failed(message) => message,
            Self::Stopped(_) if run::signal().is_none() => "stopped by --timeout before the answer was complete",
            _ => return self.code(),
        };
        let red = AnsiColor::Red.on_default().bold();
        let _ = writeln!(anstream::stderr(), "{red}error:{red:#} {message}");
        self.code()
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
