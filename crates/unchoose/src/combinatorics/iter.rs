//! The results as an ordinary iterator.

use std::iter::FusedIterator;

use num_bigint::BigUint;
use num_traits::ToPrimitive;

use super::generator::Generator;

/// Stepping over this many results is cheaper than ranking.
pub(super) const FEW: usize = 256;

/// Gives each result as a `Vec`. `size_hint`, `nth` and `count` do arithmetic, and list nothing.
///
/// `I` owns or borrows the items.
///
/// ```
/// use unchoose::combinatorics::permutations;
///
/// for order in permutations([1, 2, 3]) {
///     assert_eq!(order.iter().sum::<i32>(), 6);
/// }
/// assert_eq!(permutations(0..12).iter().count(), 479_001_600);
/// ```
#[derive(Debug, Clone)]
pub struct Iter<T, I>(pub(super) Generator<T, I>);

impl<T: Clone, I: AsRef<[T]>> Iter<T, I> {
    /// Goes to the next result and lends it, as a [`Cursor`](super::Cursor) does.
    ///
    /// ```
    /// let mut orders = unchoose::combinatorics::permutations([1, 2]).into_iter();
    /// assert_eq!(orders.advance(), Some(&[1, 2][..]));
    /// ```
    #[inline]
    pub fn advance(&mut self) -> Option<&[T]> {
        self.0.advance()
    }

    /// The number of results that are still to come.
    pub fn remaining(&self) -> BigUint {
        self.0
            .next_rank()
            .map_or(BigUint::ZERO, |rank| self.0.shape.count() - rank)
    }
}

impl<T: Clone, I: AsRef<[T]>> Iterator for Iter<T, I> {
    type Item = Vec<T>;

    fn next(&mut self) -> Option<Vec<T>> {
        self.0.advance().map(<[T]>::to_vec)
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        let remaining = self.remaining().to_usize();
        (remaining.unwrap_or(usize::MAX), remaining)
    }

    fn nth(&mut self, skipped: usize) -> Option<Vec<T>> {
        if skipped <= FEW {
            (0..skipped).try_for_each(|_| self.0.advance().map(drop))?;
        } else {
            self.0.seek(&(self.0.next_rank()? + skipped));
        }
        self.next()
    }

    /// # Panics
    /// If the number doesn't fit. [`Iter::remaining`] always does.
    fn count(self) -> usize {
        self.remaining()
            .to_usize()
            .expect("there are more than usize::MAX results")
    }
}

impl<T: Clone, I: AsRef<[T]>> FusedIterator for Iter<T, I> {}
