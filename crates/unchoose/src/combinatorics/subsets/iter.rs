//! The subsets as an ordinary iterator.

use std::iter::FusedIterator;
use std::sync::OnceLock;

use num_bigint::BigUint;
use num_traits::{CheckedSub, ToPrimitive};

use super::{SubsetCursor, SubsetShape};
use crate::combinatorics::iter::FEW;

/// Gives each subset as a `Vec`. `size_hint`, `nth` and `count` do arithmetic, and list nothing.
///
/// ```
/// let mut all = unchoose::combinatorics::subsets(0..60).iter();
/// assert_eq!(all.nth(1 << 59), Some(vec![0, 59]));
/// ```
#[derive(Debug, Clone)]
pub struct SubsetIter<T> {
    shape: SubsetShape,
    cursor: SubsetCursor<T>,
    count: OnceLock<BigUint>,
    passed: u128,
}

impl<T: Clone> SubsetIter<T> {
    pub(super) fn new(shape: SubsetShape, cursor: SubsetCursor<T>) -> Self {
        Self {
            shape,
            cursor,
            count: OnceLock::new(),
            passed: 0,
        }
    }

    /// The number of results that are still to come.
    pub fn remaining(&self) -> BigUint {
        let count = self.count.get_or_init(|| self.shape.count());
        count.checked_sub(&self.passed.into()).unwrap_or_default()
    }
}

impl<T: Clone> Iterator for SubsetIter<T> {
    type Item = Vec<T>;

    fn next(&mut self) -> Option<Vec<T>> {
        self.passed += 1;
        self.cursor.advance().map(<[T]>::to_vec)
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        let remaining = self.remaining().to_usize();
        (remaining.unwrap_or(usize::MAX), remaining)
    }

    fn nth(&mut self, skipped: usize) -> Option<Vec<T>> {
        self.passed += skipped as u128;
        if skipped <= FEW {
            (0..skipped).try_for_each(|_| self.cursor.advance().map(drop))?;
        } else {
            self.cursor.seek(self.shape.unrank(&self.passed.into()));
        }
        self.next()
    }

    /// # Panics
    /// If the number doesn't fit. [`SubsetIter::remaining`] always does.
    fn count(self) -> usize {
        self.remaining()
            .to_usize()
            .expect("there are more than usize::MAX results")
    }
}

impl<T: Clone> FusedIterator for SubsetIter<T> {}
