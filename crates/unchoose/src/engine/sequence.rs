//! The short form of a problem: two closures over the choices made so far.

use std::fmt;
use std::ops::Deref;

use super::{Problem, Search};

/// A problem whose whole state is the list of its choices. It derefs to that list.
///
/// ```
/// use unchoose::{Control, Estimate, Sequence};
///
/// let next = |word: &[u8]| if word.len() < 10 { 0..2 } else { 0..0 };
/// let bits = Sequence::new(next, |word| word.len() == 10);
/// assert_eq!(Estimate::of(bits, 100, 1, &Control::new())?.solutions.value, 1024.0);
/// # Ok::<(), unchoose::Stop>(())
/// ```
#[derive(Clone)]
pub struct Sequence<T, C, S> {
    chosen: Vec<T>,
    choices: C,
    is_solution: S,
}

impl<T, I, C, S> Sequence<T, C, S>
where
    I: IntoIterator<Item = T>,
    C: Fn(&[T]) -> I,
    S: Fn(&[T]) -> bool,
{
    /// Starts from the empty list. `choices` says what may come next.
    pub fn new(choices: C, is_solution: S) -> Self {
        Self {
            chosen: Vec::new(),
            choices,
            is_solution,
        }
    }
}

impl<T, I, C, S> Search<Sequence<T, C, S>>
where
    I: IntoIterator<Item = T>,
    C: Fn(&[T]) -> I,
    S: Fn(&[T]) -> bool,
{
    /// The search of a [`Sequence`]. Each closure is given the choices made so far.
    ///
    /// What `choices` returns can't borrow them, so `collect` an iterator that does.
    ///
    /// ```
    /// use unchoose::Search;
    ///
    /// let later = |taken: &[u32]| taken.last().map_or(1, |last| last + 1)..=2;
    /// let subsets = Search::from_fn(later, |_| true).solutions(|taken| taken.to_vec());
    /// assert!(subsets.eq([vec![], vec![1], vec![1, 2], vec![2]]));
    /// ```
    pub fn from_fn(choices: C, is_solution: S) -> Self {
        Self::new(Sequence::new(choices, is_solution))
    }
}

impl<T, I, C, S> Problem for Sequence<T, C, S>
where
    I: IntoIterator<Item = T>,
    C: Fn(&[T]) -> I,
    S: Fn(&[T]) -> bool,
{
    type Choice = T;
    type Choices = I;
    type Undo = ();

    fn is_solution(&self) -> bool {
        (self.is_solution)(&self.chosen)
    }

    fn choices(&self) -> I {
        (self.choices)(&self.chosen)
    }

    fn choose(&mut self, choice: T) {
        self.chosen.push(choice);
    }

    fn unchoose(&mut self, (): ()) {
        self.chosen.pop();
    }
}

impl<T, C, S> Deref for Sequence<T, C, S> {
    type Target = [T];

    fn deref(&self) -> &[T] {
        &self.chosen
    }
}

impl<T: PartialEq, C, S> PartialEq for Sequence<T, C, S> {
    fn eq(&self, other: &Self) -> bool {
        self.chosen == other.chosen
    }
}

impl<T: fmt::Debug, C, S> fmt::Debug for Sequence<T, C, S> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.chosen.fmt(out)
    }
}
