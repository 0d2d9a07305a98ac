//! The eight words that a sweep works on at once, and their plain version.

use std::array::from_fn;

pub(super) const WORDS: usize = 8;

/// Eight words in memory, which fill a cache line.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
#[repr(align(64))]
pub(super) struct Line(pub [u64; WORDS]);

pub(super) const MOST_TALLIES: usize = 31;
/// So many options are written out whether a word has them or not, which spares a loop.
const USUAL_OPTIONS: usize = 3;

pub(super) trait Vector: Copy {
    /// About the processor cycles to count the options in one word of eight nodes.
    const WORK_TO_COUNT: u64;

    fn load(line: &Line) -> Self;
    fn store(self) -> Line;
    fn splat(word: u64) -> Self;
    fn and(self, other: Self) -> Self;
    fn and_not(self, other: Self) -> Self;
    fn or(self, other: Self) -> Self;
    fn add(self, other: Self) -> Self;
    fn shifted_by_16(self) -> Self;

    /// Counts the ones that each word has within `mask`. Up to [`MOST_TALLIES`] such *tallies* may
    /// be added, before [`total`](Self::total) makes numbers of them.
    fn tally(self, mask: u64) -> Self;
    #[inline(always)]
    fn total(self) -> Self {
        self
    }

    /// These two are for words below 2³².
    fn saturating_sub(self, other: Self) -> Self;
    /// The minimum in the words where `flags` isn't 0, and otherwise `self`.
    fn min_where(self, other: Self, flags: Self) -> Self;

    /// A bit for each word that is less than that of `other`. None has its top bit set.
    fn less_than(self, other: Self) -> u8;

    /// Turns rows into columns. Only the first `words` of those are needed.
    fn transposed(rows: [Self; WORDS], words: usize) -> [Self; WORDS];

    /// Moves those of the first `words` that aren't 0 to the start of `kept`, and their numbers
    /// times 64, plus `first`, to that of `tags`. Returns how many they are.
    #[inline(always)]
    fn keep_filled(
        self,
        words: usize,
        first: u32,
        kept: &mut [u64; WORDS],
        tags: &mut [u32; WORDS],
    ) -> usize {
        let mut filled = 0;
        for (number, &word) in (0..).zip(&self.store().0).take(words) {
            kept[filled % WORDS] = word;
            tags[filled % WORDS] = first + 64 * number;
            filled += usize::from(word != 0);
        }
        filled
    }

    /// Writes the number of each bit, plus `first`. It may write more after those.
    #[inline(always)]
    fn list_bits(mut bits: u64, first: u32, list: &mut [u32; 64]) {
        let more = (bits.count_ones() as usize).saturating_sub(USUAL_OPTIONS);
        let mut write_next = |number: &mut u32| {
            *number = first + bits.trailing_zeros();
            bits &= bits.wrapping_sub(1);
        };
        let (usual, others) = list.split_at_mut(USUAL_OPTIONS);
        usual.iter_mut().for_each(&mut write_next);
        others[..more].iter_mut().for_each(write_next);
    }
}

impl Line {
    #[inline(always)]
    fn zip(self, other: Self, join: impl Fn(u64, u64) -> u64) -> Self {
        Self(from_fn(|word| join(self.0[word], other.0[word])))
    }
}

impl Vector for Line {
    const WORK_TO_COUNT: u64 = 12;

    #[inline(always)]
    fn load(line: &Line) -> Self {
        *line
    }

    #[inline(always)]
    fn store(self) -> Line {
        self
    }

    #[inline(always)]
    fn splat(word: u64) -> Self {
        Self([word; WORDS])
    }

    #[inline(always)]
    fn and(self, other: Self) -> Self {
        self.zip(other, |one, other| one & other)
    }

    #[inline(always)]
    fn and_not(self, other: Self) -> Self {
        self.zip(other, |one, other| one & !other)
    }

    #[inline(always)]
    fn or(self, other: Self) -> Self {
        self.zip(other, |one, other| one | other)
    }

    #[inline(always)]
    fn add(self, other: Self) -> Self {
        self.zip(other, u64::wrapping_add)
    }

    #[inline(always)]
    fn tally(self, mask: u64) -> Self {
        Self(from_fn(|word| (self.0[word] & mask).count_ones().into()))
    }

    #[inline(always)]
    fn shifted_by_16(self) -> Self {
        Self(from_fn(|word| self.0[word] << 16))
    }

    #[inline(always)]
    fn saturating_sub(self, other: Self) -> Self {
        self.zip(other, u64::saturating_sub)
    }

    #[inline(always)]
    fn min_where(self, other: Self, flags: Self) -> Self {
        let other = other.zip(flags, |word, flag| if flag == 0 { u64::MAX } else { word });
        self.zip(other, u64::min)
    }

    #[inline(always)]
    fn less_than(self, other: Self) -> u8 {
        (0..WORDS).fold(0, |bits, it| {
            bits | u8::from(self.0[it] < other.0[it]) << it
        })
    }

    #[inline(always)]
    fn transposed(rows: [Self; WORDS], _: usize) -> [Self; WORDS] {
        from_fn(|column| Self(from_fn(|row| rows[row].0[column])))
    }
}

/// One word of a row of lines.
#[inline(always)]
pub(super) fn word(row: &[Line], index: usize) -> u64 {
    row[index / WORDS].0[index % WORDS]
}

#[inline(always)]
pub(super) fn word_mut(row: &mut [Line], index: usize) -> &mut u64 {
    &mut row[index / WORDS].0[index % WORDS]
}
