//! What a long run gives.

use std::fmt;

use crate::checkpoint::Shard;

/// The answer of a long run, or word that a shard is done. A part never passes for the answer.
///
/// ```
/// use unchoose::checkpoint::{Outcome, Shard};
///
/// assert_eq!(Outcome::Complete(92).to_string(), "92");
/// assert_eq!(Outcome::<u128>::ShardDone(Shard::new(3, 8)?).to_string(), "shard 3/8 is done");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Outcome<T> {
    /// Every piece is done.
    Complete(T),
    /// This share of them is.
    ShardDone(Shard),
}

impl<T> Outcome<T> {
    /// The answer, unless this was only a shard.
    pub fn complete(self) -> Option<T> {
        match self {
            Self::Complete(answer) => Some(answer),
            Self::ShardDone(_) => None,
        }
    }

    pub(super) fn map<U>(self, change: impl FnOnce(T) -> U) -> Outcome<U> {
        match self {
            Self::Complete(answer) => Outcome::Complete(change(answer)),
            Self::ShardDone(shard) => Outcome::ShardDone(shard),
        }
    }
}

impl<T: fmt::Display> fmt::Display for Outcome<T> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Complete(answer) => answer.fmt(out),
            Self::ShardDone(shard) => write!(out, "shard {shard} is done"),
        }
    }
}
