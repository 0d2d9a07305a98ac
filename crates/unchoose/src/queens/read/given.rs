//! What a text of boards comes to.

use crate::queens::Board;

/// What a text holds.
///
/// ```
/// use unchoose::queens::{Given, read};
///
/// assert!(matches!(read(".Q..\n....\nX...\n....")?, Given::Board(_)));
/// assert!(matches!(read("1 3 0 2")?, Given::Full(_)));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Given {
    /// A board to be filled.
    Board(Board),
    /// One or more boards of any size with a queen in each row, as their columns: they only need a
    /// [`check`](crate::queens::check).
    Full(Vec<Vec<usize>>),
}
