//! Backtracking with three sets.

use std::collections::HashSet;

use super::Queens;
use crate::Problem;
use crate::queens::Board;

/// Places a queen in each row, on a column and two diagonals that no queen holds yet.
///
/// Row − column is the same along a falling diagonal, and row + column along a rising one.
///
/// ```
/// use unchoose::Search;
/// use unchoose::queens::{Board, Sets};
///
/// let mut search = Search::new(Sets::new(&Board::new(4)?));
/// assert_eq!(search.count(), Ok(2));
/// assert_eq!(search.stats().nodes, 17);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Sets {
    allowed: Vec<u128>,
    pub(in crate::queens) columns: Vec<usize>,
    pub(in crate::queens) used_columns: HashSet<usize>,
    pub(in crate::queens) used_differences: HashSet<isize>,
    pub(in crate::queens) used_sums: HashSet<usize>,
}

impl Sets {
    /// The search of `board`.
    pub fn new(board: &Board) -> Self {
        Self {
            allowed: board.allowed(),
            columns: Vec::new(),
            used_columns: HashSet::new(),
            used_differences: HashSet::new(),
            used_sums: HashSet::new(),
        }
    }

    pub(in crate::queens) fn is_safe(&self, row: usize, column: usize) -> bool {
        !self.used_columns.contains(&column)
            && !self.used_differences.contains(&difference(row, column))
            && !self.used_sums.contains(&(row + column))
    }
}

fn difference(row: usize, column: usize) -> isize {
    row as isize - column as isize
}

impl Problem for Sets {
    type Choice = usize;
    type Choices = Vec<usize>;
    type Undo = usize;

    fn is_solution(&self) -> bool {
        self.columns.len() == self.allowed.len()
    }

    fn choices(&self) -> Vec<usize> {
        let row = self.columns.len();
        let Some(allowed) = self.allowed.get(row) else {
            return Vec::new();
        };
        (0..self.allowed.len())
            .filter(|&column| allowed >> column & 1 == 1 && self.is_safe(row, column))
            .collect()
    }

    fn choose(&mut self, column: usize) -> usize {
        let row = self.columns.len();
        self.used_columns.insert(column);
        self.used_differences.insert(difference(row, column));
        self.used_sums.insert(row + column);
        self.columns.push(column);
        column
    }

    fn unchoose(&mut self, column: usize) {
        self.columns.pop();
        let row = self.columns.len();
        self.used_columns.remove(&column);
        self.used_differences.remove(&difference(row, column));
        self.used_sums.remove(&(row + column));
    }
}

impl Queens for Sets {
    fn columns(&self) -> &[usize] {
        &self.columns
    }
}
