//! Three teaching methods and a tuned one to list every solution. They give the same boards in the
//! same order.

mod bitmask;
mod brute;
mod queens;
mod sets;
mod sweep;

pub use bitmask::Bitmask;
pub(super) use bitmask::Masks;
pub use brute::Brute;
pub use queens::Queens;
pub use sets::Sets;
pub(super) use sweep::RowSweep;
