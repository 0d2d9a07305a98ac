//! What the search of a constrained board needs to know: the open squares of each row and column.

use std::fmt::Debug;

use crate::Square;

/// What to do at one node.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(super) enum Branch {
    /// Every line has its queen.
    Solved,
    /// Try each open square of one line. A dead end has none.
    Among(Vec<Square>),
}

/// A stack of boards, each with more queens than the one below it.
pub(super) trait OpenSquares: Debug + Send + Sync {
    /// Pushes the top board with `queen` on it, and perhaps with the queens that this forces.
    fn push(&mut self, queen: Option<Square>) -> Branch;

    fn pop(&mut self);

    /// The first open column of each row of the top board.
    fn columns(&self) -> Vec<usize>;

    /// A mask for each row and column of the top board, to compare two of one kind by.
    fn masks(&self) -> Vec<u128>;

    fn boxed_clone(&self) -> Box<dyn OpenSquares>;
}

impl Clone for Box<dyn OpenSquares> {
    fn clone(&self) -> Self {
        self.boxed_clone()
    }
}

impl PartialEq for dyn OpenSquares {
    fn eq(&self, other: &Self) -> bool {
        self.masks() == other.masks()
    }
}
