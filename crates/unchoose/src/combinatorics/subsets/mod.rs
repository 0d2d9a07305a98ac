//! The power set, or its members of some sizes.

mod count;
mod cursor;
mod iter;
mod problem;
mod rank;
mod shape;

use std::hash::Hash;
use std::ops::RangeBounds;

use num_bigint::BigUint;

pub use cursor::SubsetCursor;
pub use iter::SubsetIter;
pub use problem::Gather;
pub use shape::SubsetShape;

use super::Supply;
use super::sample::without_repeats;

/// The subsets of some items, in lexicographic order: each comes just before those that extend it.
///
/// Results hold clones of the items. Pass `&slice` to get references to items of any type.
///
/// ```
/// use unchoose::combinatorics::subsets;
///
/// let teams = subsets(1..=100).sizes(2..=4);
/// assert_eq!(teams.count(), 4_087_875u32.into());
/// assert_eq!(teams.get(&3u8.into()), Some(vec![1, 2, 3, 5]));
/// assert_eq!(teams.rank(&[1, 2, 3]), Some(1u8.into()));
/// ```
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Subsets<T> {
    shape: SubsetShape,
    items: Vec<T>,
}

/// All the subsets of the items. Equal items count as different until [`Subsets::distinct`].
///
/// ```
/// let words = unchoose::combinatorics::subsets("abc".chars()).into_iter().map(String::from_iter);
/// assert!(words.eq(["", "a", "ab", "abc", "ac", "b", "bc", "c"]));
/// ```
pub fn subsets<T>(items: impl IntoIterator<Item = T>) -> Subsets<T> {
    let items = Vec::from_iter(items);
    Subsets {
        shape: SubsetShape::new(items.len(), ..),
        items,
    }
}

impl<T> Subsets<T> {
    /// Takes only the subsets with so many items.
    #[must_use]
    pub fn sizes(self, sizes: impl RangeBounds<usize>) -> Self {
        Self {
            shape: SubsetShape::of(self.shape.supply, sizes),
            ..self
        }
    }

    /// Treats equal items as copies of the first of them, so that no result comes twice.
    #[must_use]
    pub fn distinct(mut self) -> Self
    where
        T: Eq + Hash,
    {
        self.shape.supply.merge_equal(&mut self.items);
        self
    }

    /// The same question about other values, one for each of the [`items`](Self::items).
    pub fn map<'a, U>(&'a self, change: impl FnMut(&'a T) -> U) -> Subsets<U> {
        Subsets {
            shape: self.shape.clone(),
            items: self.items.iter().map(change).collect(),
        }
    }

    /// The items that count as different, in order.
    pub fn items(&self) -> &[T] {
        &self.items
    }

    /// The question in terms of the items' numbers.
    pub fn shape(&self) -> &SubsetShape {
        &self.shape
    }

    /// The number of results.
    pub fn count(&self) -> BigUint {
        self.shape.count()
    }

    /// How many results come before the first that equals this one, if any does.
    pub fn rank(&self, result: &[T]) -> Option<BigUint>
    where
        T: PartialEq,
    {
        let mut pool = self.shape.supply.pool();
        let number = |item: &T| pool.find(|&number| self.items[number] == *item);
        let numbers: Vec<usize> = result.iter().map(number).collect::<Option<_>>()?;
        self.shape.rank(&numbers)
    }

    /// The same question about the items' numbers.
    pub(super) fn numbered(&self) -> Subsets<usize> {
        Subsets {
            shape: self.shape.clone(),
            items: (0..self.items.len()).collect(),
        }
    }

    pub(super) fn supply(&self) -> &Supply {
        &self.shape.supply
    }
}

impl<T: Clone> Subsets<T> {
    /// The result that has `rank` others before it, if there are that many.
    pub fn get(&self, rank: &BigUint) -> Option<Vec<T>> {
        Some(self.items_of(&self.shape.unrank(rank)?))
    }

    /// Endless independent draws, in which each result is equally likely. The seed fixes them, on
    /// every platform.
    pub fn samples(&self, seed: u64) -> impl Iterator<Item = Vec<T>> {
        let draws = self.shape.draws(seed);
        draws.map(|numbers| self.items_of(&numbers))
    }

    /// All the results in a random order, which the seed fixes. It keeps those that it has given.
    pub fn samples_without_replacement(&self, seed: u64) -> impl Iterator<Item = Vec<T>> {
        let shuffled = without_repeats(self.shape.draws(seed), || self.numbered(), seed);
        shuffled.map(|numbers| self.items_of(&numbers))
    }

    /// Shows `visit` each result, without allocating. This is the fastest way through them.
    #[inline]
    pub fn for_each(&self, visit: impl FnMut(&[T])) {
        self.cursor().for_each(visit);
    }

    /// Lends the results one at a time.
    pub fn cursor(&self) -> SubsetCursor<T> {
        self.cursor_at(&BigUint::ZERO)
    }

    /// The same, after skipping `rank` of them.
    pub fn cursor_at(&self, rank: &BigUint) -> SubsetCursor<T> {
        let mut cursor = SubsetCursor::new(&self.shape, &self.items);
        cursor.seek(self.shape.unrank(rank));
        cursor
    }

    /// The results as `Vec`s.
    pub fn iter(&self) -> SubsetIter<T> {
        SubsetIter::new(self.shape.clone(), self.cursor())
    }

    fn items_of(&self, numbers: &[usize]) -> Vec<T> {
        Vec::from_iter(numbers.iter().map(|&number| self.items[number].clone()))
    }
}

impl<T: Clone> IntoIterator for &Subsets<T> {
    type Item = Vec<T>;
    type IntoIter = SubsetIter<T>;

    fn into_iter(self) -> SubsetIter<T> {
        self.iter()
    }
}

impl<T: Clone> IntoIterator for Subsets<T> {
    type Item = Vec<T>;
    type IntoIter = SubsetIter<T>;

    fn into_iter(self) -> SubsetIter<T> {
        self.iter()
    }
}
