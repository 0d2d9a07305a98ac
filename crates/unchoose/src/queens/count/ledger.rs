//! The sums of the pieces that are done.

use super::saved_board::empty_board;
use super::split::Split;
use super::{Entry, LedgerError, Shard, pieces};
use crate::checkpoint::Sums;
use crate::queens::{Board, SizeError};

/// What is known of one count. It gives a total only when every piece is there.
///
/// ```
/// use unchoose::queens::count::{Counter, Ledger, Shard};
///
/// let counter = Counter::new(10)?;
/// let mut ledger = Ledger::new(10)?;
/// counter.resume(Shard::new(0, 2)?, &mut ledger, |_| Ok(()))?;
/// assert_eq!(ledger.total(), None);
/// counter.resume(Shard::new(1, 2)?, &mut ledger, |_| Ok(()))?;
/// assert_eq!(ledger.total(), Some(724));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Ledger {
    pub(super) board: Board,
    pub(super) sums: Sums,
}

impl Ledger {
    /// The ledger of a count of an empty board that hasn't begun.
    ///
    /// # Errors
    /// If `size` is above [`MAX_COUNT_SIZE`](super::MAX_COUNT_SIZE).
    pub fn new(size: usize) -> Result<Self, SizeError> {
        Self::for_board(&empty_board(size)?)
    }

    /// The same for any board.
    ///
    /// # Errors
    /// If its size is above [`MAX_COUNT_SIZE`](super::MAX_COUNT_SIZE).
    pub fn for_board(board: &Board) -> Result<Self, SizeError> {
        Ok(Self {
            sums: Sums::of_counts(pieces::count(&Split::of(board)?)),
            board: board.clone(),
        })
    }

    /// The board that is counted.
    pub fn board(&self) -> &Board {
        &self.board
    }

    /// The size of the board.
    pub fn size(&self) -> usize {
        self.board.size()
    }

    /// Enters finished pieces. One that is given twice counts once.
    ///
    /// # Errors
    /// At the first entry that is impossible or contradicts an earlier one.
    pub fn enter(&mut self, entries: &[Entry]) -> Result<(), LedgerError> {
        self.sums
            .enter_all(entries.iter().map(|&entry| entry.into()))
    }

    /// The finished pieces, by number.
    pub fn entries(&self) -> impl Iterator<Item = Entry> {
        self.sums.entries()
    }

    /// How many pieces a shard has.
    pub fn pieces(&self, shard: Shard) -> usize {
        shard.pieces(self.sums.pieces()).len()
    }

    /// The pieces of a shard that aren't done.
    pub fn missing(&self, shard: Shard) -> impl Iterator<Item = u32> {
        self.sums.missing(shard)
    }

    /// The numbers of the shards, `of` so many, that lack a piece.
    pub fn unfinished_shards(&self, of: u32) -> Vec<u32> {
        self.sums.unfinished_shards(of)
    }

    /// The number of solutions, if every piece is done.
    pub fn total(&self) -> Option<u128> {
        self.sums.total()
    }
}
