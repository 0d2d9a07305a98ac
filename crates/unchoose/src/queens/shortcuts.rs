//! The usual questions about an empty board, each in one call.

use super::count::Counter;
use super::{Bitmask, Board, Queens, SizeError};
use crate::Search;

/// The largest size that [`solve`] takes. The boards of size 16 would fill over 10 GB.
const MAX_SOLVE_SIZE: usize = 15;

/// Every solution, [drawn](draw), in lexicographic order of the columns.
///
/// ```
/// let boards = unchoose::queens::solve(4)?;
/// assert_eq!(boards, [[".Q..", "...Q", "Q...", "..Q."], ["..Q.", "Q...", "...Q", ".Q.."]]);
/// # Ok::<(), unchoose::queens::SizeError>(())
/// ```
///
/// # Errors
/// If `size` is above 15. [`solutions`] streams larger boards.
pub fn solve(size: usize) -> Result<Vec<Vec<String>>, SizeError> {
    SizeError::check(size, MAX_SOLVE_SIZE)?;
    Ok(solutions(size)?.map(|columns| draw(&columns)).collect())
}

/// The columns of every solution, found one at a time, in lexicographic order.
///
/// ```
/// assert_eq!(unchoose::queens::solutions(8)?.next(), Some(vec![0, 4, 7, 5, 2, 6, 1, 3]));
/// # Ok::<(), unchoose::queens::SizeError>(())
/// ```
///
/// # Errors
/// If `size` is above [`MAX_SIZE`](super::MAX_SIZE).
pub fn solutions(size: usize) -> Result<impl Iterator<Item = Vec<usize>>, SizeError> {
    let queens = Bitmask::<u128>::new(&Board::new(size)?)?;
    Ok(Search::new(queens).solutions(|found| found.columns().to_vec()))
}

/// The number of solutions, from the fastest kernel on all cores.
///
/// ```
/// assert_eq!(unchoose::queens::count(12), Ok(14_200));
/// ```
///
/// # Errors
/// If `size` is above [`MAX_COUNT_SIZE`](super::count::MAX_COUNT_SIZE).
pub fn count(size: usize) -> Result<u128, SizeError> {
    Counter::new(size).map(count_to_the_end)
}

/// The number of classes of solutions that rotations and mirrors turn into each other.
///
/// ```
/// assert_eq!(unchoose::queens::count_unique(8), Ok(12));
/// ```
///
/// # Errors
/// As for [`count`].
pub fn count_unique(size: usize) -> Result<u128, SizeError> {
    Counter::new(size)
        .map(Counter::unique)
        .map(count_to_the_end)
}

fn count_to_the_end(counter: Counter) -> u128 {
    counter
        .count()
        .expect("nothing stops or fails a count on the processor")
}

/// A board as rows of `Q` and `.`.
///
/// ```
/// assert_eq!(unchoose::queens::draw(&[1, 3, 0, 2]), [".Q..", "...Q", "Q...", "..Q."]);
/// ```
pub fn draw(columns: &[usize]) -> Vec<String> {
    let row = |&queen: &usize| {
        (0..columns.len())
            .map(|column| if column == queen { 'Q' } else { '.' })
            .collect()
    };
    columns.iter().map(row).collect()
}
