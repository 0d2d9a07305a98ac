//! The search that always fills the most pressing row or column next.

use super::lines::{Branch, Lines};
use super::narrow;
use super::wide::Wide;
use crate::Problem;
use crate::engine::Random;
use crate::queens::{Board, Square};

/// Places the next queen in a row or column with the fewest open squares.
///
/// On a crowded board its tree is far smaller than that of a search from the top row down, but its
/// solutions come in no useful order. [`Completer`](super::Completer) runs it for you.
#[derive(Debug, Clone)]
pub struct Completion {
    lines: Box<dyn Lines>,
    /// One for the root and one for each choice.
    branches: Vec<Branch>,
    seed: Option<u64>,
}

impl Completion {
    /// The tuned search of `board`.
    pub fn new(board: &Board) -> Self {
        narrow::fitting(&board.allowed()).map_or_else(|| Self::plain(board), Self::over)
    }

    /// The plain search, which the tuned one is tested against.
    pub fn plain(board: &Board) -> Self {
        Self::over(Box::new(Wide::new(&board.allowed())))
    }

    /// The same search, trying each line's squares in an order that `seed` fixes.
    #[must_use]
    pub fn shuffled(&self, seed: u64) -> Self {
        Self { seed: Some(seed), ..self.clone() }
    }

    /// The column of the queen in each row. It is empty unless this is a solution.
    pub fn columns(&self) -> Vec<usize> {
        if self.is_solution() { self.lines.columns() } else { Vec::new() }
    }

    fn over(mut lines: Box<dyn Lines>) -> Self {
        Self { branches: vec![lines.push(None)], lines, seed: None }
    }
}

impl Problem for Completion {
    type Choice = Square;
    type Choices = Vec<Square>;
    type Undo = ();

    fn is_solution(&self) -> bool {
        matches!(self.branches.last(), Some(Branch::Solved))
    }

    fn choices(&self) -> Vec<Square> {
        let Some(Branch::Among(squares)) = self.branches.last() else { return Vec::new() };
        let mut squares = squares.clone();
        if let Some(seed) = self.seed {
            Random::stream(seed, self.branches.len()).shuffle(&mut squares);
        }
        squares
    }

    fn choose(&mut self, queen: Square) {
        self.branches.push(self.lines.push(Some(queen)));
    }

    fn unchoose(&mut self, (): ()) {
        self.branches.pop();
        self.lines.pop();
    }
}
