//! Generate, then test.

use super::Queens;
use crate::Problem;
use crate::queens::Board;

/// Generates each permutation of the columns, and tests the diagonals only when it is complete.
///
/// ```
/// use unchoose::Search;
/// use unchoose::queens::{Board, Brute};
///
/// let mut search = Search::new(Brute::new(&Board::new(4)?));
/// assert_eq!(search.count(), Ok(2));
/// assert_eq!(search.stats().nodes, 65);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Brute {
    allowed: Vec<u128>,
    columns: Vec<usize>,
}

impl Brute {
    /// The search of `board`.
    pub fn new(board: &Board) -> Self {
        Self {
            allowed: board.allowed(),
            columns: Vec::new(),
        }
    }

    fn shares_a_diagonal(&self) -> bool {
        let columns = &self.columns;
        (0..columns.len())
            .any(|row| (0..row).any(|above| columns[row].abs_diff(columns[above]) == row - above))
    }
}

impl Problem for Brute {
    type Choice = usize;
    type Choices = Vec<usize>;
    type Undo = ();

    fn is_solution(&self) -> bool {
        self.columns.len() == self.allowed.len() && !self.shares_a_diagonal()
    }

    fn choices(&self) -> Vec<usize> {
        let Some(allowed) = self.allowed.get(self.columns.len()) else {
            return Vec::new();
        };
        (0..self.allowed.len())
            .filter(|column| allowed >> column & 1 == 1 && !self.columns.contains(column))
            .collect()
    }

    fn choose(&mut self, column: usize) {
        self.columns.push(column);
    }

    fn unchoose(&mut self, (): ()) {
        self.columns.pop();
    }
}

impl Queens for Brute {
    fn columns(&self) -> &[usize] {
        &self.columns
    }
}
