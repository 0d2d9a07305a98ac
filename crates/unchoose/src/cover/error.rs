//! What can be wrong with a problem, and how solving one can fail.

use std::io;

use super::MAX_SIZE;
use crate::Stop;

/// Why a [`Builder`](super::Builder) refuses an item or an option. It stays as it was.
///
/// ```
/// use unchoose::cover::{BuildError, Builder};
///
/// assert_eq!(Builder::new().option(['x']), Err(BuildError::Unknown('x')));
/// ```
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum BuildError<I> {
    /// An option has an item that wasn't declared before it.
    #[error("unknown item {0:?}")]
    Unknown(I),
    /// An item is declared twice.
    #[error("the item {0:?} is declared twice")]
    DeclaredTwice(I),
    /// An option has an item twice.
    #[error("the item {0:?} is twice in this option")]
    Repeated(I),
    /// An option gives a primary item a colour.
    #[error("{0:?} is a primary item, and only secondary ones take a colour")]
    ColouredPrimary(I),
    /// An item's lower bound is above its upper one.
    #[error("the bounds of {0:?} are the wrong way round: the lower one comes first")]
    ReversedBounds(I),
    /// An item's upper bound is 0.
    #[error("the upper bound of {0:?} is 0; leave it out, with its options")]
    ZeroBound(I),
    /// The problem would be larger than [`MAX_SIZE`].
    #[error("a problem may have up to {MAX_SIZE} items, options and items in options together")]
    TooLarge,
}

/// Why a list of solutions is not whole.
///
/// ```
/// use unchoose::cover::{Format, Solver, WriteError, read};
///
/// let full: &mut [u8] = &mut [];
/// let outcome = Solver::new(read("a\na")?.cover()).write(Format::Numbers, full);
/// assert!(matches!(outcome, Err(WriteError::Io(_))));
/// # Ok::<(), unchoose::ReadError>(())
/// ```
#[derive(Debug, thiserror::Error)]
pub enum WriteError {
    /// A limit was reached.
    #[error(transparent)]
    Stopped(#[from] Stop),
    /// Writing failed.
    #[error(transparent)]
    Io(#[from] io::Error),
}
