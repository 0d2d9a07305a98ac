//! The ways that a question about queens goes without an answer.

use std::io;

use super::count::CountError;
use super::{BoardError, SizeError};
use crate::Stop;

/// Why a [`Solver`](super::Solver) has no answer.
///
/// ```
/// use unchoose::Stop;
/// use unchoose::queens::{Error, Solver};
///
/// assert!(matches!(Solver::new(33).count(), Err(Error::Size(_))));
/// let limited = Solver::new(8).max_solutions(5);
/// assert!(matches!(limited.count(), Err(Error::Stopped(Stop::Solutions))));
/// ```
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the messages explain the fields")]
pub enum Error {
    /// A limit was reached.
    #[error(transparent)]
    Stopped(#[from] Stop),
    /// The board is too large for what was asked.
    #[error(transparent)]
    Size(#[from] SizeError),
    /// A queen is off the board.
    #[error(transparent)]
    Board(#[from] BoardError),
    /// The counter failed.
    #[error(transparent)]
    Count(CountError),
    /// Writing failed.
    #[error(transparent)]
    Io(#[from] io::Error),
    /// There are this many boards.
    #[error("the file holds {0} boards, but this needs just one")]
    NotOneBoard(usize),
    /// Only an empty board has classes of solutions.
    #[error(
        "symmetry classes need an empty board: rotations and mirrors would move the placed and blocked squares"
    )]
    NotEmpty,
    /// The question is none for the colour split.
    #[error("a counter takes no method, no limit on solutions and no full board")]
    NoCounter,
    /// The colour split would take far longer than ordinary search.
    #[error(
        "ordinary search counts this board far sooner than the method that has checkpoints, shards and kernels; count it without them"
    )]
    BetterSearched,
    /// Full boards are only checked.
    #[error("the board is full, so there is no search to estimate")]
    NoSearch,
    /// Only [`Format::Columns`](super::Format::Columns) takes a board of this size.
    #[error("a board of size {size} is too large to draw (the limit is {most})")]
    TooLargeToDraw { size: usize, most: usize },
    /// There are too many solutions for one picture.
    #[error("a sheet holds at most {most} boards")]
    TooManyToDraw { most: usize },
}

impl From<CountError> for Error {
    fn from(error: CountError) -> Self {
        match error {
            CountError::Stopped(stop) => Self::Stopped(stop),
            CountError::Size(size) => Self::Size(size),
            error => Self::Count(error),
        }
    }
}
