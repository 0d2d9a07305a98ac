//! Watching a search as it runs.

use super::Problem;

/// Is told of every move of a search. `()` is the observer that does nothing and costs nothing.
///
/// ```
/// use unchoose::{Observer, Problem, Search};
///
#[doc = include_str!("stairs.txt")]
/// struct Backtracks(u32);
///
/// impl<P: Problem> Observer<P> for Backtracks {
///     fn unchosen(&mut self, _: &P) {
///         self.0 += 1;
///     }
/// }
///
/// let mut search = Search::new(Stairs { steps_left: 3 }).observe(Backtracks(0));
/// assert_eq!(search.count(), Ok(3));
/// assert_eq!(search.observer().0, 6);
/// ```
#[allow(unused_variables, reason = "the names document the defaults")]
pub trait Observer<P: Problem> {
    /// `choice` is about to be made.
    fn choosing(&mut self, problem: &P, choice: &P::Choice) {}

    /// The search has come to a new node: the root, or the result of a choice.
    fn entered(&mut self, problem: &P) {}

    /// The node just entered is a solution.
    fn solved(&mut self, problem: &P) {}

    /// Nothing below the node just entered is searched: its [bound](crate::Optimise::bound) is no
    /// better than the best so far.
    fn pruned(&mut self, problem: &P) {}

    /// The latest choice has been taken back.
    fn unchosen(&mut self, problem: &P) {}
}

impl<P: Problem> Observer<P> for () {}
