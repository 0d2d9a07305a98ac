//! One lane, for any processor. It still gains from a search that never branches on a state.

use super::routines::routines;
use super::vector::{Vector, binary_operations};

routines!(u16, crowding: 4.0);

impl Vector for u16 {
    /// A lane that isn't selected is stored too, as the junk that the next store overwrites.
    type Selection = *mut u16;

    binary_operations! {
        and(a, b) => a & b;
        xor(a, b) => a ^ b;
        without(a, b) => a & !b;
        add(a, b) => a.wrapping_add(b);
        sub(a, b) => a.wrapping_sub(b);
        mul(a, b) => a.wrapping_mul(b);
        min(a, b) => Ord::min(a, b);
    }

    #[inline(always)]
    unsafe fn splat(value: u16) -> Self {
        value
    }

    #[inline(always)]
    unsafe fn shr(self, bits: u16) -> Self {
        self >> bits
    }

    #[inline(always)]
    unsafe fn count_bits(self) -> Self {
        self.count_ones() as u16
    }

    #[inline(always)]
    unsafe fn nonzero(self, end: &mut *mut u16) -> *mut u16 {
        let start = *end;
        // SAFETY: the caller vouches for the pointer.
        *end = unsafe { start.add(usize::from(self != 0)) };
        start
    }

    #[inline(always)]
    unsafe fn store_packed(self, start: *mut u16, offset: usize) {
        // SAFETY: the caller vouches for the pointer.
        unsafe { self.store(start.add(offset)) }
    }
}
