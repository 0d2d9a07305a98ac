//! The ways that a command ends without an answer, and their exit codes.

use std::fmt::Display;
use std::io::Write;

use anstyle::AnsiColor;
use unchoose::Stop;

use crate::signals;

#[derive(Debug)]
pub enum Failure {
    /// Bad arguments or input.
    Usage(String),
    /// Something else went wrong.
    Failed(String),
    Stopped(Stop),
    /// It was stopped at this entry, after the answers to all before it.
    StoppedAt(String),
    /// It was to stop, but the work didn't end by itself.
    CutOff,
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
            Self::Stopped(_) | Self::StoppedAt(_) | Self::CutOff => 3,
        }
    }

    /// Names the entry that a stop has left without its answer.
    pub fn at(self, entry: impl Display) -> Self {
        if matches!(self, Self::Stopped(_)) { Self::StoppedAt(entry.to_string()) } else { self }
    }

    /// Says what happened. A signal speaks for itself.
    pub fn report(&self) {
        let message = match self {
            Self::Usage(message) | Self::Failed(message) => message,
            Self::PipeClosed => return,
            _ if signals::received().is_some() => return,
            Self::Stopped(_) => "stopped by --timeout before the answer was complete",
            Self::StoppedAt(entry) => &format!("{entry}: stopped by --timeout before its answer was complete"),
            Self::CutOff => "cut off by --timeout before the answer was complete",
        };
        let red = AnsiColor::Red.on_default().bold();
        let _ = writeln!(anstream::stderr(), "{red}error:{red:#} {message}");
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
