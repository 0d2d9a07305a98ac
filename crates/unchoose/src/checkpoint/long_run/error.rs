//! The ways that a long run fails.

use std::fmt;
use std::path::{Path, PathBuf};

use crate::Stop;
use crate::checkpoint::{CheckpointError, MergeError};
use crate::engine::pieces::PlanError;
use crate::engine::walk::WIDEST;

/// Why a long run has no result. What it had finished is saved.
///
/// ```
/// use unchoose::checkpoint::LongRunError;
/// use unchoose::{Search, Stop};
///
#[doc = include_str!("../../engine/stairs.txt")]
/// # let folder = tempfile::tempdir()?;
/// let search = Search::new(Stairs { steps_left: 10 }).max_nodes(20);
/// let outcome = search.checkpoint("stairs", &folder).count();
/// assert!(matches!(outcome, Err(LongRunError::Stopped(Stop::Nodes))));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the messages explain the fields")]
pub enum LongRunError {
    /// A limit was reached.
    #[error(transparent)]
    Stopped(#[from] Stop),
    /// The folder, or this run's file in it, can't be used.
    #[error("{}: {cause}", path.display())]
    Checkpoint {
        path: PathBuf,
        cause: CheckpointError,
    },
    /// Another file of the folder can't.
    #[error(transparent)]
    Merge(#[from] MergeError),
    /// The same state gave its choices in two orders, as a `HashSet` does, or a list that
    /// `unchoose` puts back in another order.
    #[error("a checkpoint needs choices in a fixed order, and this problem's order varies")]
    VaryingOrder,
    /// The first choices can't all be listed.
    #[error("a checkpoint needs a problem that starts with at most {WIDEST} choices")]
    TooWide,
    /// A variable of the environment makes no sense.
    #[error("{name} must be {expected}")]
    Variable {
        name: &'static str,
        expected: &'static str,
    },
    /// A fold's value can't be written, or the saved one is of another type.
    #[error("a piece's result can't be saved or read back: {0}")]
    Value(String),
}

/// This is what `main` prints of an error, so it is the message.
impl fmt::Debug for LongRunError {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, out)
    }
}

impl From<PlanError> for LongRunError {
    fn from(error: PlanError) -> Self {
        match error {
            PlanError::Stopped(stop) => stop.into(),
            PlanError::VaryingOrder => Self::VaryingOrder,
            PlanError::TooWide => Self::TooWide,
        }
    }
}

pub(super) fn failed<E: Into<CheckpointError>>(path: &Path) -> impl FnOnce(E) -> LongRunError {
    |cause| LongRunError::Checkpoint {
        path: path.into(),
        cause: cause.into(),
    }
}
