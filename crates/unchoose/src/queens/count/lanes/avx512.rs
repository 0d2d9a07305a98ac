//! 32 lanes with AVX-512, which left-packs in one instruction.

use std::arch::x86_64::*;

use super::batch::{Batch, Workspace};
use super::vector::{Vector, binary_operations};

#[target_feature(enable = "avx512bw,avx512vbmi2,popcnt")]
pub(super) fn sum(workspace: &mut Workspace, batch: &Batch) -> u128 {
    // SAFETY: this function's features are the ones that the vector uses.
    unsafe { workspace.sum::<__m512i>(batch) }
}

impl Vector for __m512i {
    type Selection = __mmask32;

    binary_operations! {
        and(a, b) => _mm512_and_si512(a, b);
        xor(a, b) => _mm512_xor_si512(a, b);
        without(a, b) => _mm512_andnot_si512(b, a);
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
    unsafe fn above(self, other: Self) -> (__mmask32, usize) {
        // SAFETY: the caller vouches for the instruction set.
        let lanes = unsafe { _mm512_cmpgt_epu16_mask(self, other) };
        (lanes, lanes.count_ones() as usize)
    }

    #[inline(always)]
    unsafe fn store_packed(self, lanes: __mmask32, to: *mut u16) {
        // Packing in a register is far faster on AMD than the instruction that packs into memory.
        // SAFETY: the caller vouches for the instruction set and the pointer.
        unsafe { _mm512_mask_compress_epi16(self, lanes, self).store(to) }
    }
}
