//! The sums of the pieces that are done.

use std::collections::BTreeSet;

use super::split::Split;
use super::{Shard, pieces};
use crate::queens::SizeError;

/// No piece's sum is above this, so that their total can't overflow. Q(32) is near 2⁷⁶.
const LARGEST_SUM: u128 = 1 << 100;

/// A finished piece.
///
/// ```
/// use unchoose::queens::count::{Counter, Entry, Ledger, Shard};
///
/// let mut entries: Vec<Entry> = Vec::new();
/// Counter::new(8)?.resume(Shard::WHOLE, &mut Ledger::new(8)?, |fresh| Ok(entries.extend(fresh)))?;
/// assert_eq!(entries.iter().map(|entry| entry.sum).sum::<u128>(), 92);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Entry {
    /// Its number.
    pub piece: u32,
    /// The solutions that it stands for.
    pub sum: u128,
}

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
    size: usize,
    sums: Vec<Option<u128>>,
}

/// An entry that a [`Ledger`] refuses.
///
/// ```
/// use unchoose::queens::count::{Entry, Ledger, LedgerError};
///
/// let entries = [4, 8].map(|sum| Entry { piece: 0, sum });
/// assert!(matches!(Ledger::new(8)?.enter(&entries), Err(LedgerError::Conflict(..))));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
pub enum LedgerError {
    /// This count has no such piece, or no piece with such a sum.
    #[error("piece {} with the sum {} can't be part of this count", .0.piece, .0.sum)]
    Impossible(Entry),
    /// The piece has the second sum already.
    #[error("piece {} has two different sums, {} and {}", .0.piece, .1, .0.sum)]
    Conflict(Entry, u128),
}

impl Ledger {
    /// The ledger of a count that hasn't begun.
    ///
    /// # Errors
    /// If `size` is above [`MAX_COUNT_SIZE`](super::MAX_COUNT_SIZE).
    pub fn new(size: usize) -> Result<Self, SizeError> {
        Ok(Self {
            size,
            sums: vec![None; pieces::count(&Split::new(size)?) as usize],
        })
    }

    /// The size of the board.
    pub fn size(&self) -> usize {
        self.size
    }

    /// Enters finished pieces. One that is given twice counts once.
    ///
    /// # Errors
    /// At the first entry that is impossible or contradicts an earlier one.
    pub fn enter(&mut self, entries: &[Entry]) -> Result<(), LedgerError> {
        for &entry in entries {
            let known = self
                .sums
                .get_mut(entry.piece as usize)
                .filter(|_| entry.sum <= LARGEST_SUM);
            let known = *known
                .ok_or(LedgerError::Impossible(entry))?
                .get_or_insert(entry.sum);
            if known != entry.sum {
                return Err(LedgerError::Conflict(entry, known));
            }
        }
        Ok(())
    }

    /// The finished pieces, by number.
    pub fn entries(&self) -> impl Iterator<Item = Entry> {
        self.sums
            .iter()
            .zip(0..)
            .filter_map(|(&sum, piece)| Some(Entry { piece, sum: sum? }))
    }

    /// How many pieces a shard has.
    pub fn pieces(&self, shard: Shard) -> usize {
        shard.pieces(self.sums.len() as u32).len()
    }

    /// The pieces of a shard that aren't done.
    pub fn missing(&self, shard: Shard) -> impl Iterator<Item = u32> {
        shard
            .pieces(self.sums.len() as u32)
            .filter(|&piece| self.sums[piece as usize].is_none())
    }

    /// The numbers of the shards, `of` so many, that lack a piece.
    pub fn unfinished_shards(&self, of: u32) -> Vec<u32> {
        let shards = self
            .missing(Shard::WHOLE)
            .filter_map(|piece| piece.checked_rem(of));
        BTreeSet::from_iter(shards).into_iter().collect()
    }

    /// The number of solutions, if every piece is done.
    pub fn total(&self) -> Option<u128> {
        self.sums.iter().copied().sum()
    }
}
