//! The tuned kernels: one search, written over a small vector trait, for each instruction set.

#![allow(unsafe_code, reason = "vector instructions, and buffers that are written past their length")]

#[cfg(target_arch = "x86_64")]
mod avx2;
#[cfg(target_arch = "x86_64")]
mod avx512;
mod batch;
#[cfg(all(target_arch = "aarch64", target_endian = "little"))]
mod neon;
mod plan;
mod portable;
mod search;
#[cfg(test)]
mod tests;
mod vector;

use super::kernel::Kernel;
use super::split::{Part, Split, Unit};
use batch::{Batch, Workspace};

type SumBatch = unsafe fn(&mut Workspace, &Batch) -> u128;

/// A kernel's entry point, if it has lanes and this processor can run it.
fn entry_point(kernel: Kernel) -> Option<SumBatch> {
    match kernel {
        #[cfg(target_arch = "x86_64")]
        Kernel::Avx512 if avx512::is_available() => Some(avx512::sum),
        #[cfg(target_arch = "x86_64")]
        Kernel::Avx2 if avx2::is_available() => Some(avx2::sum),
        #[cfg(all(target_arch = "aarch64", target_endian = "little"))]
        Kernel::Neon if neon::is_available() => Some(neon::sum),
        Kernel::Portable => Some(portable::sum),
        _ => None,
    }
}

pub(super) fn is_available(kernel: Kernel) -> bool {
    entry_point(kernel).is_some()
}

/// How many parts are searched together. Fewer leave lanes idle.
pub(super) fn batch_size(split: &Split) -> usize {
    batch::batch_size(split)
}

/// A tuned kernel with its memory.
pub(super) struct Lanes {
    sum_batch: SumBatch,
    workspace: Box<Workspace>,
}

impl Lanes {
    pub fn new(kernel: Kernel, split: &Split) -> Option<Self> {
        Some(Self { sum_batch: entry_point(kernel)?, workspace: Box::new(Workspace::new(split)) })
    }

    pub fn sum(&mut self, split: &Split, unit: Unit, parts: &[Part], nodes: &mut u64) -> u128 {
        // SAFETY: `entry_point` gives out only what this processor can run.
        let sum_batch = |parts| unsafe { (self.sum_batch)(&mut self.workspace, &Batch { split, unit, parts }) };
        let sum = parts.chunks(batch_size(split)).map(sum_batch).sum();
        *nodes += std::mem::take(&mut self.workspace.search.nodes);
        sum
    }
}
