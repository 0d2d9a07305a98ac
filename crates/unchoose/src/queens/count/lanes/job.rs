//! Some parts of one unit, with their weights.

use super::routines::Routines;
use crate::Control;
use crate::queens::count::split::{Part, Split, Unit};

/// The entries of one search's parts should stay in the L1 cache.
const ENTRIES_IN_CACHE: usize = 1 << 14;

pub(super) struct Job<'a> {
    pub split: &'a Split,
    pub unit: Unit,
    pub parts: &'a [Part],
    /// The sets of even columns that weigh anything. There is at least one.
    pub sets: &'a [u16],
    pub control: &'a Control,
    pub routines: Routines,
    /// The most that a weighted entry of a table may hold.
    pub entry_limit: u16,
}

/// An entry whose weight may be below that of its part.
#[derive(Clone, Copy)]
pub(super) struct End {
    pub place: usize,
    most_weight: u8,
}

impl End {
    #[inline(always)]
    pub fn weight(self, part: Part) -> u8 {
        part.weight.min(self.most_weight)
    }
}

impl Job<'_> {
    /// The bits of a [leaf](super::searcher::Searcher) below the part's number.
    pub fn column_bits(&self) -> u32 {
        self.split.all_even().count_ones().saturating_sub(1)
    }

    /// Its parts, so many at a time as one search takes.
    pub fn batches(&self) -> impl Iterator<Item = &[Part]> {
        let most_parts = ENTRIES_IN_CACHE >> self.column_bits();
        self.parts.chunks(most_parts.max(1))
    }

    /// The last two sets, whose weights may be lower. `place` is given the rank and the columns of
    /// each, and says where a table has it.
    pub fn ends(&self, place: impl Fn(usize, u16) -> usize) -> [End; 2] {
        let last = self.sets.len() - 1;
        [last, last.saturating_sub(1)].map(|rank| End {
            place: place(rank, self.sets[rank]),
            most_weight: self.split.most_weight(self.unit, self.sets[rank]),
        })
    }
}

/// Multiplies a part's entries by their weights.
#[inline(always)]
pub(super) fn apply_weights(part: Part, entries: &mut [u16], ends: [End; 2]) {
    let weight = |end: End| u16::from(end.weight(part));
    let weighted_ends = ends.map(|end| (end.place, entries[end.place] * weight(end)));
    for entry in &mut *entries {
        *entry *= u16::from(part.weight);
    }
    for (place, weighted) in weighted_ends {
        entries[place] = weighted;
    }
}
