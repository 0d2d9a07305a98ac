//! The ways that a processor can sum a part, and which of them this one has.

use std::fmt;

use crate::processor::{self, Vectors};

/// The code that does a count's work on the processor. All give the same sums.
///
/// ```
/// use unchoose::queens::count::{Counter, Kernel};
///
/// for kernel in Kernel::available() {
///     assert_eq!(Counter::new(8)?.kernel(kernel)?.count()?, 92);
/// }
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Kernel {
    /// 32 lanes, on x86-64 with the AVX-512 of Ice Lake, Zen 4 and later.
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
        let all = [
            Self::Avx512,
            Self::Avx2,
            Self::Neon,
            Self::Portable,
            Self::Plain,
        ];
        all.into_iter().filter(|kernel| kernel.is_available())
    }

    /// The fastest kernel that this processor can run.
    pub fn fastest() -> Self {
        Self::available().next().unwrap_or(Self::Plain)
    }

    /// The kernels' `unsafe` code relies on this.
    pub(super) fn is_available(self) -> bool {
        let vectors = processor::vectors();
        match self {
            Self::Avx512 => vectors == Vectors::Avx512Vbmi2,
            Self::Avx2 => vectors.has_avx2(),
            Self::Neon => vectors == Vectors::Neon,
            Self::Portable | Self::Plain => true,
        }
    }
}

impl fmt::Display for Kernel {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(&format!("{self:?}").to_lowercase())
    }
}
