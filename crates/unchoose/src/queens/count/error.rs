//! The ways that a count fails.

use super::{CheckpointError, Kernel, LedgerError};
use crate::Stop;
use crate::queens::SizeError;

/// Why a count has no result.
///
/// ```
/// use std::time::Duration;
/// use unchoose::queens::count::{CountError, Counter};
///
/// let outcome = Counter::new(25)?.timeout(Duration::from_millis(10)).count();
/// assert!(matches!(outcome, Err(CountError::Stopped(_))));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum CountError {
    /// Its control stopped it.
    #[error(transparent)]
    Stopped(#[from] Stop),
    /// The board is too large.
    #[error(transparent)]
    Size(#[from] SizeError),
    /// The kernel needs another processor.
    #[error("this processor can't run the {0} kernel")]
    Kernel(Kernel),
    /// The ledger is for another board, which has this size.
    #[error("the ledger belongs to another board, of size {0}")]
    OtherLedger(usize),
    /// What this names is only for a board without placed queens and blocked squares.
    #[error("{0} needs an empty board")]
    NotEmpty(&'static str),
    /// The GPU failed.
    #[cfg(feature = "gpu")]
    #[error(transparent)]
    Gpu(#[from] super::GpuError),
    /// Sums disagree.
    #[error(transparent)]
    Ledger(#[from] LedgerError),
    /// A checkpoint can't be read or written.
    #[error(transparent)]
    Checkpoint(#[from] CheckpointError),
}
