//! 8 lanes with Arm's NEON, left-packed by a table of shuffles.

use std::arch::aarch64::*;

use super::batch::{Batch, Workspace};
use super::vector::{PACK_EIGHT, Vector, binary_operations};

#[target_feature(enable = "neon")]
pub(super) fn sum(workspace: &mut Workspace, batch: &Batch) -> u128 {
    // SAFETY: this function's feature is the one that the vector uses.
    unsafe { workspace.sum::<uint16x8_t>(batch) }
}

impl Vector for uint16x8_t {
    type Selection = uint8x16_t;

    binary_operations! {
        and(a, b) => vandq_u16(a, b);
        xor(a, b) => veorq_u16(a, b);
        without(a, b) => vbicq_u16(a, b);
        sub(a, b) => vsubq_u16(a, b);
        mul(a, b) => vmulq_u16(a, b);
        min(a, b) => vminq_u16(a, b);
    }

    #[inline(always)]
    unsafe fn splat(value: u16) -> Self {
        // SAFETY: the caller vouches for the instruction set.
        unsafe { vdupq_n_u16(value) }
    }

    #[inline(always)]
    unsafe fn shr(self, bits: u16) -> Self {
        // SAFETY: the caller vouches for the instruction set.
        unsafe { vshlq_u16(self, vdupq_n_s16(-(bits as i16))) }
    }

    #[inline(always)]
    unsafe fn above(self, other: Self) -> (uint8x16_t, usize) {
        // One sum gives both: a bit for each lane in its low byte, and their number in its high
        // byte.
        const MARKS: [u16; 8] = [0x101, 0x102, 0x104, 0x108, 0x110, 0x120, 0x140, 0x180];
        // SAFETY: the caller vouches for the instruction set, and both loads read 16-byte values.
        unsafe {
            let marks = usize::from(vaddvq_u16(
                vcgtq_u16(self, other).and(Self::load(MARKS.as_ptr())),
            ));
            (
                vld1q_u8((&raw const PACK_EIGHT[marks & 0xFF]).cast()),
                marks >> 8,
            )
        }
    }

    #[inline(always)]
    unsafe fn store_packed(self, shuffle: uint8x16_t, to: *mut u16) {
        // SAFETY: the caller vouches for the instruction set and the pointer.
        unsafe { vreinterpretq_u16_u8(vqtbl1q_u8(vreinterpretq_u8_u16(self), shuffle)).store(to) }
    }
}
