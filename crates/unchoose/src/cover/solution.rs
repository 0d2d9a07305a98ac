//! Solutions, as they are handed to a user.

use std::fmt;

use super::bits::{self, Members, Word};
use super::tuned::Tuned;

/// One solution: a set of options.
///
/// ```
/// use unchoose::cover::{Solver, read};
///
/// let mut all = Vec::new();
/// Solver::new(read("a b\na\nb\na b")?.cover()).for_each(|solution| all.push(solution.to_vec()))?;
/// assert_eq!(all, [vec![0, 1], vec![2]]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy)]
pub struct Solution<'a> {
    options: &'a [u32],
    set: &'a [u64],
}

/// Solutions that follow each other, each a subset of the same few options.
pub(super) struct Group {
    options: Vec<u32>,
    sets: Vec<u64>,
}

impl<'a> Solution<'a> {
    /// The numbers of its options, ascending.
    #[inline]
    pub fn options(self) -> impl Iterator<Item = usize> + 'a {
        bits::members(self.set).map(move |member| self.options[member] as usize)
    }

    /// The same, to keep.
    pub fn to_vec(self) -> Vec<usize> {
        self.options().collect()
    }

    /// How many options it starts with that another of its group starts with too, and the rest.
    #[inline(always)]
    pub(super) fn after_shared(self, other: Option<Self>) -> (usize, impl Iterator<Item = usize>) {
        let mut shared = 0;
        let mut later = bits::words(self.set);
        let mut first = Word::default();
        for (&other, word) in other.map_or(&[][..], |it| it.set).iter().zip(&mut later) {
            let same = (word.bits ^ other).wrapping_sub(1) & !(word.bits ^ other);
            shared += word.with(word.bits & same).len() as usize;
            first = word.with(word.bits & !same);
            if same != u64::MAX {
                break;
            }
        }
        let members = Members::new(first, later);
        (
            shared,
            members.map(move |member| self.options[member] as usize),
        )
    }
}

impl fmt::Debug for Solution<'_> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.debug_list().entries(self.options()).finish()
    }
}

impl Group {
    /// The words of a set of so many options.
    pub fn words_for(options: usize) -> usize {
        options.div_ceil(64).max(1)
    }

    pub fn new(options: Vec<u32>, sets: Vec<u64>) -> Self {
        Self { options, sets }
    }

    pub fn of_one(solution: &Tuned) -> Self {
        let options = solution.options();
        let mut set = bits::all_below(options.len());
        set.resize(Self::words_for(options.len()), 0);
        Self::new(options, set)
    }

    /// Puts each solution in the place of its rank.
    pub fn ordered_by(self, ranks: &[u32]) -> Self {
        let sets = match self.words() {
            1 => scattered(&self.sets, 1, ranks),
            2 => scattered(&self.sets, 2, ranks),
            3 => scattered(&self.sets, 3, ranks),
            words => scattered(&self.sets, words, ranks),
        };
        Self { sets, ..self }
    }

    pub fn len(&self) -> usize {
        self.sets.len() / self.words()
    }

    pub fn options(&self) -> usize {
        self.options.len()
    }

    /// The options of all its solutions together.
    #[inline(always)]
    pub fn total_size(&self) -> usize {
        self.sets
            .iter()
            .map(|word| word.count_ones() as usize)
            .sum()
    }

    pub fn bytes(&self) -> usize {
        size_of::<Self>() + size_of_val(&self.options[..]) + size_of_val(&self.sets[..])
    }

    pub fn truncate(&mut self, solutions: usize) {
        self.sets.truncate(solutions.saturating_mul(self.words()));
    }

    #[inline]
    pub fn solutions(&self) -> impl Iterator<Item = Solution<'_>> {
        let options = &self.options;
        (self.sets.chunks_exact(self.words())).map(move |set| Solution { options, set })
    }

    fn words(&self) -> usize {
        Self::words_for(self.options.len())
    }
}

/// Where `words` is a constant, a copy needs no call.
#[inline(always)]
fn scattered(sets: &[u64], words: usize, places: &[u32]) -> Vec<u64> {
    let mut scattered = vec![0; sets.len()];
    for (set, &place) in sets.chunks_exact(words).zip(places) {
        scattered[place as usize * words..][..words].copy_from_slice(set);
    }
    scattered
}
