//! 16 lanes with AVX2, left-packed as two halves by a table of shuffles.

use std::arch::x86_64::*;

use super::batch::{Batch, Workspace};
use super::vector::{PACK_EIGHT, Vector, binary_operations};

#[target_feature(enable = "avx2,popcnt")]
pub(super) fn sum(workspace: &mut Workspace, batch: &Batch) -> u128 {
    // SAFETY: this function's features are the ones that the vector uses.
    unsafe { workspace.sum::<__m256i>(batch) }
}

impl Vector for __m256i {
    /// The shuffle of both halves, and the number of lanes selected in the lower.
    type Selection = (Self, usize);

    binary_operations! {
        and(a, b) => _mm256_and_si256(a, b);
        xor(a, b) => _mm256_xor_si256(a, b);
        without(a, b) => _mm256_andnot_si256(b, a);
        sub(a, b) => _mm256_sub_epi16(a, b);
        mul(a, b) => _mm256_mullo_epi16(a, b);
        min(a, b) => _mm256_min_epu16(a, b);
    }

    #[inline(always)]
    unsafe fn splat(value: u16) -> Self {
        // SAFETY: the caller vouches for the instruction set.
        unsafe { _mm256_set1_epi16(value as i16) }
    }

    #[inline(always)]
    unsafe fn shr(self, bits: u16) -> Self {
        // SAFETY: the caller vouches for the instruction set.
        unsafe { _mm256_srl_epi16(self, _mm_cvtsi32_si128(bits.into())) }
    }

    #[inline(always)]
    unsafe fn above(self, other: Self) -> (Self::Selection, usize) {
        // SAFETY: the caller vouches for the instruction set, and both shuffles are table entries.
        unsafe {
            let at_most = _mm256_cmpeq_epi16(self.min(other), self);
            let lanes = !_mm256_movemask_epi8(_mm256_packs_epi16(at_most, at_most)) as u32;
            let (low, high) = (lanes & 0xFF, lanes >> 24);
            let shuffle = |half: u32| (&raw const PACK_EIGHT[half as usize]).cast();
            let selection = (
                _mm256_loadu2_m128i(shuffle(high), shuffle(low)),
                low.count_ones() as usize,
            );
            (selection, selection.1 + high.count_ones() as usize)
        }
    }

    #[inline(always)]
    unsafe fn store_packed(self, (shuffle, in_low_half): Self::Selection, to: *mut u16) {
        // SAFETY: the caller vouches for 16 values. The second eight start at 8 at the latest.
        unsafe {
            _mm256_storeu2_m128i(
                to.add(in_low_half).cast(),
                to.cast(),
                _mm256_shuffle_epi8(self, shuffle),
            )
        }
    }
}
