//! What a problem tells the engine.

/// A partial solution that can be extended by one choice, and taken back again.
///
/// Each state that the choices reach is a *node* of the search tree. Any node may be a solution,
/// the first one included, and a solution may have choices of its own.
///
/// ```
/// use unchoose::{Problem, Search};
///
/// /// The words of so many pairs of brackets in which each closes an open one.
/// struct Brackets {
///     pairs: usize,
///     word: String,
/// }
///
/// impl Problem for Brackets {
///     type Choice = char;
///     type Choices = Vec<char>;
///     type Undo = ();
///
///     fn is_solution(&self) -> bool {
///         self.word.len() == 2 * self.pairs
///     }
///     fn choices(&self) -> Vec<char> {
///         let opened = self.word.matches('(').count();
///         let closed = self.word.len() - opened;
///         let open = (opened < self.pairs).then_some('(');
///         let close = (closed < opened).then_some(')');
///         open.into_iter().chain(close).collect()
///     }
///     fn choose(&mut self, bracket: char) {
///         self.word.push(bracket);
///     }
///     fn unchoose(&mut self, (): ()) {
///         self.word.pop();
///     }
/// }
///
/// let search = Search::new(Brackets { pairs: 2, word: String::new() });
/// assert!(search.solutions(|found| found.word.clone()).eq(["(())", "()()"]));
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
    /// Their order may vary, as that of a `HashSet` does, and they may depend on what the search
    /// has found so far. Only positions and checkpoints need the same state to give the same
    /// choices, and they check for it.
    fn choices(&self) -> Self::Choices;

    /// Extends the state by one of its choices. It may panic on any other.
    fn choose(&mut self, choice: Self::Choice) -> Self::Undo;

    /// Takes back the latest choice. [`check_undo`](crate::check_undo) tests that it does.
    fn unchoose(&mut self, undo: Self::Undo);
}
