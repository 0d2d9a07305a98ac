//! The processor's part: it checks a random share of the device's sums, and does the batches that
//! overflowed.

use std::hash::{BuildHasher, RandomState};
use std::time::{Duration, Instant};

use super::GpuError;
use super::batch::Batch;
use crate::Control;
use crate::engine::Random;
use crate::queens::count::lanes::{Shelf, VectorKernel};
use crate::queens::count::split::{Part, Split, Unit};
use crate::queens::count::{CountError, Kernel};

/// Checks take this share of a batch's time, during which the other worker keeps the device busy.
const SHARE_OF_TIME: f64 = 0.1;
/// The first batch gets at least so many, to find a faulty driver at once. Each later one gets one.
const FIRST_CHECKS: usize = 64;

pub(super) struct Recounter<'a> {
    lanes: VectorKernel<'a>,
    /// Seeded anew, so that a second run checks other parts.
    random: Random,
    fewest_checks: usize,
}

impl<'a> Recounter<'a> {
    pub fn new(split: &'a Split) -> Result<Self, CountError> {
        let kernel = Kernel::fastest();
        let lanes = VectorKernel::new(kernel, split, Shelf::new(split).into())
            .ok_or(CountError::Kernel(kernel))?;
        Ok(Self {
            lanes,
            random: Random::new(RandomState::new().hash_one(())),
            fewest_checks: FIRST_CHECKS,
        })
    }

    /// The sum of each of the batch's parts.
    pub fn sums(
        &mut self,
        batch: &Batch,
        control: &Control,
        nodes: &mut u64,
    ) -> Result<Vec<u128>, CountError> {
        batch
            .each_part()
            .map(|part| self.sum(part, control, nodes))
            .collect()
    }

    /// Does some of the parts again, for which the device took `time` to find `sums`.
    pub fn check(
        &mut self,
        batch: &Batch,
        sums: &[u128],
        time: Duration,
        control: &Control,
    ) -> Result<(), CountError> {
        let deadline = Instant::now() + time.mul_f64(SHARE_OF_TIME);
        let mut claims = Vec::from_iter(batch.each_part().zip(sums));
        self.random.shuffle(&mut claims);
        for (checks, (part, &on_gpu)) in claims.into_iter().enumerate() {
            if checks >= self.fewest_checks && Instant::now() >= deadline {
                break;
            }
            let on_processor = self.sum(part, control, &mut 0)?;
            if on_processor != on_gpu {
                return Err(GpuError::Disputed {
                    on_gpu,
                    on_processor,
                }
                .into());
            }
        }
        self.fewest_checks = 1;
        Ok(())
    }

    fn sum(
        &mut self,
        (unit, part): (Unit, Part),
        control: &Control,
        nodes: &mut u64,
    ) -> Result<u128, CountError> {
        Ok(self.lanes.sum(unit, &[part], control, nodes)?)
    }
}
