//! What this processor can do. It is detected here, once, for every tuned kernel.
//!
//! The `up_to_…` functions run plain loops that the compiler vectorises once for each instruction
//! set. That reaches only what is inlined, so `work` and all that it calls must be
//! `#[inline(always)]`. Each copy costs build time, so a kernel asks only for what it gains from.

#![allow(
    unsafe_code,
    reason = "calls of functions that need the instructions which were detected"
)]

use std::sync::LazyLock;

/// The best vector instructions of a processor. Each of x86-64's includes those before it.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[allow(dead_code, reason = "each architecture has only some")]
pub(crate) enum Vectors {
    None,
    /// On little-endian 64-bit Arm.
    Neon,
    /// With BMI1 and POPCNT.
    Avx2,
    /// AVX-512 BW, as on Skylake servers.
    Avx512,
    /// With VBMI2, BITALG and VPOPCNTDQ, as from Ice Lake and Zen 4 on.
    Avx512Vbmi2,
}

impl Vectors {
    pub fn has_avx2(self) -> bool {
        self == Self::Avx2 || self.has_avx512()
    }

    pub fn has_avx512(self) -> bool {
        matches!(self, Self::Avx512 | Self::Avx512Vbmi2)
    }
}

pub(crate) fn vectors() -> Vectors {
    static DETECTED: LazyLock<Vectors> = LazyLock::new(detect);
    *DETECTED
}

#[cfg(target_arch = "x86_64")]
fn detect() -> Vectors {
    use std::arch::is_x86_feature_detected as has;
    if !(has!("avx2") && has!("bmi1") && has!("popcnt")) {
        Vectors::None
    } else if !has!("avx512bw") {
        Vectors::Avx2
    } else if !(has!("avx512vbmi2") && has!("avx512bitalg") && has!("avx512vpopcntdq")) {
        Vectors::Avx512
    } else {
        Vectors::Avx512Vbmi2
    }
}

#[cfg(not(target_arch = "x86_64"))]
fn detect() -> Vectors {
    let has_neon = cfg!(all(
        target_arch = "aarch64",
        target_endian = "little",
        target_feature = "neon"
    ));
    if has_neon {
        Vectors::Neon
    } else {
        Vectors::None
    }
}

/// Runs `work`, compiled for AVX2 if this processor has it.
#[inline(always)]
pub(crate) fn up_to_avx2<T>(work: impl FnOnce() -> T) -> T {
    #[cfg(target_arch = "x86_64")]
    if vectors().has_avx2() {
        #[target_feature(enable = "avx2,bmi1,popcnt")]
        fn run<T>(work: impl FnOnce() -> T) -> T {
            work()
        }
        // SAFETY: `detect` found each feature that the function enables.
        return unsafe { run(work) };
    }
    work()
}

/// Runs `work`, compiled for AVX-512 or else for AVX2.
#[inline(always)]
pub(crate) fn up_to_avx512<T>(work: impl FnOnce() -> T) -> T {
    #[cfg(target_arch = "x86_64")]
    if vectors().has_avx512() {
        #[target_feature(enable = "avx512bw,bmi1,popcnt")]
        fn run<T>(work: impl FnOnce() -> T) -> T {
            work()
        }
        // SAFETY: `detect` found each feature that the function enables.
        return unsafe { run(work) };
    }
    up_to_avx2(work)
}

/// The name of the instructions that [`up_to_avx512`] uses.
pub(crate) fn name_up_to_avx512() -> &'static str {
    match vectors() {
        Vectors::Avx512Vbmi2 | Vectors::Avx512 => "avx512",
        Vectors::Avx2 => "avx2",
        Vectors::Neon | Vectors::None => "portable",
    }
}

/// Runs `work`, compiled for the AVX-512 that counts the bits of each lane, or else for AVX2.
#[inline(always)]
pub(crate) fn up_to_avx512_vbmi2<T>(work: impl FnOnce() -> T) -> T {
    #[cfg(target_arch = "x86_64")]
    if vectors() == Vectors::Avx512Vbmi2 {
        #[target_feature(enable = "avx512bw,avx512bitalg,avx512vpopcntdq,bmi1,popcnt")]
        fn run<T>(work: impl FnOnce() -> T) -> T {
            work()
        }
        // SAFETY: `detect` found each feature that the function enables.
        return unsafe { run(work) };
    }
    up_to_avx2(work)
}
