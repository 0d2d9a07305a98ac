//! Subsets as a search, which a test of each prefix can prune.

use std::fmt::{self, Debug};
use std::ops::Range;

use super::Subsets;
use crate::Problem;
use crate::combinatorics::problems::copies_after_each;

/// Adds any item from a start that only moves forward. Each node of the right size is a solution.
///
/// ```
/// use unchoose::Search;
/// use unchoose::combinatorics::{Gather, subsets};
///
/// let weights = subsets([2, 3, 4]);
/// let within_six = |prefix: &[u32]| prefix.iter().sum::<u32>() <= 6;
/// let loads: Vec<_> = Search::new(Gather::new(&weights, within_six))
///     .solutions(|it| it.chosen().to_vec())
///     .collect();
/// assert_eq!(loads, [&[][..], &[2], &[2, 3], &[2, 4], &[3], &[4]]);
/// ```
#[derive(Clone)]
pub struct Gather<'a, T, F> {
    subsets: &'a Subsets<T>,
    keep: F,
    /// For each item, the copies of all the later ones.
    later: Vec<usize>,
    /// The item that can come next, and how many of its copies are chosen.
    pub(in crate::combinatorics) start: (usize, usize),
    chosen: Vec<T>,
    is_kept: bool,
}

impl<'a, T: Clone, F: Fn(&[T]) -> bool> Gather<'a, T, F> {
    /// Those of these subsets of which `keep` accepts every prefix.
    pub fn new(subsets: &'a Subsets<T>, keep: F) -> Self {
        Self {
            subsets,
            later: copies_after_each(subsets.supply()),
            start: (0, 0),
            chosen: Vec::new(),
            is_kept: !subsets.shape.is_empty() && keep(&[]),
            keep,
        }
    }

    /// The items chosen so far.
    pub fn chosen(&self) -> &[T] {
        &self.chosen
    }
}

impl<T: Clone, F: Fn(&[T]) -> bool> Problem for Gather<'_, T, F> {
    /// An item's number.
    type Choice = usize;
    type Choices = Range<usize>;
    /// The start before it was chosen.
    type Undo = (usize, usize);

    fn is_solution(&self) -> bool {
        self.is_kept && self.chosen.len() >= self.subsets.shape.fewest
    }

    /// Stops before the items from which the smallest size can't be reached.
    fn choices(&self) -> Range<usize> {
        let shape = &self.subsets.shape;
        let needed = shape.fewest.saturating_sub(self.chosen.len()).max(1);
        if self.is_kept && self.chosen.len() < shape.most {
            self.start.0..self.later.partition_point(|&later| later >= needed) + 1
        } else {
            0..0
        }
    }

    fn choose(&mut self, item: usize) -> (usize, usize) {
        self.chosen.push(self.subsets.items[item].clone());
        self.is_kept = (self.keep)(&self.chosen);
        let used = if item == self.start.0 {
            self.start.1 + 1
        } else {
            1
        };
        let has_copies_left = used < self.subsets.supply().copies(item);
        let start = if has_copies_left {
            (item, used)
        } else {
            (item + 1, 0)
        };
        std::mem::replace(&mut self.start, start)
    }

    fn unchoose(&mut self, start: (usize, usize)) {
        self.start = start;
        self.chosen.pop();
        self.is_kept = true;
    }
}

// The test is no part of the state, and closures have neither of these traits, which `check_undo`
// needs.

impl<T: Debug, F> Debug for Gather<'_, T, F> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.debug_struct("Gather")
            .field("subsets", &self.subsets)
            .field("start", &self.start)
            .field("chosen", &self.chosen)
            .field("is_kept", &self.is_kept)
            .finish()
    }
}

impl<T: PartialEq, F> PartialEq for Gather<'_, T, F> {
    fn eq(&self, other: &Self) -> bool {
        self.subsets == other.subsets
            && self.start == other.start
            && self.chosen == other.chosen
            && self.is_kept == other.is_kept
    }
}
