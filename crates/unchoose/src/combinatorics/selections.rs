//! A question of permutations or combinations, with its items.

use std::hash::Hash;
use std::marker::PhantomData;

use num_bigint::BigUint;

use super::generator::Generator;
use super::sample::{draws, without_repeats};
use super::{Cursor, Iter, Kind, Shape, Supply};

/// The permutations or the combinations of some items.
///
/// `K` says which, where the compiler knows: [`Ordered`] or [`Unordered`].
/// Results hold clones of the items. Pass `&slice` to get references to items of any type.
///
/// ```
/// use unchoose::combinatorics::permutations;
///
/// let codes = permutations(0..10).length(4).repeating();
/// assert_eq!(codes.count(), 10_000u32.into());
/// assert_eq!(codes.get(&2026u32.into()), Some(vec![2, 0, 2, 6]));
/// assert_eq!(codes.rank(&[0, 0, 4, 2]), Some(42u32.into()));
/// ```
///
/// # Panics
/// Making a result fails as a `Vec` of its length would, if that doesn't fit in memory. Only
/// [`repeating`](Self::repeating) allows one that is longer than the list of items.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Selections<T, K = Kind> {
    pub(super) shape: Shape,
    pub(super) items: Vec<T>,
    kind: PhantomData<K>,
}

/// Marks [`Selections`] that are permutations, which are all that [`Permute`](super::Permute)
/// takes.
///
/// ```compile_fail,E0308
/// use unchoose::combinatorics::{Permute, combinations};
///
/// Permute::new(&combinations(0..5, 2), |_| true);
/// ```
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Ordered {}

/// Marks [`Selections`] that are combinations, which are all that [`Combine`](super::Combine)
/// takes.
///
/// ```compile_fail,E0308
/// use unchoose::combinatorics::{Combine, permutations};
///
/// Combine::new(&permutations(0..5), |_| true);
/// ```
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Unordered {}

/// The orders of all the items. Equal items count as different until [`Selections::distinct`].
///
/// ```
/// let orders = unchoose::combinatorics::permutations("abc".chars());
/// let words = orders.into_iter().map(String::from_iter);
/// assert!(words.eq(["abc", "acb", "bac", "bca", "cab", "cba"]));
/// ```
pub fn permutations<T>(items: impl IntoIterator<Item = T>) -> Selections<T, Ordered> {
    let items = Vec::from_iter(items);
    Selections::of(Kind::Permutations, items.len(), items)
}

/// The ways to choose `length` of the items. Equal items count as different until
/// [`Selections::distinct`].
///
/// ```
/// let pairs = Vec::from_iter(unchoose::combinatorics::combinations([1, 2, 3], 2));
/// assert_eq!(pairs, [[1, 2], [1, 3], [2, 3]]);
/// ```
pub fn combinations<T>(
    items: impl IntoIterator<Item = T>,
    length: usize,
) -> Selections<T, Unordered> {
    Selections::of(Kind::Combinations, length, Vec::from_iter(items))
}

impl<T> Selections<T> {
    /// Selections of `length` items, of a kind that is known only at run time.
    pub fn new(kind: Kind, items: impl IntoIterator<Item = T>, length: usize) -> Self {
        Self::of(kind, length, Vec::from_iter(items))
    }
}

impl<T, K> Selections<T, K> {
    fn of(kind: Kind, length: usize, items: Vec<T>) -> Self {
        Self {
            shape: Shape {
                kind,
                supply: Supply::Once(items.len()),
                length,
            },
            items,
            kind: PhantomData,
        }
    }

    /// Takes this many items for each result.
    #[must_use]
    pub fn length(mut self, length: usize) -> Self {
        self.shape.length = length;
        self
    }

    /// Lets every item be used any number of times.
    #[must_use]
    pub fn repeating(mut self) -> Self {
        self.shape.supply = Supply::Endless(self.items.len());
        self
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
    pub fn map<'a, U>(&'a self, change: impl FnMut(&'a T) -> U) -> Selections<U, K> {
        self.map_as(change)
    }

    /// The caller vouches that `L` fits the kind.
    pub(super) fn map_as<'a, U, L>(&'a self, change: impl FnMut(&'a T) -> U) -> Selections<U, L> {
        Selections {
            shape: self.shape.clone(),
            items: self.items.iter().map(change).collect(),
            kind: PhantomData,
        }
    }

    /// The same question about the items' numbers. The caller vouches that `L` fits the kind.
    pub(super) fn numbered<L>(&self) -> Selections<usize, L> {
        Selections {
            shape: self.shape.clone(),
            items: (0..self.items.len()).collect(),
            kind: PhantomData,
        }
    }

    /// The items that count as different, in order.
    pub fn items(&self) -> &[T] {
        &self.items
    }

    /// The question in terms of the items' numbers.
    pub fn shape(&self) -> &Shape {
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
        let mut left = self.shape.supply.all_copies();
        let mut lowest = 0;
        let number = |item: &T| {
            let number = (lowest..left.len())
                .find(|&number| left[number] > 0 && self.items[number] == *item)?;
            left[number] -= 1;
            lowest = if self.shape.kind == Kind::Combinations {
                number
            } else {
                0
            };
            Some(number)
        };
        self.shape
            .rank(&result.iter().map(number).collect::<Option<Vec<_>>>()?)
    }
}

impl<T: Clone, K> Selections<T, K> {
    /// The result that has `rank` others before it, if there are that many.
    pub fn get(&self, rank: &BigUint) -> Option<Vec<T>> {
        Some(self.items_of(&self.shape.unrank(rank)?))
    }

    /// Endless independent draws, in which each result is equally likely. The seed fixes them, on
    /// every platform.
    pub fn samples(&self, seed: u64) -> impl Iterator<Item = Vec<T>> {
        draws(self.shape.clone(), seed).map(|numbers| self.items_of(&numbers))
    }

    /// All the results in a random order, which the seed fixes. It keeps those that it has given.
    pub fn samples_without_replacement(&self, seed: u64) -> impl Iterator<Item = Vec<T>> {
        let draws = draws(self.shape.clone(), seed);
        let shuffled = without_repeats(draws, || self.numbered::<K>(), seed);
        shuffled.map(|numbers| self.items_of(&numbers))
    }

    /// Shows `visit` each result, without allocating. This is the fastest way through them.
    #[inline]
    pub fn for_each(&self, visit: impl FnMut(&[T])) {
        self.cursor().for_each(visit);
    }

    /// Lends the results one at a time.
    pub fn cursor(&self) -> Cursor<'_, T> {
        self.cursor_at(&BigUint::ZERO)
    }

    /// The same, after skipping `rank` of them.
    pub fn cursor_at(&self, rank: &BigUint) -> Cursor<'_, T> {
        Cursor(Generator::new(self.shape.clone(), &self.items, rank))
    }

    /// The results as `Vec`s.
    pub fn iter(&self) -> Iter<T, &[T]> {
        Iter(self.cursor().0)
    }

    fn items_of(&self, numbers: &[usize]) -> Vec<T> {
        numbers
            .iter()
            .map(|&number| self.items[number].clone())
            .collect()
    }
}

impl<'a, T: Clone, K> IntoIterator for &'a Selections<T, K> {
    type Item = Vec<T>;
    type IntoIter = Iter<T, &'a [T]>;

    fn into_iter(self) -> Self::IntoIter {
        self.iter()
    }
}

impl<T: Clone, K> IntoIterator for Selections<T, K> {
    type Item = Vec<T>;
    type IntoIter = Iter<T, Vec<T>>;

    fn into_iter(self) -> Self::IntoIter {
        Iter(Generator::new(self.shape, self.items, &BigUint::ZERO))
    }
}
