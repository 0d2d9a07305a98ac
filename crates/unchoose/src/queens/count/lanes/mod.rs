//! The tuned kernels. Two inner loops, written over a small vector trait, find a colour's
//! placements: a [`search`] across lanes, and a [`product`] of bitsets for a colour with few
//! queens.

#![allow(
    unsafe_code,
    reason = "vector instructions, and buffers that are written past their length"
)]

#[cfg(target_arch = "x86_64")]
mod avx2;
#[cfg(target_arch = "x86_64")]
mod avx512;
mod bitsets;
mod by_product;
mod by_search;
mod job;
mod leaves;
#[cfg(all(target_arch = "aarch64", target_endian = "little"))]
mod neon;
#[cfg(any(
    target_arch = "x86_64",
    all(target_arch = "aarch64", target_endian = "little")
))]
mod packing;
mod plan;
mod portable;
mod product;
mod quarter;
mod roots;
mod routines;
mod row;
mod search;
mod searcher;
mod shelf;
mod table;
#[cfg(test)]
mod tests;
mod vector;

use std::sync::Arc;

use super::kernel::Kernel;
use super::split::{Part, Split, Unit};
use crate::{Control, Stop};
use by_product::ByProduct;
use by_search::BySearch;
use job::Job;
use routines::Routines;
use searcher::Searcher;
pub(super) use shelf::{LARGEST_KEPT, Shelf};

/// A tuned kernel with its memory, for one thread and one board.
pub(super) struct VectorKernel<'a> {
    split: &'a Split,
    routines: Routines,
    /// Only a test lowers it.
    entry_limit: u16,
    searcher: Searcher,
    by_search: BySearch,
    by_product: ByProduct,
}

impl<'a> VectorKernel<'a> {
    /// `None` if the kernel has no lanes, or this processor can't run it.
    pub fn new(kernel: Kernel, split: &'a Split, shelf: Arc<Shelf>) -> Option<Self> {
        Some(Self {
            split,
            routines: Routines::of(kernel)?,
            entry_limit: u16::MAX,
            searcher: Searcher::default(),
            by_search: BySearch::new(),
            by_product: ByProduct::new(shelf),
        })
    }

    /// The weighted solutions of some parts of a unit.
    pub fn sum(
        &mut self,
        unit: Unit,
        parts: &[Part],
        control: &Control,
        nodes: &mut u64,
    ) -> Result<u128, Stop> {
        let job = Job {
            split: self.split,
            unit,
            parts,
            sets: self.split.weighty_sets(unit),
            control,
            routines: self.routines,
            entry_limit: self.entry_limit,
        };
        control.check()?;
        if parts.is_empty() || job.sets.is_empty() {
            return Ok(0);
        }
        let sum = match self.by_product.sum(&job, &mut self.searcher)? {
            Some(sum) => sum,
            None => self.by_search.sum(&job, &mut self.searcher)?,
        };
        *nodes += std::mem::take(&mut self.searcher.search.nodes);
        *nodes += std::mem::take(&mut self.by_product.product.steps);
        Ok(sum * u128::from(unit.weight))
    }
}
