//! The ways that a command ends without an answer, and their exit codes.

use std::fmt::Display;
use std::io::{self, ErrorKind, Write};

use anstyle::AnsiColor;
use unchoose::checkpoint::LongRunError;
use unchoose::combinatorics::PrintError;
use unchoose::cover::WriteError;
use unchoose::queens::count::{CountError, MergeError};
use unchoose::{InputError, Stop, queens, words};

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

    /// Standard output has refused the results.
    pub fn unwritten(error: io::Error) -> Self {
        match error.kind() {
            ErrorKind::BrokenPipe => Self::PipeClosed,
            _ => Self::failed(format!("can't write the results: {error}")),
        }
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
        if matches!(self, Self::Stopped(_)) {
            Self::StoppedAt(entry.to_string())
        } else {
            self
        }
    }

    /// Says what happened. A signal speaks for itself.
    pub fn report(&self) {
        let message = match self {
            Self::Usage(message) | Self::Failed(message) => message,
            Self::PipeClosed => return,
            _ if signals::received().is_some() => return,
            Self::Stopped(_) => "stopped by --timeout before the answer was complete",
            Self::StoppedAt(entry) => {
                &format!("{entry}: stopped by --timeout before its answer was complete")
            }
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

impl From<InputError> for Failure {
    fn from(error: InputError) -> Self {
        match error {
            InputError::Unreadable { .. } => Self::failed(error),
            InputError::Empty { .. } => Self::usage(error),
            InputError::Stopped(stop) => stop.into(),
            InputError::StoppedAt { input, line, .. } => {
                Self::StoppedAt(format!("{input}: line {line}"))
            }
        }
    }
}

impl From<PrintError> for Failure {
    fn from(error: PrintError) -> Self {
        match error {
            PrintError::Stopped(stop) => stop.into(),
            PrintError::TooLong | PrintError::TooFew(_) => Self::usage(error),
            PrintError::Io(error) => Self::unwritten(error),
        }
    }
}

impl From<WriteError> for Failure {
    fn from(error: WriteError) -> Self {
        match error {
            WriteError::Stopped(stop) => stop.into(),
            WriteError::Io(error) => Self::unwritten(error),
        }
    }
}

impl From<LongRunError> for Failure {
    fn from(error: LongRunError) -> Self {
        match error {
            LongRunError::Stopped(stop) => stop.into(),
            LongRunError::TooWide => Self::usage(error),
            _ => Self::failed(error),
        }
    }
}

impl From<words::Error> for Failure {
    fn from(error: words::Error) -> Self {
        if let words::Error::Stopped(stop) = error {
            stop.into()
        } else {
            Self::usage(error)
        }
    }
}

impl From<queens::Error> for Failure {
    fn from(error: queens::Error) -> Self {
        use queens::Error;
        match error {
            Error::Stopped(stop) => stop.into(),
            Error::Count(error) => error.into(),
            Error::Io(error) => Self::unwritten(error),
            Error::NotEmpty => Self::usage(
                "--unique needs an empty board: turns and mirrors would move the placed and blocked squares",
            ),
            Error::TooLargeToDraw { .. } => Self::usage(format!("{error}; use --format columns")),
            Error::TooManyToDraw { .. } => {
                Self::usage(format!("{error}; choose fewer with --limit"))
            }
            _ => Self::usage(error),
        }
    }
}

impl From<queens::SizeError> for Failure {
    fn from(error: queens::SizeError) -> Self {
        Self::usage(error)
    }
}

impl From<CountError> for Failure {
    fn from(error: CountError) -> Self {
        match error {
            CountError::Stopped(stop) => stop.into(),
            CountError::Size(_) | CountError::Kernel(_) | CountError::NotEmpty(_) => {
                Self::usage(error)
            }
            _ => Self::failed(error),
        }
    }
}

impl From<MergeError> for Failure {
    fn from(error: MergeError) -> Self {
        Self::failed(error)
    }
}

/// The result of a search that got to its end. Reaching `--limit` is no failure.
pub fn within_limit<T>(outcome: Result<T, impl Into<Failure>>) -> Result<Option<T>, Failure> {
    match outcome.map_err(Into::into) {
        Err(Failure::Stopped(Stop::Solutions)) => Ok(None),
        outcome => outcome.map(Some),
    }
}
