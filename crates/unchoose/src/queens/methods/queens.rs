//! What the methods have in common.

use crate::Problem;

/// A search that fills the rows from the top.
pub trait Queens: Problem {
    /// The column of the queen in each row that is filled.
    fn columns(&self) -> &[usize];
}
