//! The ways that a processor can sum a part, and which of them this one has.

use std::fmt;

use super::lanes;

/// The code that does a count's work on the processor. All give the same sums.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Kernel {
    /// 32 lanes, on x86-64 with AVX-512 BW and VBMI2.
    Avx512,
    /// 16 lanes, on x86-64 with AVX2.
    Avx2,
    /// 8 lanes, on 64-bit Arm.
    Neon,
    /// The same search with one lane, on any processor.
    Portable,
    /// Ordinary recursion: the reference for the others.
    Plain,
}

impl Kernel {
    /// The kernels that this processor can run, fastest first.
    pub fn available() -> impl Iterator<Item = Self> {
        let all = [Self::Avx512, Self::Avx2, Self::Neon, Self::Portable, Self::Plain];
        all.into_iter().filter(|&kernel| kernel == Self::Plain || lanes::is_available(kernel))
    }

    /// The fastest kernel that this processor can run.
    pub fn fastest() -> Self {
        Self::available().next().unwrap_or(Self::Plain)
    }
}

impl fmt::Display for Kernel {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(&format!("{self:?}").to_lowercase())
    }
}
