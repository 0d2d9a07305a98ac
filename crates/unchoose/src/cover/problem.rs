//! A finished problem, in its user's terms.

use std::sync::Arc;

use super::matrix::Matrix;

/// An exact-cover problem over items of type `I` and colours of type `C`.
///
/// A [`Builder`](super::Builder) or [`read`](super::read) makes one, and a
/// [`Solver`](super::Solver) solves it. Its options are numbered from 0, as they were given.
///
/// ```
/// let file = unchoose::cover::read("tea cake | cup\ntea cup:red |5\ncup")?;
/// let cover = file.cover();
/// assert!(cover.option(0).eq([(&"tea", None), (&"cup", Some(&"red"))]));
/// assert_eq!(cover.cost(0), 5);
/// assert!(cover.ignored().eq([1]));
/// assert!(cover.uncoverable().eq([(&"cake", 0)]));
/// # Ok::<(), unchoose::ReadError>(())
/// ```
#[derive(Debug, Clone)]
pub struct Cover<I, C = ()> {
    pub(super) matrix: Arc<Matrix>,
    pub(super) items: Vec<I>,
    /// Of each shade.
    pub(super) colours: Vec<C>,
}

impl<I, C> Cover<I, C> {
    /// The primary items.
    pub fn primary(&self) -> &[I] {
        &self.items[..self.matrix.primaries()]
    }

    /// The secondary items.
    pub fn secondary(&self) -> &[I] {
        &self.items[self.matrix.primaries()..]
    }

    /// The number of options.
    pub fn options(&self) -> usize {
        self.matrix.options()
    }

    /// The items of an option, each with its colour. The primary ones come first.
    ///
    /// # Panics
    /// If there is no such option.
    pub fn option(&self, number: usize) -> impl Iterator<Item = (&I, Option<&C>)> {
        assert!(number < self.options(), "there is no option {number}");
        let colour = |shade| &self.colours[shade - self.items.len()];
        let entries = self.matrix.entries[number].iter();
        entries.map(move |entry| (&self.items[entry.item()], entry.shade().map(colour)))
    }

    /// The cost of an option.
    ///
    /// # Panics
    /// If there is no such option.
    pub fn cost(&self, number: usize) -> u64 {
        self.matrix.costs[number]
    }

    /// The options without a primary item. No solution has them.
    pub fn ignored(&self) -> impl Iterator<Item = usize> {
        (0..self.options()).filter(|&option| self.matrix.is_ignored(option))
    }

    /// The primary items that are in fewer options than they need, each with the number of those.
    /// If there is one, there is no solution.
    pub fn uncoverable(&self) -> impl Iterator<Item = (&I, usize)> {
        (0..self.matrix.primaries()).filter_map(|item| {
            let offers = self.matrix.offers(item);
            let needs = self.matrix.bounds[item].fewest as usize;
            (offers < needs).then_some((&self.items[item], offers))
        })
    }
}
