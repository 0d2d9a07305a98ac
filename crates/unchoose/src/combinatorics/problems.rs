//! Permutations and combinations as searches, which a test of each prefix can prune.

use std::fmt::{self, Debug};
use std::ops::Range;

use super::{Ordered, Selections, Shape, Supply, Unordered};
use crate::Problem;

/// The items chosen so far, and the verdict on them.
#[derive(Debug, Clone, PartialEq)]
struct Prefix<'a, T> {
    shape: &'a Shape,
    items: &'a [T],
    /// The uses that each item has left. For items that come once, it is an "unused" flag.
    left: Vec<usize>,
    chosen: Vec<T>,
    is_kept: bool,
}

impl<'a, T: Clone> Prefix<'a, T> {
    fn new<K>(
        Selections { shape, items, .. }: &'a Selections<T, K>,
        keep: impl Fn(&[T]) -> bool,
    ) -> Self {
        let is_kept = !shape.is_empty() && keep(&[]);
        Self {
            shape,
            items,
            left: shape.supply.all_copies(),
            chosen: Vec::new(),
            is_kept,
        }
    }

    fn is_complete(&self) -> bool {
        self.is_kept && self.chosen.len() == self.shape.length
    }

    fn can_grow(&self) -> bool {
        self.is_kept && self.chosen.len() < self.shape.length
    }

    fn push(&mut self, item: usize, keep: impl Fn(&[T]) -> bool) {
        self.left[item] -= 1;
        self.chosen.push(self.items[item].clone());
        self.is_kept = keep(&self.chosen);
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
/// let nobody_in_their_own = |prefix: &[usize]|
///     (0..).zip(prefix).all(|(seat, &guest)| guest != seat);
/// assert_eq!(Search::new(Permute::new(&seats, nobody_in_their_own)).count(), Ok(265));
/// ```
#[derive(Clone)]
pub struct Permute<'a, T, F> {
    prefix: Prefix<'a, T>,
    keep: F,
    unused: usize,
}

impl<'a, T: Clone, F: Fn(&[T]) -> bool> Permute<'a, T, F> {
    /// The orders of these selections' items, of which `keep` accepts every prefix.
    pub fn new(selections: &'a Selections<T, Ordered>, keep: F) -> Self {
        Self {
            prefix: Prefix::new(selections, &keep),
            keep,
            unused: selections.items.len(),
        }
    }

    /// The items chosen so far.
    pub fn chosen(&self) -> &[T] {
        &self.prefix.chosen
    }

    /// How often each item may still be used.
    pub(super) fn uses_left(&self) -> &[usize] {
        &self.prefix.left
    }

    /// Takes the last item back, but not its use: the classic mistake, for the animation.
    pub(super) fn drop_last(&mut self) {
        self.prefix.chosen.pop();
    }

    /// The number of the item that a choice stands for.
    fn item(&self, choice: usize) -> usize {
        let unused = self
            .prefix
            .left
            .iter()
            .enumerate()
            .filter(|&(_, &left)| left > 0);
        unused
            .map(|(item, _)| item)
            .nth(choice)
            .expect("a choice stands for an unused item")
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
        0..if self.prefix.can_grow() {
            self.unused
        } else {
            0
        }
    }

    fn choose(&mut self, choice: usize) -> usize {
        let item = self.item(choice);
        self.prefix.push(item, &self.keep);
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
/// let search = Search::new(Combine::new(&coins, within_seven));
/// let purses: Vec<_> = search.solutions(|it| it.chosen().to_vec()).collect();
/// assert_eq!(purses, [[1, 1, 1], [1, 1, 2], [1, 1, 5], [1, 2, 2], [2, 2, 2]]);
/// ```
#[derive(Clone)]
pub struct Combine<'a, T, F> {
    prefix: Prefix<'a, T>,
    keep: F,
    pub(super) start: usize,
    /// For each item, the copies of all the later ones.
    later: Vec<usize>,
}

impl<'a, T: Clone, F: Fn(&[T]) -> bool> Combine<'a, T, F> {
    /// The combinations of these selections' items, of which `keep` accepts every prefix.
    pub fn new(selections: &'a Selections<T, Unordered>, keep: F) -> Self {
        let prefix = Prefix::new(selections, &keep);
        Self {
            prefix,
            keep,
            start: 0,
            later: copies_after_each(&selections.shape.supply),
        }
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
        let places = self.prefix.shape.length - self.prefix.chosen.len();
        if self.prefix.can_grow() {
            self.start..self.later.partition_point(|&later| later >= places) + 1
        } else {
            0..0
        }
    }

    fn choose(&mut self, item: usize) -> (usize, usize) {
        self.prefix.push(item, &self.keep);
        let start = if self.prefix.left[item] > 0 {
            item
        } else {
            item + 1
        };
        (item, std::mem::replace(&mut self.start, start))
    }

    fn unchoose(&mut self, (item, start): (usize, usize)) {
        self.start = start;
        self.prefix.pop(item);
    }
}

/// For each item, the copies of all the later ones.
pub(super) fn copies_after_each(supply: &Supply) -> Vec<usize> {
    let mut later = vec![0usize; supply.items()];
    for item in (1..later.len()).rev() {
        later[item - 1] = later[item].saturating_add(supply.copies(item));
    }
    later
}

// The test is no part of the state, and closures have neither of these traits, which `check_undo`
// needs.

impl<T: Debug, F> Debug for Permute<'_, T, F> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.debug_struct("Permute")
            .field("prefix", &self.prefix)
            .field("unused", &self.unused)
            .finish()
    }
}

impl<T: Debug, F> Debug for Combine<'_, T, F> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.debug_struct("Combine")
            .field("prefix", &self.prefix)
            .field("start", &self.start)
            .finish()
    }
}

impl<T: PartialEq, F> PartialEq for Permute<'_, T, F> {
    fn eq(&self, other: &Self) -> bool {
        self.prefix == other.prefix && self.unused == other.unused
    }
}

impl<T: PartialEq, F> PartialEq for Combine<'_, T, F> {
    fn eq(&self, other: &Self) -> bool {
        self.prefix == other.prefix && self.start == other.start
    }
}
