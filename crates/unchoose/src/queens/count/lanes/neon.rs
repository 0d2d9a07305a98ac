//! 8 lanes with Arm's NEON, left-packed by a table of shuffles.

use std::arch::aarch64::*;

use super::packing::PACK_EIGHT;
use super::routines::routines;
use super::vector::{Vector, binary_operations};

routines!(uint16x8_t, features: "neon", crowding: 5.6);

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
        const BITS: [u16; 8] = [1, 2, 4, 8, 16, 32, 64, 128];
        // SAFETY: the caller vouches for the instruction set and the pointer, and both loads read
        // 16-byte values.
        unsafe {
            let zeros = vaddvq_u16(vceqzq_u16(self).and(Self::load(BITS.as_ptr())));
            let packing = &PACK_EIGHT[usize::from(zeros as u8)];
            let start = *end;
            *end = start.byte_add(packing.length);
            (vld1q_u8((&raw const packing.shuffle).cast()), start)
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
