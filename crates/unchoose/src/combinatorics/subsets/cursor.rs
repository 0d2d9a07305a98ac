//! The tuned generator. Each subset is its parent and one more item, so most take a single write.

use super::SubsetShape;

/// The subsets of this many items at the end are written out, in place of a loop.
const TAIL: usize = 5;

/// Lends one subset after the other, without allocating.
///
/// ```
/// let mut cursor = unchoose::combinatorics::subsets([1, 2, 3]).cursor();
/// let mut products = 0;
/// while let Some(subset) = cursor.advance() {
///     products += subset.iter().product::<i32>();
/// }
/// assert_eq!(products, 24);
/// ```
#[derive(Debug, Clone)]
pub struct SubsetCursor<T> {
    /// Each item as often as it may be used.
    pool: Vec<T>,
    /// For each place in the pool, the number of its item, and where the next item starts.
    numbers: Vec<usize>,
    next_items: Vec<usize>,
    fewest: usize,
    /// The result is the first `len` of these, which came from these places in the pool.
    result: Vec<T>,
    places: Vec<usize>,
    len: usize,
    /// The first place in the pool that can extend the result.
    from: usize,
    /// Whether the result is still to be given.
    is_fresh: bool,
}

impl<T: Clone> SubsetCursor<T> {
    /// It has no results until it is told to [`seek`](Self::seek).
    pub(super) fn new(shape: &SubsetShape, items: &[T]) -> Self {
        let numbers = Vec::from_iter(shape.supply.pool());
        let pool = Vec::from_iter(numbers.iter().map(|&number| items[number].clone()));
        let mut next_items = Vec::with_capacity(pool.len());
        for copies in numbers.chunk_by(usize::eq) {
            let end = next_items.len() + copies.len();
            next_items.resize(end, end);
        }
        Self {
            fewest: shape.fewest,
            result: pool[..shape.most].to_vec(),
            places: vec![0; shape.most],
            len: 0,
            from: pool.len(),
            is_fresh: false,
            pool,
            numbers,
            next_items,
        }
    }

    /// Makes the result with these item numbers the next one. `None` is the end.
    pub(super) fn seek(&mut self, numbers: Option<Vec<usize>>) {
        self.is_fresh = numbers.is_some();
        self.len = 0;
        self.from = if self.is_fresh { 0 } else { self.pool.len() };
        for number in numbers.into_iter().flatten() {
            self.from += self.numbers[self.from..].partition_point(|&other| other < number);
            self.push();
        }
    }

    /// Goes to the next result and lends it.
    #[inline(always)]
    pub fn advance(&mut self) -> Option<&[T]> {
        self.advance_from().map(|(result, _)| result)
    }

    /// The same, with the number of items at its start that are as they were.
    #[inline(always)]
    pub(crate) fn advance_from(&mut self) -> Option<(&[T], usize)> {
        let mut unchanged = 0;
        if !std::mem::take(&mut self.is_fresh) {
            while !self.can_push() {
                self.pop()?;
            }
            unchanged = self.len;
            self.push();
            while self.len < self.fewest {
                self.push();
            }
        }
        Some((&self.result[..self.len], unchanged))
    }

    /// Shows `visit` each remaining result. This is the fastest way through them.
    #[inline]
    pub fn for_each(mut self, mut visit: impl FnMut(&[T])) {
        if self.is_fresh {
            visit(&self.result[..self.len]);
        }
        let tail_start = self.tail_start();
        loop {
            let room = self.result.len() - self.len;
            let has_run = self.len + 1 >= self.fewest;
            if has_run && room >= TAIL && Some(self.from) == tail_start {
                self.visit_tail(&mut visit);
            } else if has_run && room == 1 {
                self.visit_last_place(&mut visit);
            } else if self.can_push() {
                self.push();
                if has_run {
                    visit(&self.result[..self.len]);
                }
                continue;
            }
            if self.pop().is_none() {
                return;
            }
        }
    }

    /// Whether there is room for one more item, and enough are left for the smallest size.
    #[inline(always)]
    fn can_push(&self) -> bool {
        let needed = self.fewest.saturating_sub(self.len).max(1);
        self.len < self.result.len() && needed <= self.pool.len() - self.from
    }

    #[inline(always)]
    fn push(&mut self) {
        self.result[self.len].clone_from(&self.pool[self.from]);
        self.places[self.len] = self.from;
        self.len += 1;
        self.from += 1;
    }

    #[inline(always)]
    fn pop(&mut self) -> Option<()> {
        self.len = self.len.checked_sub(1)?;
        self.from = self.next_items[self.places[self.len]];
        Some(())
    }

    /// Where the last items start, if they all differ.
    fn tail_start(&self) -> Option<usize> {
        let start = self.pool.len().checked_sub(TAIL)?;
        let is_last_copy = |place: usize| self.next_items[place] == place + 1;
        (start..self.pool.len()).all(is_last_copy).then_some(start)
    }

    #[inline(always)]
    fn visit_tail(&mut self, visit: &mut impl FnMut(&[T])) {
        let len = self.len;
        let result = &mut self.result[..len + TAIL];
        let tail: [T; TAIL] = std::array::from_fn(|at| self.pool[self.from + at].clone());
        // The first item takes this place, with all that can follow it. Then the others do.
        macro_rules! unrolled {
            ($place:expr;) => {};
            ($place:expr; $first:literal $($others:literal)*) => {
                result[$place].clone_from(&tail[$first]);
                visit(&result[..$place + 1]);
                unrolled!($place + 1; $($others)*);
                unrolled!($place; $($others)*);
            };
        }
        unrolled!(len; 0 1 2 3 4);
    }

    #[inline(always)]
    fn visit_last_place(&mut self, visit: &mut impl FnMut(&[T])) {
        let result = &mut self.result[..=self.len];
        for place in self.from..self.pool.len() {
            if self.next_items[place] == place + 1 {
                result[self.len].clone_from(&self.pool[place]);
                visit(result);
            }
        }
    }
}
