//! What a count will find and cost, from a random sample of its real work.

use std::sync::Mutex;
use std::time::{Duration, Instant};

use super::split::Split;
use super::task::{Slice, Task};
use super::{CountError, Counter, Kernel, Ledger, cost, pieces};
use crate::engine::threads::lock;
use crate::engine::{Random, Sample};
use crate::{Figure, Forecast};

/// Sampling ends once the standard error is this share of the estimate.
const PRECISE: f64 = 0.005;
/// A GPU's samples are this much larger, or preparing them would take longer than summing them.
const GPU_PARTS: usize = 32;
/// In seconds. A shorter one would be mostly the set-up of its unit, and overstate the time.
const SHORTEST_SAMPLE: f64 = 1e-4;
const FIRST_ROUND: u64 = 1 << 14;
const TIME_TO_ESTIMATE: Duration = Duration::from_secs(18);
const TIME_TO_ESTIMATE_AUDIT: Duration = Duration::from_secs(2);

impl Counter {
    /// Samples until the error is half a percent, or for about 18 s. The time's error is taken to
    /// be that too.
    ///
    /// The seed fixes the sequence of samples, and so the solutions, unless the time cuts it short.
    ///
    /// # Errors
    /// If it was stopped.
    pub fn estimate(&self, seed: u64) -> Result<Forecast, CountError> {
        self.estimate_within(seed, TIME_TO_ESTIMATE)
    }

    /// The same, for about `budget` at most.
    ///
    /// # Errors
    /// If it was stopped.
    pub fn estimate_within(&self, seed: u64, budget: Duration) -> Result<Forecast, CountError> {
        let units = self.split.units();
        let stride = stride(&self.split).div_ceil(if self.is_on_gpu() { GPU_PARTS } else { 1 });
        let started = Instant::now();
        let sums = self.sample(seed, stride, budget)?;
        let spent = started.elapsed().as_secs_f64();

        let whole = units as f64 * stride as f64;
        let solutions = if sums.samples as f64 == whole {
            Figure::exact(self.answer(sums.total)? as f64)
        } else {
            sums.sample
                .mean()
                .times(if self.is_unique { whole / 8.0 } else { whole })
        };
        let seconds = spent * whole.max(1.0) / sums.samples.max(1) as f64;
        let error = if solutions.value > 0.0 {
            seconds * solutions.error / solutions.value
        } else {
            0.0
        };
        Ok(Forecast {
            solutions,
            nodes: None,
            seconds: Figure {
                value: seconds,
                error,
            },
            samples: sums.samples,
        })
    }

    /// About how many seconds an [`audit`](Self::audit) of so many pieces takes. Finding out takes
    /// two.
    ///
    /// # Errors
    /// If it was stopped.
    pub fn estimate_audit(&self, ledger: &Ledger, pieces: usize) -> Result<f64, CountError> {
        let unwatched = self.clone().control(&self.settings.control.child());
        let whole = unwatched
            .estimate_within(1, TIME_TO_ESTIMATE_AUDIT)?
            .seconds
            .value;
        let pieces = pieces
            .min(ledger.entries().count())
            .next_multiple_of(self.settings.threads());
        Ok(whole * pieces as f64 / f64::from(self.pieces().max(1)))
    }

    /// Sums one part in `stride` of unit after unit, in a shuffled order. Each further pass over
    /// the units takes their next parts, so in the end it has summed them all.
    fn sample(&self, seed: u64, stride: usize, budget: Duration) -> Result<Sums, CountError> {
        let units = self.split.units();
        let control = self.settings.control();
        let mut random = Random::new(seed);
        let first_place = random.below(units.max(1));
        let started = Instant::now();
        let has_time = |number: &u64| {
            control.report(started.elapsed().div_duration_f64(budget));
            *number < 2 || started.elapsed() < budget
        };
        let mut sums = Sums::default();
        let all = units * stride as u64;
        let mut first_parts = Vec::new();
        while sums.samples < all && has_time(&sums.samples) && !sums.is_precise() {
            let round = sums.samples..all.min(FIRST_ROUND.max(sums.samples + sums.samples / 2));
            let mut tasks = round.take_while(has_time).filter_map(|number| {
                let unit = self
                    .split
                    .unit(pieces::shuffle((first_place + number) % units, units))?;
                let (pass, place) = ((number / units) as usize, (number % units) as usize);
                first_parts.extend((pass == 0).then(|| random.index(stride)));
                Some(Task {
                    id: number as u32,
                    slices: vec![Slice {
                        unit,
                        first: (first_parts[place] + pass) % stride,
                        stride,
                    }],
                })
            });
            let finished = Mutex::new(Vec::new());
            self.run(&mut tasks, &control, &|number, sum| {
                lock(&finished).push((number, sum))
            })?;
            let mut finished = lock(&finished);
            finished.sort_unstable();
            finished.iter().for_each(|&(_, sum)| sums.add(sum));
        }
        Ok(sums)
    }
}

#[derive(Default)]
struct Sums {
    sample: Sample,
    samples: u64,
    total: u128,
}

impl Sums {
    fn add(&mut self, sum: u128) {
        self.sample.add(sum as f64);
        self.samples += 1;
        self.total += sum;
    }

    fn is_precise(&self) -> bool {
        let mean = self.sample.mean();
        mean.error < PRECISE * mean.value
    }
}

/// A sample takes one part in this many of its unit, so that large boards still get many samples.
fn stride(split: &Split) -> usize {
    let for_size = match split.size() {
        ..=22 => 1,
        size @ 23..=28 => 3usize.pow(size as u32 - 22),
        _ => 1021,
    };
    // The kernel is fixed, so that a seed gives the same samples on every machine.
    let for_work = cost::seconds_per_unit(split, Kernel::Avx512) / SHORTEST_SAMPLE;
    for_size.min(for_work as usize).max(1)
}
