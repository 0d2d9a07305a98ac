//! Eight words in two registers of AVX2.

#![allow(unsafe_code, reason = "vector instructions")]

use std::arch::x86_64::*;
use std::mem::transmute;

use super::Sweep;
use super::vector::{Line, Vector, WORDS};
use crate::cover::tuned::Tuned;
use crate::processor::vectors;

/// Only [`search`] names this type, once it has detected the instructions.
#[derive(Clone, Copy)]
struct Avx2([__m256i; 2]);

/// `None` if this processor can't.
pub(super) fn search(sweep: &mut Sweep, at: &Tuned) -> Option<bool> {
    #[target_feature(enable = "avx2,bmi1,popcnt")]
    fn run(sweep: &mut Sweep, at: &Tuned) -> bool {
        sweep.search_with::<Avx2>(at)
    }
    // SAFETY: the processor has each feature that the function enables.
    vectors().has_avx2().then(|| unsafe { run(sweep, at) })
}

/// Runs instructions that touch no memory.
macro_rules! avx2 {
    ($instructions:expr) => {
        // SAFETY: the type is used only where they were detected. Any bits are a valid vector or
        // array of integers, and `transmute` checks that the sizes are equal.
        unsafe { $instructions }
    };
}

/// The vector of what the instructions make of each half of these vectors.
macro_rules! by_halves {
    ($($name:ident = $vector:expr),+ => $instructions:expr) => {
        Avx2([
            { $(let $name = $vector.0[0];)+ avx2!($instructions) },
            { $(let $name = $vector.0[1];)+ avx2!($instructions) },
        ])
    };
}

impl Vector for Avx2 {
    const WORK_TO_COUNT: u64 = 4;

    #[inline(always)]
    fn load(line: &Line) -> Self {
        avx2!(Self(transmute::<Line, [__m256i; 2]>(*line)))
    }

    #[inline(always)]
    fn store(self) -> Line {
        avx2!(transmute::<[__m256i; 2], Line>(self.0))
    }

    #[inline(always)]
    fn splat(word: u64) -> Self {
        avx2!(Self([_mm256_set1_epi64x(word as i64); 2]))
    }

    #[inline(always)]
    fn and(self, other: Self) -> Self {
        by_halves!(one = self, other = other => _mm256_and_si256(one, other))
    }

    #[inline(always)]
    fn and_not(self, other: Self) -> Self {
        by_halves!(one = self, other = other => _mm256_andnot_si256(other, one))
    }

    #[inline(always)]
    fn or(self, other: Self) -> Self {
        by_halves!(one = self, other = other => _mm256_or_si256(one, other))
    }

    #[inline(always)]
    fn add(self, other: Self) -> Self {
        by_halves!(one = self, other = other => _mm256_add_epi64(one, other))
    }

    /// A count in each byte. It looks up each nibble, as Wojciech Muła does.
    #[inline(always)]
    fn tally(self, mask: u64) -> Self {
        let ones = [0x0302_0201_0201_0100, 0x0403_0302_0302_0201];
        let ones = avx2!(_mm256_setr_epi64x(ones[0], ones[1], ones[0], ones[1]));
        let nibbles = 0x0F0F_0F0F_0F0F_0F0F;
        let low = self.and(Self::splat(mask & nibbles));
        let high = by_halves!(words = self => _mm256_srli_epi64::<4>(words));
        let high = high.and(Self::splat(mask >> 4 & nibbles));
        let low = by_halves!(nibbles = low => _mm256_shuffle_epi8(ones, nibbles));
        let high = by_halves!(nibbles = high => _mm256_shuffle_epi8(ones, nibbles));
        low.add(high)
    }

    #[inline(always)]
    fn total(self) -> Self {
        by_halves!(bytes = self => _mm256_sad_epu8(bytes, _mm256_setzero_si256()))
    }

    #[inline(always)]
    fn shifted_by_16(self) -> Self {
        by_halves!(words = self => _mm256_slli_epi64::<16>(words))
    }

    #[inline(always)]
    fn saturating_sub(self, other: Self) -> Self {
        by_halves!(one = self, other = other => _mm256_sub_epi64(one, _mm256_min_epu32(one, other)))
    }

    #[inline(always)]
    fn min_where(self, other: Self, flags: Self) -> Self {
        let out = by_halves!(flags = flags => _mm256_cmpeq_epi64(flags, _mm256_setzero_si256()));
        let other = other.or(out);
        by_halves!(one = self, other = other => _mm256_min_epu32(one, other))
    }

    #[inline(always)]
    fn less_than(self, other: Self) -> u8 {
        let [low, high] = by_halves!(one = self, other = other => _mm256_cmpgt_epi64(other, one)).0;
        let low = avx2!(_mm256_movemask_pd(_mm256_castsi256_pd(low)));
        let high = avx2!(_mm256_movemask_pd(_mm256_castsi256_pd(high)));
        (low | high << 4) as u8
    }

    /// As four squares of four words.
    #[inline(always)]
    fn transposed(rows: [Self; WORDS], words: usize) -> [Self; WORDS] {
        let mut columns = rows;
        for half in 0..2 {
            if 4 * half < words {
                for side in 0..2 {
                    let row = |row: usize| rows[4 * side + row].0[half];
                    let square = transposed([row(0), row(1), row(2), row(3)]);
                    for column in 0..4 {
                        columns[4 * half + column].0[side] = square[column];
                    }
                }
            }
        }
        columns
    }
}

#[inline(always)]
fn transposed([a, b, c, d]: [__m256i; 4]) -> [__m256i; 4] {
    let even = avx2!([_mm256_unpacklo_epi64(a, b), _mm256_unpacklo_epi64(c, d)]);
    let odd = avx2!([_mm256_unpackhi_epi64(a, b), _mm256_unpackhi_epi64(c, d)]);
    avx2!([
        _mm256_permute2x128_si256::<0x20>(even[0], even[1]),
        _mm256_permute2x128_si256::<0x20>(odd[0], odd[1]),
        _mm256_permute2x128_si256::<0x31>(even[0], even[1]),
        _mm256_permute2x128_si256::<0x31>(odd[0], odd[1]),
    ])
}
