//! The results as an ordinary iterator.

use std::iter::FusedIterator;

use num_bigint::BigUint;
use num_traits::ToPrimitive;

use super::Cursor;

/// Stepping over this many results is cheaper than ranking.
const FEW: usize = 256;

/// Gives each result as a `Vec`. `size_hint`, `nth` and `count` do arithmetic, and list nothing.
#[derive(Debug, Clone)]
pub struct Iter<'a, T>(pub(super) Cursor<'a, T>);

impl<T: Clone> Iter<'_, T> {
    /// The number of results that are still to come.
    pub fn remaining(&self) -> BigUint {
        self.0.next_rank().map_or(BigUint::ZERO, |rank| self.0.selections.count() - rank)
    }
}

impl<T: Clone> Iterator for Iter<'_, T> {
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
            self.0 = self.0.selections.cursor_at(&(self.0.next_rank()? + skipped));
        }
        self.next()
    }

    /// # Panics
    /// If the number doesn't fit. [`Iter::remaining`] always does.
    fn count(self) -> usize {
        self.remaining().to_usize().expect("there are more than usize::MAX results")
    }
}

impl<T: Clone> FusedIterator for Iter<'_, T> {}
