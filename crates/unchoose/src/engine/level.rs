//! What a search remembers of each node on its path.

use super::Problem;

/// The choices of one node.
pub(super) struct Level<P: Problem> {
    untried: <P::Choices as IntoIterator>::IntoIter,
    pub tried: usize,
}

/// A choice that has been made, with the siblings that come after it.
pub(super) struct Frame<P: Problem> {
    pub level: Level<P>,
    pub undo: P::Undo,
}

impl<P: Problem> Level<P> {
    #[inline(always)]
    pub fn of(problem: &P) -> Self {
        Self {
            untried: problem.choices().into_iter(),
            tried: 0,
        }
    }

    #[inline(always)]
    pub fn next(&mut self) -> Option<P::Choice> {
        let choice = self.untried.next()?;
        self.tried += 1;
        Some(choice)
    }

    /// The choice with this number, from a level of which none has been tried.
    pub fn jump_to(&mut self, number: usize) -> Option<P::Choice> {
        self.tried = number.checked_add(1)?;
        self.untried.nth(number)
    }

    pub fn most_left(&self) -> usize {
        self.untried.size_hint().1.unwrap_or(usize::MAX)
    }
}
