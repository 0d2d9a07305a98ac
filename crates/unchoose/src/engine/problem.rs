//! What a problem tells the engine.

/// A partial solution that can be extended by one choice, and taken back again.
///
/// Each state that the choices reach is a *node* of the search tree. Any node may be a solution,
/// the first one included, and a solution may have choices of its own.
///
/// ```
/// use unchoose::{Problem, Search};
///
/// /// The ways to climb a staircase one or two steps at a time.
/// struct Stairs {
///     steps_left: u32,
/// }
///
/// impl Problem for Stairs {
///     type Choice = u32;
///     type Choices = std::ops::RangeInclusive<u32>;
///     type Undo = u32;
///
///     fn is_solution(&self) -> bool {
///         self.steps_left == 0
///     }
///     fn choices(&self) -> Self::Choices {
///         1..=self.steps_left.min(2)
///     }
///     fn choose(&mut self, stride: u32) -> u32 {
///         self.steps_left -= stride;
///         stride
///     }
///     fn unchoose(&mut self, stride: u32) {
///         self.steps_left += stride;
///     }
/// }
///
/// assert_eq!(Search::new(Stairs { steps_left: 10 }).count(), Ok(89));
/// ```
pub trait Problem {
    /// One way to extend the current state.
    type Choice;
    /// The choices of one node: a range, a `Vec`, or any iterator that doesn't borrow the problem.
    type Choices: IntoIterator<Item = Self::Choice>;
    /// What [`unchoose`](Self::unchoose) needs to know to take a choice back.
    type Undo;

    /// Whether the current state is a solution.
    fn is_solution(&self) -> bool;

    /// The choices worth trying, in order. Leaving out the hopeless ones is what prunes the tree.
    ///
    /// The same state must always give the same choices: threads and positions find a node again
    /// by the numbers of the choices that led to it.
    fn choices(&self) -> Self::Choices;

    /// Extends the state by one of its choices. It may panic on any other.
    fn choose(&mut self, choice: Self::Choice) -> Self::Undo;

    /// Takes back the latest choice. [`check_undo`](crate::check_undo) tests that it does.
    fn unchoose(&mut self, undo: Self::Undo);
}
