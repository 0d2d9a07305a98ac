//! Sets of lines as the bits of an integer.

use num_traits::{PrimInt, Unsigned, WrappingNeg};

/// An unsigned integer with one bit for each column. The narrowest that fits a row is the fastest.
///
/// ```
/// use unchoose::queens::{Bitmask, Board};
///
/// let board = Board::new(12)?;
/// assert!(Bitmask::<u16>::new(&board).is_ok());
/// assert!(Bitmask::<u8>::new(&board).is_err());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub trait Mask: PrimInt + Unsigned + WrappingNeg {}

impl<M: PrimInt + Unsigned + WrappingNeg> Mask for M {}

/// The set bits of a mask, lowest first, each as a mask of its own.
#[derive(Debug, Clone)]
pub struct Bits<M>(pub M);

impl<M: Mask> Iterator for Bits<M> {
    type Item = M;

    fn next(&mut self) -> Option<M> {
        if self.0.is_zero() {
            return None;
        }
        let lowest = self.0 & self.0.wrapping_neg();
        self.0 = self.0 ^ lowest;
        Some(lowest)
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        let bits = self.0.count_ones() as usize;
        (bits, Some(bits))
    }
}
