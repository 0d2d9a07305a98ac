//! What a count will find and cost, from a random sample of its real work.

use std::sync::Mutex;
use std::time::{Duration, Instant};

use super::backend::{Slice, Task};
use super::{CountError, Counter, pieces};
use crate::Figure;
use crate::engine::Random;
use crate::engine::Sample;
use crate::engine::threads::lock;

/// Sampling ends once the standard error is this share of the estimate.
const PRECISE: f64 = 0.005;
/// A GPU's samples are this much larger, or preparing them would take longer than summing them.
const GPU_PARTS: usize = 32;
const FIRST_ROUND: u64 = 1 << 14;

/// What a whole count would find and cost.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct CountEstimate {
    /// The solutions. It is exact if the sample was the whole count.
    pub solutions: Figure,
    /// The time that this counter would take. Its error is taken to be that of the solutions.
    pub seconds: Figure,
    /// The number of samples.
    pub samples: u64,
}

impl Counter {
    /// Samples until the error is half a percent, or for about `budget`.
    ///
    /// The seed fixes the sequence of samples, and so the solutions, unless the budget cuts it short.
    ///
    /// # Errors
    /// If it was stopped.
    pub fn estimate(&self, seed: u64, budget: Duration) -> Result<CountEstimate, CountError> {
        let (split, stride) = (&self.split, stride(self.size()).div_ceil(if self.is_on_gpu() { GPU_PARTS } else { 1 }));
        let units = split.units();
        let mut random = Random::new(seed);
        let first_place = random.below(units.max(1));
        let (mut sample, mut sampled, mut total) = (Sample::default(), 0, 0);
        let started = Instant::now();
        let has_time = |number: &u64| {
            self.control.report(started.elapsed().div_duration_f64(budget));
            *number < 2 || started.elapsed() < budget
        };
        let is_precise = |mean: Figure| mean.error < PRECISE * mean.value;
        while sampled < units && has_time(&sampled) && !is_precise(sample.mean()) {
            let round = sampled..units.min(FIRST_ROUND.max(sampled + sampled / 2));
            let mut tasks = round.take_while(has_time).filter_map(|number| {
                let unit = split.unit(pieces::shuffle((first_place + number) % units, units))?;
                Some(Task { id: number as u32, slices: vec![Slice { unit, first: random.index(stride), stride }] })
            });
            let sums = Mutex::new(Vec::new());
            self.run(&mut tasks, &self.control, &|number, sum, _| lock(&sums).push((number, sum)))?;
            let mut sums = lock(&sums);
            sums.sort_unstable();
            for &(_, sum) in sums.iter() {
                sample.add(sum as f64);
                (sampled, total) = (sampled + 1, total + sum);
            }
        }
        let whole = units as f64 * stride as f64;
        let seconds = started.elapsed().as_secs_f64() * whole.max(1.0) / sampled.max(1) as f64;
        let solutions = if sampled as f64 == whole { Figure::exact(total as f64) } else { sample.mean().times(whole) };
        let error = if solutions.value > 0.0 { seconds * solutions.error / solutions.value } else { 0.0 };
        Ok(CountEstimate { solutions, seconds: Figure { value: seconds, error }, samples: sampled })
    }
}

/// A sample takes one part in this many of its unit, so that large boards still get many samples.
fn stride(size: usize) -> usize {
    match size {
        ..=22 => 1,
        23..=28 => 3usize.pow(size as u32 - 22),
        _ => 1021,
    }
}
