//! The results, lent one at a time.

use super::generator::Generator;

/// Lends one result after the other, without allocating.
///
/// ```
/// let pairs = unchoose::combinatorics::combinations([1, 2, 3], 2);
/// let mut cursor = pairs.cursor();
/// let mut products = 0;
/// while let Some(pair) = cursor.advance() {
///     products += pair[0] * pair[1];
/// }
/// assert_eq!(products, 11);
/// ```
#[derive(Debug, Clone)]
pub struct Cursor<'a, T>(pub(super) Generator<T, &'a [T]>);

impl<T: Clone> Cursor<'_, T> {
    /// Goes to the next result and lends it.
    #[inline(always)]
    pub fn advance(&mut self) -> Option<&[T]> {
        self.0.advance()
    }

    /// Shows `visit` each remaining result. This is the fastest way through them.
    #[inline]
    pub fn for_each(self, visit: impl FnMut(&[T])) {
        self.0.for_each(visit);
    }
}
