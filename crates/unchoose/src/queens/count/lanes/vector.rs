//! The few operations on 16-bit lanes that the search needs from an instruction set.

/// The lanes of the widest vector.
pub(super) const MOST_LANES: usize = 32;

/// A vector of 16-bit lanes.
///
/// # Safety
/// Every method needs a processor that has the implementing type's instruction set. Those that
/// take a pointer also need [`Self::LANES`] valid values behind it.
pub(super) trait Vector: Copy {
    const LANES: usize = size_of::<Self>() / 2;
    /// Some lanes and where they go, in the form that [`Self::store_packed`] wants.
    type Selection: Copy;

    #[inline(always)]
    unsafe fn load(from: *const u16) -> Self {
        // SAFETY: the caller vouches for the pointer.
        unsafe { from.cast::<Self>().read_unaligned() }
    }

    #[inline(always)]
    unsafe fn store(self, to: *mut u16) {
        // SAFETY: the caller vouches for the pointer.
        unsafe { to.cast::<Self>().write_unaligned(self) }
    }

    unsafe fn splat(value: u16) -> Self;
    unsafe fn and(self, other: Self) -> Self;
    unsafe fn xor(self, other: Self) -> Self;
    /// `self & !other`
    unsafe fn without(self, other: Self) -> Self;
    unsafe fn add(self, other: Self) -> Self;
    unsafe fn sub(self, other: Self) -> Self;
    unsafe fn mul(self, other: Self) -> Self;
    unsafe fn min(self, other: Self) -> Self;
    /// Shifts every lane right by `bits`, which is below 16.
    unsafe fn shr(self, bits: u16) -> Self;
    /// The number of bits in each lane.
    unsafe fn count_bits(self) -> Self;

    /// `self - other`, or 0 where that is negative.
    #[inline(always)]
    unsafe fn excess_over(self, other: Self) -> Self {
        // SAFETY: passed on from the caller.
        unsafe { self.sub(other.min(self)) }
    }

    /// The lowest bit of each lane, and the others.
    #[inline(always)]
    unsafe fn split_lowest(self) -> (Self, Self) {
        // SAFETY: passed on from the caller.
        unsafe {
            let lowest = self.and(Self::splat(0).sub(self));
            (lowest, self.xor(lowest))
        }
    }

    /// Selects the lanes that aren't zero. They go to `end`, which moves past them.
    unsafe fn nonzero(self, end: &mut *mut u16) -> Self::Selection;

    /// The same for two vectors.
    #[inline(always)]
    unsafe fn nonzero_pair(
        self,
        end: &mut *mut u16,
        other: Self,
        other_end: &mut *mut u16,
    ) -> (Self::Selection, Self::Selection) {
        // SAFETY: passed on from the caller.
        unsafe { (self.nonzero(end), other.nonzero(other_end)) }
    }

    /// Stores the selected lanes side by side, `offset` values past where they go. What follows
    /// them, up to a whole vector, is junk.
    unsafe fn store_packed(self, selection: Self::Selection, offset: usize);
}

/// Writes the methods of [`Vector`] that are one expression of the two operands each.
macro_rules! binary_operations {
    ($($name:ident($a:ident, $b:ident) => $body:expr;)*) => {$(
        #[inline(always)]
        #[allow(unused_unsafe, reason = "the portable operations are safe")]
        unsafe fn $name(self, other: Self) -> Self {
            let ($a, $b) = (self, other);
            // SAFETY: the caller vouches for the instruction set.
            unsafe { $body }
        }
    )*};
}
pub(super) use binary_operations;
