//! One lane, for any processor. It still gains from a search that never branches on a state.

use super::batch::{Batch, Workspace};
use super::vector::{Vector, binary_operations};

pub(super) fn sum(workspace: &mut Workspace, batch: &Batch) -> u128 {
    // SAFETY: a plain integer needs no instruction set.
    unsafe { workspace.sum::<u16>(batch) }
}

impl Vector for u16 {
    /// A lane that isn't selected is stored too, as the junk that the next store overwrites.
    type Selection = ();

    binary_operations! {
        and(a, b) => a & b;
        xor(a, b) => a ^ b;
        without(a, b) => a & !b;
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
    unsafe fn above(self, other: Self) -> ((), usize) {
        ((), usize::from(self > other))
    }

    #[inline(always)]
    unsafe fn store_packed(self, (): (), to: *mut u16) {
        // SAFETY: the caller vouches for the pointer.
        unsafe { self.store(to) }
    }
}
