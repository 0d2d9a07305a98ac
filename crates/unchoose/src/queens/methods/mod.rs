//! Three teaching methods and a tuned one to list every solution. They give the same boards in the same order.

mod bitmask;
mod brute;
mod sets;
mod sweep;

pub use bitmask::{Bitmask, Bits, Mask, Masks};
pub use brute::Brute;
pub use sets::Sets;
pub use sweep::Sweep;

use crate::Problem;

/// A search that fills the rows from the top.
pub trait Queens: Problem {
    /// The column of the queen in each row that is filled.
    fn columns(&self) -> &[usize];
}
