//! The tuned kernels: one search, written over a small vector trait, for each instruction set.

#![allow(
    unsafe_code,
    reason = "vector instructions, and buffers that are written past their length"
)]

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
pub(super) use batch::batch_size;
use batch::{Batch, Workspace};

type SumBatch = unsafe fn(&mut Workspace, &Batch) -> u128;

/// A kernel's entry point, if it has lanes and this processor can run it.
fn entry_point(kernel: Kernel) -> Option<SumBatch> {
    match Some(kernel).filter(|kernel| kernel.is_available())? {
        #[cfg(target_arch = "x86_64")]
        Kernel::Avx512 => Some(avx512::sum),
        #[cfg(target_arch = "x86_64")]
        Kernel::Avx2 => Some(avx2::sum),
        #[cfg(all(target_arch = "aarch64", target_endian = "little"))]
        Kernel::Neon => Some(neon::sum),
        Kernel::Portable => Some(portable::sum),
        _ => None,
    }
}

/// A tuned kernel with its memory.
pub(super) struct VectorKernel {
    sum_batch: SumBatch,
    workspace: Box<Workspace>,
}

impl VectorKernel {
    pub fn new(kernel: Kernel, split: &Split) -> Option<Self> {
        Some(Self {
            sum_batch: entry_point(kernel)?,
            workspace: Box::new(Workspace::new(split)),
        })
    }

    pub fn sum(&mut self, split: &Split, unit: Unit, parts: &[Part], nodes: &mut u64) -> u128 {
        // SAFETY: `entry_point` gives out only what this processor can run.
        let sum_batch =
            |parts| unsafe { (self.sum_batch)(&mut self.workspace, &Batch { split, unit, parts }) };
        let sum = parts.chunks(batch_size(split)).map(sum_batch).sum();
        *nodes += std::mem::take(&mut self.workspace.search.nodes);
        sum
    }
}
