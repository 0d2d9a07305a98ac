//! What the methods have in common.

use crate::Problem;

/// A search that fills the rows from the top.
///
/// ```
/// use unchoose::Search;
/// use unchoose::queens::{Board, Queens, Sets};
///
/// let mut search = Search::new(Sets::new(&Board::new(6)?));
/// assert_eq!(search.next_solution()?.unwrap().columns(), [1, 3, 5, 0, 2, 4]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub trait Queens: Problem {
    /// The column of the queen in each row that is filled.
    fn columns(&self) -> &[usize];
}
