//! A question of permutations or combinations, without the items themselves.

use std::collections::HashMap;
use std::hash::Hash;

/// Whether order matters.
///
/// ```
/// use unchoose::combinatorics::{Kind, Selections};
///
/// let pairs = |kind| Selections::new(kind, 0..4, 2).iter().count();
/// assert_eq!([Kind::Permutations, Kind::Combinations].map(pairs), [12, 6]);
/// ```
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    /// It does.
    Permutations,
    /// It doesn't, so each result lists its items in their own order.
    Combinations,
}

/// How often each item may be used.
///
/// ```
/// use unchoose::combinatorics::{Supply, permutations};
///
/// let anagrams = permutations("banana".chars()).distinct();
/// assert_eq!(anagrams.shape().supply, Supply::Copies(vec![1, 3, 2]));
/// ```
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Supply {
    /// Each of this many items once.
    Once(usize),
    /// Each of this many items any number of times.
    Endless(usize),
    /// Each item up to its own number of times.
    Copies(Vec<usize>),
}

/// The lists of item numbers that answer one question. It can be counted without holding any item.
///
/// ```
/// use unchoose::combinatorics::{Kind, Shape, Supply};
///
/// let pairs = Shape { kind: Kind::Combinations, supply: Supply::Once(1_000_000_000), length: 2 };
/// assert_eq!(pairs.count(), 499_999_999_500_000_000u64.into());
/// ```
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Shape {
    /// Whether order matters.
    pub kind: Kind,
    /// The items.
    pub supply: Supply,
    /// The number of items in one result.
    pub length: usize,
}

impl Supply {
    /// The number of different items.
    pub(super) fn items(&self) -> usize {
        match self {
            Self::Once(items) | Self::Endless(items) => *items,
            Self::Copies(copies) => copies.len(),
        }
    }

    /// How often an item may be used.
    pub(super) fn copies(&self, item: usize) -> usize {
        match self {
            Self::Once(items) => usize::from(item < *items),
            Self::Endless(items) if item < *items => usize::MAX,
            Self::Endless(_) => 0,
            Self::Copies(copies) => copies.get(item).copied().unwrap_or(0),
        }
    }

    /// The length of the longest result.
    pub(super) fn total(&self) -> usize {
        match self {
            Self::Once(items) => *items,
            Self::Endless(_) => self.copies(0),
            Self::Copies(copies) => copies
                .iter()
                .fold(0, |total, &copies| total.saturating_add(copies)),
        }
    }

    pub(super) fn all_copies(&self) -> Vec<usize> {
        (0..self.items()).map(|item| self.copies(item)).collect()
    }

    /// Each item as often as it may be used, in order.
    pub(super) fn pool(&self) -> impl Iterator<Item = usize> {
        (0..self.items()).flat_map(|item| std::iter::repeat_n(item, self.copies(item)))
    }

    /// What is left after a start of the [`pool`](Self::pool), and the number of its first item.
    pub(super) fn after(&self, start: &[usize]) -> (Self, usize) {
        match self {
            Self::Once(items) => (Self::Once(items - start.len()), start.len()),
            Self::Endless(items) => (Self::Endless(*items), 0),
            Self::Copies(copies) => {
                let mut copies = copies.clone();
                let skipped = start.last().copied().unwrap_or(0);
                start.iter().for_each(|&item| copies[item] -= 1);
                (Self::Copies(copies.split_off(skipped)), skipped)
            }
        }
    }

    /// Makes equal items copies of the first of them.
    pub(super) fn merge_equal<T: Eq + Hash>(&mut self, items: &mut Vec<T>) {
        let mut firsts = HashMap::new();
        let mut copies = vec![0usize; items.len()];
        for (number, item) in items.iter().enumerate() {
            let first = *firsts.entry(item).or_insert(number);
            copies[first] = copies[first].saturating_add(self.copies(number));
        }
        let mut are_first = copies.iter().map(|&copies| copies > 0);
        items.retain(|_| are_first.next() == Some(true));
        copies.retain(|&copies| copies > 0);
        *self = match self {
            Self::Endless(_) => Self::Endless(items.len()),
            _ if copies.iter().all(|&copies| copies == 1) => Self::Once(items.len()),
            _ => Self::Copies(copies),
        };
    }
}

impl Shape {
    /// Whether it has no result at all.
    pub fn is_empty(&self) -> bool {
        self.length > self.supply.total()
    }

    /// Whether these item numbers are one of its results.
    pub fn contains(&self, result: &[usize]) -> bool {
        let mut sorted = result.to_vec();
        sorted.sort_unstable();
        result.len() == self.length
            && (self.kind == Kind::Permutations || sorted == result)
            && sorted
                .chunk_by(usize::eq)
                .all(|same| same.len() <= self.supply.copies(same[0]))
    }
}
