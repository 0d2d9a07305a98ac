//! The ways that a search for a dictionary's words goes without an answer.

use super::{Dictionary, Grid};
use crate::Stop;

/// Why a search for the words of a [`Dictionary`] has no answer.
///
/// ```
/// use unchoose::words::{Case, Dictionary, Error, Finder, Grid, Neighbours};
///
/// let dictionary = Dictionary::read("tea", Case::Ignored)?;
/// let grid = Grid::read("TEA", Case::Sensitive)?;
/// assert_eq!(Finder::new(&grid, Neighbours::Four).words(&dictionary), Err(Error::CaseDiffers));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A limit was reached.
    #[error(transparent)]
    Stopped(#[from] Stop),
    /// The two were read with a different [`Case`](super::Case).
    #[error("the dictionary and the grid must both ignore letter case, or both heed it")]
    CaseDiffers,
}

pub(super) fn check_case(dictionary: &Dictionary, grid: &Grid) -> Result<(), Error> {
    if dictionary.case == grid.case {
        Ok(())
    } else {
        Err(Error::CaseDiffers)
    }
}
