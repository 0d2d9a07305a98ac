//! N-Queens: n queens on a board of n × n squares, no two of which attack each other.
//!
//! A solution is given as its *columns*: the column of the queen in each row, counted from 0.
//!
//! | To | Use |
//! | --- | --- |
//! | list every solution | [`solve`], [`solutions`], or a [`Search`] of [`Brute`], [`Sets`], [`Bitmask`] or [`Sweep`] |
//! | count them | [`count()`], or a [`Counter`](count::Counter) for long counts |
//! | check one | [`check`] |
//! | start from placed queens or blocked squares | a [`Board`], perhaps from [`read`], and a [`Completer`] |
//! | get one on a huge board | [`construct`] |
//! | leave out mirror images and turns | [`Unique`], [`count_unique`] |

#[cfg(feature = "animation")]
mod animate;
mod board;
mod check;
mod complete;
mod construct;
pub mod count;
mod methods;
mod read;
mod symmetry;

#[cfg(feature = "animation")]
pub use animate::animate;
pub use board::{Board, BoardError, MAX_SIZE, SizeError, Square};
pub use check::{Attack, Flaw, Line, check};
pub use complete::{Completer, Completion};
pub use construct::{MAX_CONSTRUCT_SIZE, construct};
pub use methods::{Bitmask, Bits, Brute, Mask, Masks, Queens, Sets, Sweep};
pub use read::{Given, read, read_as};
pub use symmetry::{Symmetric, Turn, Unique, class_size, count_classes, count_unique, images, is_smallest};

pub use crate::ReadError;
use crate::Search;

/// The largest size that [`solve`] takes. The boards of size 16 would fill over 10 GB.
pub const MAX_SOLVE_SIZE: usize = 15;

/// Every solution, [drawn](draw), in lexicographic order of the columns.
///
/// ```
/// let boards = unchoose::queens::solve(4)?;
/// assert_eq!(boards, [[".Q..", "...Q", "Q...", "..Q."], ["..Q.", "Q...", "...Q", ".Q.."]]);
/// # Ok::<(), unchoose::queens::SizeError>(())
/// ```
///
/// # Errors
/// If `size` is above [`MAX_SOLVE_SIZE`]. [`solutions`] streams larger boards.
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
/// If `size` is above [`MAX_SIZE`].
pub fn solutions(size: usize) -> Result<impl Iterator<Item = Vec<usize>>, SizeError> {
    let queens = Bitmask::<u128>::new(&Board::new(size)?)?;
    Ok(Search::new(queens).solutions(|found| found.columns().to_vec()))
}

/// The number of solutions, from the fastest kernel on all cores.
///
/// # Errors
/// If `size` is above [`MAX_COUNT_SIZE`](count::MAX_COUNT_SIZE).
pub fn count(size: usize) -> Result<u128, SizeError> {
    Ok(count::Counter::new(size)?.count().expect("nothing stops or fails a count on the processor"))
}

/// A board as rows of `Q` and `.`.
pub fn draw(columns: &[usize]) -> Vec<String> {
    let row = |&queen: &usize| (0..columns.len()).map(|column| if column == queen { 'Q' } else { '.' }).collect();
    columns.iter().map(row).collect()
}
