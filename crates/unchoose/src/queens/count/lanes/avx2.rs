//! 16 lanes with AVX2, left-packed as two halves by a table of shuffles.

use std::arch::x86_64::*;

use super::packing::PACK_EIGHT;
use super::routines::routines;
use super::vector::{Vector, binary_operations};

routines!(__m256i, features: "avx2,popcnt", crowding: 5.6);

impl Vector for __m256i {
    /// The shuffle of both halves, and where each half goes.
    type Selection = (Self, [*mut u16; 2]);

    binary_operations! {
        and(a, b) => _mm256_and_si256(a, b);
        xor(a, b) => _mm256_xor_si256(a, b);
        without(a, b) => _mm256_andnot_si256(b, a);
        add(a, b) => _mm256_add_epi16(a, b);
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
    unsafe fn count_bits(self) -> Self {
        // SAFETY: the caller vouches for the instruction set.
        unsafe {
            let of_nibble = _mm_setr_epi8(0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4);
            let of_nibble = _mm256_broadcastsi128_si256(of_nibble);
            let nibbles = Self::splat(0x0F0F);
            let low = _mm256_shuffle_epi8(of_nibble, self.and(nibbles));
            let high = _mm256_shuffle_epi8(of_nibble, self.shr(4).and(nibbles));
            _mm256_maddubs_epi16(low.add(high), Self::splat(0x0101))
        }
    }

    #[inline(always)]
    unsafe fn nonzero(self, end: &mut *mut u16) -> Self::Selection {
        // SAFETY: passed on from the caller.
        unsafe {
            let [low, _, high, _] = zeros(self, self);
            select(low, high, end)
        }
    }

    #[inline(always)]
    unsafe fn nonzero_pair(
        self,
        end: &mut *mut u16,
        other: Self,
        other_end: &mut *mut u16,
    ) -> (Self::Selection, Self::Selection) {
        // SAFETY: passed on from the caller.
        unsafe {
            let [low, other_low, high, other_high] = zeros(self, other);
            let selection = select(low, high, end);
            (selection, select(other_low, other_high, other_end))
        }
    }

    #[inline(always)]
    unsafe fn store_packed(self, (shuffle, [low, high]): Self::Selection, offset: usize) {
        // SAFETY: the caller vouches for 16 values. The second eight start at 8 at the latest.
        unsafe {
            let packed = _mm256_shuffle_epi8(self, shuffle);
            _mm256_storeu2_m128i(high.add(offset).cast(), low.add(offset).cast(), packed)
        }
    }
}

/// The lanes that are zero: in the low half of each vector, and then in the high half of each.
///
/// # Safety
/// The processor must have AVX2.
#[inline(always)]
unsafe fn zeros(one: __m256i, other: __m256i) -> [u8; 4] {
    // SAFETY: passed on from the caller.
    unsafe {
        let zero = __m256i::splat(0);
        let both = _mm256_packs_epi16(
            _mm256_cmpeq_epi16(one, zero),
            _mm256_cmpeq_epi16(other, zero),
        );
        _mm256_movemask_epi8(both).to_le_bytes()
    }
}

/// # Safety
/// As for [`Vector::nonzero`].
#[inline(always)]
unsafe fn select(low: u8, high: u8, end: &mut *mut u16) -> (__m256i, [*mut u16; 2]) {
    let [low, high] = [low, high].map(|zeros| &PACK_EIGHT[usize::from(zeros)]);
    // SAFETY: passed on from the caller, and both shuffles are table entries.
    unsafe {
        let starts = [*end, end.byte_add(low.length)];
        *end = starts[1].byte_add(high.length);
        let [low, high] = [low, high].map(|packing| (&raw const packing.shuffle).cast());
        (_mm256_loadu2_m128i(high, low), starts)
    }
}
