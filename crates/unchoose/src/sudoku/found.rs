//! What a solver reports of one puzzle.

use super::Grid;

/// Its solutions, counted up to a limit, and the first of them.
#[derive(Debug, Default)]
pub(super) struct Found {
    pub solutions: u64,
    pub first: Option<Grid>,
}
