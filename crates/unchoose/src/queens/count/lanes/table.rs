//! How many placements one colour has: for some parts, and in each for every set of even columns.

use crate::processor::up_to_avx2;

#[derive(Default)]
pub(super) struct Table {
    entries: Vec<u16>,
    entries_per_part: usize,
}

impl Table {
    pub fn clear(&mut self, parts: usize, entries_per_part: usize) {
        self.entries_per_part = entries_per_part;
        self.entries.clear();
        self.entries.resize(parts * entries_per_part, 0);
    }

    pub fn largest(&self) -> u16 {
        up_to_avx2(
            #[inline(always)]
            || self.entries.iter().copied().fold(0, u16::max),
        )
    }

    /// Makes one part of every two: `first` entries of one, and then `second` of the other.
    pub fn join_pairs(&mut self, first: usize, second: usize) {
        let other = self.entries_per_part;
        self.entries_per_part *= 2;
        for entries in self.parts_mut() {
            entries.copy_within(other..other + second, first);
        }
    }

    #[inline(always)]
    pub fn parts(&self) -> impl Iterator<Item = &[u16]> {
        self.entries.chunks_exact(self.entries_per_part)
    }

    #[inline(always)]
    pub fn parts_mut(&mut self) -> impl Iterator<Item = &mut [u16]> {
        self.entries.chunks_exact_mut(self.entries_per_part)
    }
}
