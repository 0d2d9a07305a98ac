//! 8 lanes with Arm's NEON, left-packed by a table of shuffles.

use std::arch::aarch64::*;

use super::routines::routines;
use super::vector::{PACK_EIGHT, Vector, binary_operations};

routines!(uint16x8_t, features: "neon", crowding: 6);

impl Vector for uint16x8_t {
    type Selection = (uint8x16_t, *mut u16);

    binary_operations! {
        and(a, b) => vandq_u16(a, b);
        xor(a, b) => veorq_u16(a, b);
        without(a, b) => vbicq_u16(a, b);
        add(a, b) => vaddq_u16(a, b);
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
    unsafe fn count_bits(self) -> Self {
        // SAFETY: the caller vouches for the instruction set.
        unsafe { vpaddlq_u8(vcntq_u8(vreinterpretq_u8_u16(self))) }
    }

    #[inline(always)]
    unsafe fn nonzero(self, end: &mut *mut u16) -> Self::Selection {
        // One sum gives both: a bit for each lane in its low byte, and their number in its high
        // byte.
        const MARKS: [u16; 8] = [0x101, 0x102, 0x104, 0x108, 0x110, 0x120, 0x140, 0x180];
        // SAFETY: the caller vouches for the instruction set and the pointer, and both loads read
        // 16-byte values.
        unsafe {
            let zeros = usize::from(vaddvq_u16(vceqzq_u16(self).and(Self::load(MARKS.as_ptr()))));
            let start = *end;
            *end = start.add(Self::LANES - (zeros >> 8));
            (
                vld1q_u8((&raw const PACK_EIGHT[zeros & 0xFF]).cast()),
                start,
            )
        }
    }

    #[inline(always)]
    unsafe fn store_packed(self, (shuffle, start): Self::Selection, offset: usize) {
        // SAFETY: the caller vouches for the instruction set and the pointer.
        unsafe {
            let packed = vqtbl1q_u8(vreinterpretq_u8_u16(self), shuffle);
            vreinterpretq_u16_u8(packed).store(start.add(offset))
        }
    }
}
