//! What a text of boards comes to.

use crate::queens::Board;

/// What a text holds.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Given {
    /// A board to be filled.
    Board(Board),
    /// One or more boards of any size with a queen in each row, as their columns: they only need a
    /// [`check`](crate::queens::check).
    Full(Vec<Vec<usize>>),
}
