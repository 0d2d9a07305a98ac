//! Even shares of a long run, which need no contact with each other. Checkpoints depend on their
//! rule.

use std::fmt;
use std::str::FromStr;

/// No run has more pieces than this, which bounds the size of a checkpoint.
pub const MAX_PIECES: u32 = 1 << 20;

/// One of several even shares of a long run: the pieces whose number leaves `index` when divided by
/// `of`.
///
/// As text it reads `5/1000`.
///
/// ```
/// use unchoose::checkpoint::Shard;
///
/// assert_eq!("5/1000".parse(), Shard::new(5, 1000));
/// ```
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Shard {
    of: u32,
    index: u32,
}

/// Numbers that name no [`Shard`].
///
/// ```
/// use unchoose::checkpoint::{Shard, ShardError};
///
/// assert_eq!(Shard::new(4, 4), Err(ShardError));
/// ```
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
#[error("a shard is I/K, with K from 1 to {MAX_PIECES} and I from 0 to K − 1")]
pub struct ShardError;

impl Shard {
    /// The whole run.
    pub const WHOLE: Self = Self { index: 0, of: 1 };

    /// Share number `index`, counted from 0, `of` so many.
    ///
    /// # Errors
    /// Unless `index < of <= MAX_PIECES`.
    pub fn new(index: u32, of: u32) -> Result<Self, ShardError> {
        if index < of && of <= MAX_PIECES {
            Ok(Self { of, index })
        } else {
            Err(ShardError)
        }
    }

    /// Which share this is.
    pub fn index(self) -> u32 {
        self.index
    }

    /// How many shares there are.
    pub fn of(self) -> u32 {
        self.of
    }

    /// The name of its checkpoint in a run's folder.
    pub fn file_name(self) -> String {
        format!("shard-{}-of-{}.ckpt", self.index, self.of)
    }

    /// Whether a piece belongs to this share.
    pub(super) fn holds(self, piece: u32) -> bool {
        piece % self.of == self.index
    }

    pub(crate) fn pieces(self, all: u32) -> impl ExactSizeIterator<Item = u32> {
        (self.index..all).step_by(self.of as usize)
    }
}

impl FromStr for Shard {
    type Err = ShardError;

    fn from_str(text: &str) -> Result<Self, ShardError> {
        let (index, of) = text.split_once('/').ok_or(ShardError)?;
        Self::new(
            index.parse().or(Err(ShardError))?,
            of.parse().or(Err(ShardError))?,
        )
    }
}

impl fmt::Display for Shard {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{}/{}", self.index, self.of)
    }
}
