//! One solution without any search: two staircases of knight's moves.

use std::ops::Range;

use super::SizeError;

/// The largest board for [`construct`].
pub const MAX_CONSTRUCT_SIZE: usize = 100_000_000;

/// The columns of one solution, in constant memory. Only sizes 2 and 3 have none.
///
/// The queens take the odd columns in order and then the even ones. If the size leaves 2 or 3 when
/// divided by 6, the two staircases would share diagonals, and a few queens move to avoid that.
///
/// ```
/// let columns: Vec<usize> = unchoose::queens::construct(1000)?.unwrap().collect();
/// assert!(unchoose::queens::check(&columns).is_ok());
/// # Ok::<(), unchoose::queens::SizeError>(())
/// ```
///
/// # Errors
/// If `size` is above [`MAX_CONSTRUCT_SIZE`].
pub fn construct(size: usize) -> Result<Option<impl Iterator<Item = usize> + Clone>, SizeError> {
    SizeError::check(size, MAX_CONSTRUCT_SIZE)?;
    let staircases: Vec<Range<usize>> = match size % 6 {
        _ if size == 2 || size == 3 => return Ok(None),
        2 => vec![1..size, 2..3, 0..1, 6..size, 4..5],
        3 => vec![3..size, 1..2, 4..size, 0..3],
        _ => vec![1..size, 0..size],
    };
    Ok(Some(
        staircases
            .into_iter()
            .flat_map(|columns| columns.step_by(2)),
    ))
}
