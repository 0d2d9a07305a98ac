//! The results of the pieces that are done.

use std::collections::{BTreeMap, BTreeSet};

use super::{Finished, Kind, SavedSearch, Shard};

/// No piece's sum is above this, so that their total can't overflow. Q(32) is near 2⁷⁶.
const LARGEST_SUM: u128 = 1 << 100;

/// A finished piece of a count.
///
/// ```
/// # #[cfg(feature = "queens")] {
/// use unchoose::queens::count::{Counter, Entry, Ledger, Shard};
///
/// let mut entries: Vec<Entry> = Vec::new();
/// Counter::new(8)?.resume(Shard::WHOLE, &mut Ledger::new(8)?, |fresh| Ok(entries.extend(fresh)))?;
/// assert_eq!(entries.iter().map(|entry| entry.sum).sum::<u128>(), 92);
/// # }
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Entry {
    /// Its number.
    pub piece: u32,
    /// The solutions that it stands for.
    pub sum: u128,
}

/// An entry that can't be true.
///
/// ```
/// # #[cfg(feature = "queens")] {
/// use unchoose::queens::count::{Entry, Ledger, LedgerError};
///
/// let entries = [4, 8].map(|sum| Entry { piece: 0, sum });
/// assert!(matches!(Ledger::new(8)?.enter(&entries), Err(LedgerError::Conflict(..))));
/// # }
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

#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct Sums {
    sums: Vec<Option<u128>>,
    /// Those that aren't empty.
    values: BTreeMap<u32, Vec<u8>>,
    kind: Kind,
}

impl Sums {
    pub fn of_counts(pieces: u32) -> Self {
        Self::new(pieces, Kind::Count)
    }

    pub fn of_search(search: &SavedSearch) -> Self {
        Self::new(search.pieces, search.kind)
    }

    fn new(pieces: u32, kind: Kind) -> Self {
        Self {
            sums: vec![None; pieces as usize],
            values: BTreeMap::new(),
            kind,
        }
    }

    /// A piece that is given twice counts once. Two counts for it must be equal, but other values
    /// may both be right: a map's bytes come in any order, and a bound cuts more in one run than
    /// another.
    pub fn enter_all(
        &mut self,
        finished: impl IntoIterator<Item = Finished>,
    ) -> Result<(), LedgerError> {
        for Finished { entry, value } in finished {
            let place = self.sums.get_mut(entry.piece as usize);
            let place = place.filter(|_| entry.sum <= LARGEST_SUM);
            let known = *place
                .ok_or(LedgerError::Impossible(entry))?
                .get_or_insert(entry.sum);
            if known != entry.sum && matches!(self.kind, Kind::Count | Kind::LargeCount) {
                return Err(LedgerError::Conflict(entry, known));
            }
            if !value.is_empty() {
                self.values.insert(entry.piece, value);
            }
        }
        Ok(())
    }

    pub fn pieces(&self) -> u32 {
        self.sums.len() as u32
    }

    pub fn entries(&self) -> impl Iterator<Item = Entry> {
        let sums = self.sums.iter().zip(0..);
        sums.filter_map(|(&sum, piece)| Some(Entry { piece, sum: sum? }))
    }

    pub fn has(&self, piece: u32) -> bool {
        self.sums[piece as usize].is_some()
    }

    pub fn value(&self, piece: u32) -> Option<&[u8]> {
        Some(self.values.get(&piece)?)
    }

    pub fn missing(&self, shard: Shard) -> impl Iterator<Item = u32> {
        shard.pieces(self.pieces()).filter(|&it| !self.has(it))
    }

    pub fn unfinished_shards(&self, of: u32) -> Vec<u32> {
        let shards = self
            .missing(Shard::WHOLE)
            .filter_map(|piece| piece.checked_rem(of));
        BTreeSet::from_iter(shards).into_iter().collect()
    }

    /// The answer of a count that has every piece.
    pub fn total(&self) -> Option<u128> {
        let total: Option<u128> = self.sums.iter().copied().sum();
        total.filter(|_| self.kind == Kind::Count)
    }
}
