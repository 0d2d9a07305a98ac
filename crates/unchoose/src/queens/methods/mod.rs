//! Three ways to list every solution. They give the same boards in the same order.

mod bitmask;
mod brute;
mod sets;

pub use bitmask::{Bitmask, Bits, Mask, Masks};
pub use brute::Brute;
pub use sets::Sets;

use crate::Problem;

/// A search that fills the rows from the top.
pub trait Queens: Problem {
    /// The column of the queen in each row that is filled.
    fn columns(&self) -> &[usize];
}
