//! Permutations and combinations as searches, which a test of each prefix can prune.

use std::ops::Range;

use super::Selections;
use crate::Problem;

/// The items chosen so far, and the verdict on them.
#[derive(Debug, Clone)]
struct Prefix<'a, T, F> {
    selections: &'a Selections<T>,
    /// The uses that each item has left. For items that come once, it is an "unused" flag.
    left: Vec<usize>,
    chosen: Vec<T>,
    keep: F,
    is_kept: bool,
}

impl<'a, T: Clone, F: Fn(&[T]) -> bool> Prefix<'a, T, F> {
    fn new(selections: &'a Selections<T>, keep: F) -> Self {
        let (left, is_kept) = (selections.shape.supply.all_copies(), !selections.shape.is_empty() && keep(&[]));
        Self { selections, left, chosen: Vec::new(), keep, is_kept }
    }

    fn is_complete(&self) -> bool {
        self.is_kept && self.chosen.len() == self.selections.shape.length
    }

    fn can_grow(&self) -> bool {
        self.is_kept && self.chosen.len() < self.selections.shape.length
    }

    fn push(&mut self, item: usize) {
        self.left[item] -= 1;
        self.chosen.push(self.selections.items[item].clone());
        self.is_kept = (self.keep)(&self.chosen);
    }

    fn pop(&mut self, item: usize) {
        self.left[item] += 1;
        self.chosen.pop();
        self.is_kept = true;
    }
}

/// Fills each place with an item that isn't used up.
///
/// ```
/// use unchoose::Search;
/// use unchoose::combinatorics::{Permute, permutations};
///
/// let seats = permutations(0..6);
/// let nobody_in_their_own = |prefix: &[usize]| prefix.last().is_none_or(|&guest| guest != prefix.len() - 1);
/// assert_eq!(Search::new(Permute::new(&seats, nobody_in_their_own)).count(), Ok(265));
/// ```
#[derive(Debug, Clone)]
pub struct Permute<'a, T, F> {
    prefix: Prefix<'a, T, F>,
    unused: usize,
}

impl<'a, T: Clone, F: Fn(&[T]) -> bool> Permute<'a, T, F> {
    /// The orders of these selections' items, of which `keep` accepts every prefix.
    pub fn new(selections: &'a Selections<T>, keep: F) -> Self {
        Self { prefix: Prefix::new(selections, keep), unused: selections.items.len() }
    }

    /// The items chosen so far.
    pub fn chosen(&self) -> &[T] {
        &self.prefix.chosen
    }

    /// The number of the item that a choice stands for.
    pub fn item(&self, choice: usize) -> usize {
        let unused = self.prefix.left.iter().enumerate().filter(|&(_, &left)| left > 0);
        unused.map(|(item, _)| item).nth(choice).expect("a choice stands for an unused item")
    }
}

impl<T: Clone, F: Fn(&[T]) -> bool> Problem for Permute<'_, T, F> {
    /// Which of the unused items, so that the choices are a range and need no allocation.
    type Choice = usize;
    type Choices = Range<usize>;
    type Undo = usize;

    fn is_solution(&self) -> bool {
        self.prefix.is_complete()
    }

    fn choices(&self) -> Range<usize> {
        0..if self.prefix.can_grow() { self.unused } else { 0 }
    }

    fn choose(&mut self, choice: usize) -> usize {
        let item = self.item(choice);
        self.prefix.push(item);
        self.unused -= usize::from(self.prefix.left[item] == 0);
        item
    }

    fn unchoose(&mut self, item: usize) {
        self.unused += usize::from(self.prefix.left[item] == 0);
        self.prefix.pop(item);
    }
}

/// Takes items in their own order, from a start that only moves forward.
///
/// ```
/// use unchoose::Search;
/// use unchoose::combinatorics::{Combine, combinations};
///
/// let coins = combinations([1, 2, 5, 10], 3).repeating();
/// let within_seven = |prefix: &[u32]| prefix.iter().sum::<u32>() <= 7;
/// let purses: Vec<_> = Search::new(Combine::new(&coins, within_seven)).solutions(|it| it.chosen().to_vec()).collect();
/// assert_eq!(purses, [[1, 1, 1], [1, 1, 2], [1, 1, 5], [1, 2, 2], [2, 2, 2]]);
/// ```
#[derive(Debug, Clone)]
pub struct Combine<'a, T, F> {
    prefix: Prefix<'a, T, F>,
    start: usize,
    /// For each item, the copies of all the later ones.
    later: Vec<usize>,
}

impl<'a, T: Clone, F: Fn(&[T]) -> bool> Combine<'a, T, F> {
    /// The combinations of these selections' items, of which `keep` accepts every prefix.
    pub fn new(selections: &'a Selections<T>, keep: F) -> Self {
        let prefix = Prefix::new(selections, keep);
        let mut later = vec![0usize; prefix.left.len()];
        (1..later.len()).rev().for_each(|item| later[item - 1] = later[item].saturating_add(prefix.left[item]));
        Self { prefix, start: 0, later }
    }

    /// The items chosen so far.
    pub fn chosen(&self) -> &[T] {
        &self.prefix.chosen
    }
}

impl<T: Clone, F: Fn(&[T]) -> bool> Problem for Combine<'_, T, F> {
    /// An item's number.
    type Choice = usize;
    type Choices = Range<usize>;
    /// The item, and the start before it was chosen.
    type Undo = (usize, usize);

    fn is_solution(&self) -> bool {
        self.prefix.is_complete()
    }

    /// Stops before the items from which the places left can't be filled.
    fn choices(&self) -> Range<usize> {
        let places = self.prefix.selections.shape.length - self.prefix.chosen.len();
        if self.prefix.can_grow() { self.start..self.later.partition_point(|&later| later >= places) + 1 } else { 0..0 }
    }

    fn choose(&mut self, item: usize) -> (usize, usize) {
        self.prefix.push(item);
        let start = if self.prefix.left[item] > 0 { item } else { item + 1 };
        (item, std::mem::replace(&mut self.start, start))
    }

    fn unchoose(&mut self, (item, start): (usize, usize)) {
        self.start = start;
        self.prefix.pop(item);
    }
}
