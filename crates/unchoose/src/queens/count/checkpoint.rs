//! The checkpoint of the count of one board.

use std::path::Path;

use super::saved_board::{board_of, empty_board};
use super::{CheckpointError, Entry, Ledger, Shard};
use crate::checkpoint::{CheckpointFile, Contents, Header};
use crate::queens::Board;

/// A checkpoint file that this process alone may add to.
///
/// ```
/// use unchoose::queens::count::{Checkpoint, Counter, Shard};
///
/// # let folder = tempfile::tempdir()?;
/// # let path = folder.path().join("q12.ckpt");
/// let (mut file, mut ledger) = Checkpoint::open(&path, 12, Shard::WHOLE)?;
/// Counter::new(12)?.resume(Shard::WHOLE, &mut ledger, |entries| file.append(entries))?;
/// assert_eq!(ledger.total(), Some(14_200));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug)]
pub struct Checkpoint(CheckpointFile);

/// What a checkpoint holds.
///
/// ```
/// use unchoose::queens::count::{Checkpoint, Saved, Shard};
///
/// # let folder = tempfile::tempdir()?;
/// # let path = folder.path().join("q12.ckpt");
/// Checkpoint::open(&path, 12, "3/4".parse()?)?;
/// let saved = Saved::read(&path)?.unwrap();
/// assert_eq!((saved.size, saved.shard), (12, Shard::new(3, 4)?));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Saved {
    /// The size of the board.
    pub size: usize,
    /// The board, with its placed queens and blocked squares.
    pub board: Board,
    /// The share of the count that the file is for.
    pub shard: Shard,
    /// The finished pieces, without those that a crash has torn or lost.
    pub entries: Vec<Entry>,
}

impl Checkpoint {
    /// Opens or creates the checkpoint of an empty board's count, and returns it with what it
    /// holds.
    ///
    /// # Errors
    /// If the file is in use, damaged, for another count, or no checkpoint.
    pub fn open(path: &Path, size: usize, shard: Shard) -> Result<(Self, Ledger), CheckpointError> {
        Self::open_for_board(path, &empty_board(size)?, shard)
    }

    /// The same for any board.
    ///
    /// # Errors
    /// As for [`open`](Self::open).
    pub fn open_for_board(
        path: &Path,
        board: &Board,
        shard: Shard,
    ) -> Result<(Self, Ledger), CheckpointError> {
        let mut ledger = Ledger::for_board(board)?;
        let subject = board.into();
        let file = CheckpointFile::open(path, &Header { subject, shard }, &mut ledger.sums)?;
        Ok((Self(file), ledger))
    }

    /// Adds finished pieces, and waits until the disk has them.
    ///
    /// # Errors
    /// If writing fails. The call can then be repeated.
    pub fn append(&mut self, entries: &[Entry]) -> Result<(), CheckpointError> {
        let finished = Vec::from_iter(entries.iter().map(|&entry| entry.into()));
        self.0.append(&finished)
    }
}

impl Saved {
    /// Reads a checkpoint, also one that a count is adding to. One whose header is unfinished holds
    /// nothing yet.
    ///
    /// # Errors
    /// If the file is damaged, or not a board's checkpoint.
    pub fn read(path: &Path) -> Result<Option<Self>, CheckpointError> {
        let Some(Contents { header, finished }) = Contents::read(path)? else {
            return Ok(None);
        };
        let board = board_of(&header.subject)?;
        Ok(Some(Self {
            size: board.size(),
            board,
            shard: header.shard,
            entries: finished.iter().map(|piece| piece.entry).collect(),
        }))
    }
}

#[cfg(all(test, unix))]
mod tests {
    use super::*;
    use crate::queens::count::Counter;

    #[test]
    fn two_writers_without_a_lock_leave_the_right_total() {
        let file = tempfile::NamedTempFile::new().unwrap();
        let open = || {
            let (checkpoint, ledger) = Checkpoint::open(file.path(), 11, Shard::WHOLE).unwrap();
            checkpoint.0.unlock();
            (checkpoint, ledger)
        };
        let [(mut one, mut ledger), (mut other, _)] = [open(), open()];
        Counter::new(11)
            .unwrap()
            .resume(Shard::WHOLE, &mut ledger, |_| Ok(()))
            .unwrap();
        let entries = Vec::from_iter(ledger.entries());
        for (forwards, backwards) in entries
            .chunks(7)
            .zip(entries.rchunks(5))
            .take(entries.len() / 10)
        {
            one.append(forwards).unwrap();
            other.append(backwards).unwrap();
        }
        assert_eq!(open().1.total(), Some(2680));
    }
}
