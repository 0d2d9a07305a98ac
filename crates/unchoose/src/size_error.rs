//! A board that is too large. Checkpoints know of it too, since format 1 names a size.

/// A board that is too large for what was asked.
///
/// ```
/// # #[cfg(feature = "queens")] {
/// use unchoose::queens::{SizeError, count};
///
/// assert_eq!(count(33), Err(SizeError { size: 33, max: 32 }));
/// # }
/// ```
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
#[error("the board's size must be from 0 to {max}, not {size}")]
pub struct SizeError {
    /// The size that was given.
    pub size: usize,
    /// The largest that is allowed.
    pub max: usize,
}

impl SizeError {
    pub(crate) fn check(size: usize, max: usize) -> Result<(), Self> {
        if size <= max {
            Ok(())
        } else {
            Err(Self { size, max })
        }
    }
}
