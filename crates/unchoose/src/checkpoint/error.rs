//! The ways that a checkpoint file fails.

use std::io;

use super::{Header, LedgerError, Shard, Subject};
use crate::size_error::SizeError;

/// Why a checkpoint can't be used. A file that is refused is left as it is.
///
/// ```
/// use unchoose::checkpoint::{CheckpointError, MergeError, Merged};
///
/// # let folder = tempfile::tempdir()?;
/// # let path = folder.path().join("notes.txt");
/// std::fs::write(&path, "my thesis")?;
/// let Err(MergeError::Checkpoint { cause, .. }) = Merged::read([path]) else { panic!() };
/// assert!(matches!(cause, CheckpointError::Foreign));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum CheckpointError {
    /// Reading or writing failed. What was saved before is still there.
    #[error(transparent)]
    Io(#[from] io::Error),
    /// The board is too large to count.
    #[error(transparent)]
    Size(#[from] SizeError),
    /// Another process has it open.
    #[error("another process is using this checkpoint")]
    InUse,
    /// The file system has no locks, so two processes could spoil each other's work.
    #[error("the checkpoint can't be locked ({0}); put it on a file system with flock")]
    Unlockable(io::Error),
    /// It is some other file.
    #[error("this is not a checkpoint")]
    Foreign,
    /// It names a format that this release doesn't know.
    #[error(
        "the checkpoint is damaged or from a later release: its format is {0}, and this release reads 1 to 3"
    )]
    Version(u32),
    /// The header or record that starts at this byte fails its checksum.
    #[error("the checkpoint is damaged at byte {0}")]
    Damaged(usize),
    /// It is for the empty board of this size, and this shard.
    #[error("the checkpoint belongs to another count: size {0}, shard {1}")]
    OtherCount(usize, Shard),
    /// It is for the count or long run that this describes.
    #[error("the checkpoint belongs to {0}")]
    OtherSearch(String),
    /// Its records can't all be true.
    #[error("the checkpoint is damaged: {0}")]
    Inconsistent(#[from] LedgerError),
}

impl CheckpointError {
    /// For a file with this header, where one of `wanted` was expected.
    pub(crate) fn other(Header { subject, shard }: Header, wanted: &Header) -> Self {
        let is_marked = |it: &Subject| matches!(it, Subject::Board(board) if !board.is_empty());
        match subject {
            Subject::Board(board) if board.is_empty() && !is_marked(&wanted.subject) => {
                Self::OtherCount(board.size, shard)
            }
            _ if subject == wanted.subject => Self::OtherSearch(format!("shard {shard}")),
            _ => Self::OtherSearch(subject.unlike(&wanted.subject)),
        }
    }
}
