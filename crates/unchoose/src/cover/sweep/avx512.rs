//! Eight words in one register of AVX-512.

#![allow(unsafe_code, reason = "vector instructions")]

use std::arch::x86_64::*;
use std::mem::transmute;

use super::Sweep;
use super::vector::{Line, Vector, WORDS};
use crate::cover::tuned::Tuned;
use crate::processor::{Vectors, vectors};

/// Only [`search`] names this type, once it has detected the instructions.
#[derive(Clone, Copy)]
struct Avx512(__m512i);

/// `None` if this processor can't.
pub(super) fn search(sweep: &mut Sweep, at: &Tuned) -> Option<bool> {
    #[target_feature(enable = "avx512bw,avx512vbmi2,avx512vpopcntdq,bmi1,popcnt")]
    fn run(sweep: &mut Sweep, at: &Tuned) -> bool {
        sweep.search_with::<Avx512>(at)
    }
    // SAFETY: the processor has each feature that the function enables.
    (vectors() == Vectors::Avx512Vbmi2).then(|| unsafe { run(sweep, at) })
}

/// Runs instructions that touch no memory.
macro_rules! avx512 {
    ($instructions:expr) => {
        // SAFETY: the type is used only where they were detected. Any bits are a valid vector or
        // array of integers, and `transmute` checks that the sizes are equal.
        unsafe { $instructions }
    };
}

impl Vector for Avx512 {
    const WORK_TO_COUNT: u64 = 1;

    #[inline(always)]
    fn load(line: &Line) -> Self {
        avx512!(Self(transmute::<Line, __m512i>(*line)))
    }

    #[inline(always)]
    fn store(self) -> Line {
        avx512!(transmute::<__m512i, Line>(self.0))
    }

    #[inline(always)]
    fn splat(word: u64) -> Self {
        avx512!(Self(_mm512_set1_epi64(word as i64)))
    }

    #[inline(always)]
    fn and(self, other: Self) -> Self {
        avx512!(Self(_mm512_and_si512(self.0, other.0)))
    }

    #[inline(always)]
    fn and_not(self, other: Self) -> Self {
        avx512!(Self(_mm512_andnot_si512(other.0, self.0)))
    }

    #[inline(always)]
    fn or(self, other: Self) -> Self {
        avx512!(Self(_mm512_or_si512(self.0, other.0)))
    }

    #[inline(always)]
    fn add(self, other: Self) -> Self {
        avx512!(Self(_mm512_add_epi64(self.0, other.0)))
    }

    #[inline(always)]
    fn tally(self, mask: u64) -> Self {
        avx512!(Self(_mm512_popcnt_epi64(self.and(Self::splat(mask)).0)))
    }

    #[inline(always)]
    fn shifted_by_16(self) -> Self {
        avx512!(Self(_mm512_slli_epi64::<16>(self.0)))
    }

    #[inline(always)]
    fn saturating_sub(self, other: Self) -> Self {
        avx512!(Self(_mm512_sub_epi64(
            self.0,
            _mm512_min_epu64(self.0, other.0)
        )))
    }

    #[inline(always)]
    fn min_where(self, other: Self, flags: Self) -> Self {
        let flagged = avx512!(_mm512_test_epi64_mask(flags.0, flags.0));
        avx512!(Self(_mm512_mask_min_epu64(
            self.0, flagged, self.0, other.0
        )))
    }

    #[inline(always)]
    fn less_than(self, other: Self) -> u8 {
        avx512!(_mm512_cmplt_epu64_mask(self.0, other.0))
    }

    /// Three rounds of a perfect shuffle.
    #[inline(always)]
    fn transposed(mut rows: [Self; WORDS], _: usize) -> [Self; WORDS] {
        let low = Self::load(&Line([0, 8, 1, 9, 2, 10, 3, 11])).0;
        let high = Self::load(&Line([4, 12, 5, 13, 6, 14, 7, 15])).0;
        for _ in 0..3 {
            let before = rows;
            for pair in 0..WORDS / 2 {
                let (one, other) = (before[pair].0, before[pair + WORDS / 2].0);
                rows[2 * pair] = avx512!(Self(_mm512_permutex2var_epi64(one, low, other)));
                rows[2 * pair + 1] = avx512!(Self(_mm512_permutex2var_epi64(one, high, other)));
            }
        }
        rows
    }

    #[inline(always)]
    fn keep_filled(
        self,
        _: usize,
        first: u32,
        kept: &mut [u64; WORDS],
        tags: &mut [u32; WORDS],
    ) -> usize {
        let filled = avx512!(_mm512_test_epi64_mask(self.0, self.0));
        *kept = avx512!(Self(_mm512_maskz_compress_epi64(filled, self.0)))
            .store()
            .0;
        let offsets = Self::load(&Line([0, 64, 128, 192, 256, 320, 384, 448]));
        let all_tags = offsets.add(Self::splat(first.into())).0;
        let kept_tags = avx512!(_mm512_maskz_compress_epi64(filled, all_tags));
        *tags = avx512!(transmute::<__m256i, [u32; WORDS]>(_mm512_cvtepi64_epi32(
            kept_tags
        )));
        filled.count_ones() as usize
    }

    #[inline(always)]
    fn list_bits(bits: u64, first: u32, list: &mut [u32; 64]) {
        const NUMBERS: Line = Line([
            0x0706_0504_0302_0100,
            0x0F0E_0D0C_0B0A_0908,
            0x1716_1514_1312_1110,
            0x1F1E_1D1C_1B1A_1918,
            0x2726_2524_2322_2120,
            0x2F2E_2D2C_2B2A_2928,
            0x3736_3534_3332_3130,
            0x3F3E_3D3C_3B3A_3938,
        ]);
        if bits.count_ones() > 16 {
            return Line::list_bits(bits, first, list);
        }
        let bytes = avx512!(_mm512_maskz_compress_epi8(bits, Self::load(&NUMBERS).0));
        let numbers = avx512!(_mm512_cvtepu8_epi32(_mm512_castsi512_si128(bytes)));
        let numbers = avx512!(_mm512_add_epi32(numbers, _mm512_set1_epi32(first as i32)));
        list[..16].copy_from_slice(&avx512!(transmute::<__m512i, [u32; 16]>(numbers)));
    }
}
