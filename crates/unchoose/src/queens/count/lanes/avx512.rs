//! 32 lanes with AVX-512, which left-packs in one instruction.

use std::arch::x86_64::*;

use super::routines::routines;
use super::vector::{Vector, binary_operations};

routines!(__m512i, features: "avx512bw,avx512vbmi2,avx512bitalg,popcnt", crowding: 5.6);

impl Vector for __m512i {
    type Selection = (__mmask32, *mut u16);

    binary_operations! {
        and(a, b) => _mm512_and_si512(a, b);
        xor(a, b) => _mm512_xor_si512(a, b);
        without(a, b) => _mm512_andnot_si512(b, a);
        add(a, b) => _mm512_add_epi16(a, b);
        sub(a, b) => _mm512_sub_epi16(a, b);
        mul(a, b) => _mm512_mullo_epi16(a, b);
        min(a, b) => _mm512_min_epu16(a, b);
    }

    #[inline(always)]
    unsafe fn splat(value: u16) -> Self {
        // SAFETY: the caller vouches for the instruction set.
        unsafe { _mm512_set1_epi16(value as i16) }
    }

    #[inline(always)]
    unsafe fn shr(self, bits: u16) -> Self {
        // SAFETY: the caller vouches for the instruction set.
        unsafe { _mm512_srl_epi16(self, _mm_cvtsi32_si128(bits.into())) }
    }

    #[inline(always)]
    unsafe fn count_bits(self) -> Self {
        // SAFETY: the caller vouches for the instruction set.
        unsafe { _mm512_popcnt_epi16(self) }
    }

    #[inline(always)]
    unsafe fn nonzero(self, end: &mut *mut u16) -> Self::Selection {
        // SAFETY: the caller vouches for the instruction set and the pointer.
        unsafe {
            let lanes = _mm512_test_epi16_mask(self, self);
            let start = *end;
            *end = start.add(lanes.count_ones() as usize);
            (lanes, start)
        }
    }

    #[inline(always)]
    unsafe fn store_packed(self, (lanes, start): Self::Selection, offset: usize) {
        // Packing in a register is far faster on AMD than the instruction that packs into memory.
        // SAFETY: the caller vouches for the instruction set and the pointer.
        unsafe { _mm512_mask_compress_epi16(self, lanes, self).store(start.add(offset)) }
    }
}
