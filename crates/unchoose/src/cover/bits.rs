//! Sets of small numbers, as bits in words.

/// One word of a set that is mostly empty.
#[derive(Debug, Clone, Copy, Default)]
#[repr(C, packed(4))]
pub(super) struct Word {
    pub index: u32,
    pub bits: u64,
}

impl Word {
    #[inline(always)]
    pub fn at(index: usize, bits: u64) -> Self {
        let index = index as u32;
        Self { index, bits }
    }

    #[inline(always)]
    pub fn of(number: usize) -> Self {
        Self::at(number / 64, bit(number))
    }

    /// Those of its numbers that are also in `set`.
    #[inline(always)]
    pub fn within(self, set: &[u64]) -> Self {
        self.with(self.bits & set[self.index as usize])
    }

    #[inline(always)]
    pub fn with(self, bits: u64) -> Self {
        Self { bits, ..self }
    }

    #[inline(always)]
    pub fn len(self) -> u32 {
        self.bits.count_ones()
    }
}

/// Its numbers, ascending.
impl Iterator for Word {
    type Item = usize;

    #[inline(always)]
    fn next(&mut self) -> Option<usize> {
        let bits = self.bits;
        self.bits &= bits.wrapping_sub(1);
        (bits != 0).then(|| 64 * self.index as usize + bits.trailing_zeros() as usize)
    }

    #[inline(always)]
    fn size_hint(&self) -> (usize, Option<usize>) {
        (self.len() as usize, Some(self.len() as usize))
    }
}

/// The bit of `number` within its word.
#[inline(always)]
pub(super) fn bit(number: usize) -> u64 {
    1 << (number % 64)
}

#[inline(always)]
pub(super) fn has(set: &[u64], number: usize) -> bool {
    set[number / 64] & bit(number) != 0
}

#[inline(always)]
pub(super) fn words(set: &[u64]) -> impl Iterator<Item = Word> {
    (0..).zip(set).map(|(index, &bits)| Word { index, bits })
}

#[inline(always)]
pub(super) fn members(set: &[u64]) -> impl Iterator<Item = usize> {
    Members::new(Word::default(), words(set))
}

/// The numbers of some words. Unlike with `flatten`, all of it is inlined into a tuned kernel.
pub(super) struct Members<I> {
    word: Word,
    later: I,
}

impl<I: Iterator<Item = Word>> Members<I> {
    #[inline(always)]
    pub fn new(word: Word, later: I) -> Self {
        Self { word, later }
    }
}

impl<I: Iterator<Item = Word>> Iterator for Members<I> {
    type Item = usize;

    #[inline(always)]
    fn next(&mut self) -> Option<usize> {
        while self.word.bits == 0 {
            self.word = self.later.next()?;
        }
        self.word.next()
    }
}

/// The numbers below `size` for which `is_in` holds.
pub(super) fn set_of(size: usize, is_in: impl Fn(usize) -> bool) -> Vec<u64> {
    let mut set = vec![0; size.div_ceil(64)];
    for number in (0..size).filter(|&number| is_in(number)) {
        set[number / 64] |= bit(number);
    }
    set
}

pub(super) fn all_below(size: usize) -> Vec<u64> {
    let left = (1..=size).rev().step_by(64);
    left.map(|left| u64::MAX >> (64 - left.min(64))).collect()
}
