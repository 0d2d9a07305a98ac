//! How many entries of a stream make one job for a thread.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::time::{Duration, Instant};

/// Long enough to pay for the hand-over, and short enough to share the work evenly.
const JOB_TIME: Duration = Duration::from_millis(4);
pub(super) const FEWEST: usize = 32;
const MOST: usize = 2048;
/// What all threads' jobs may hold together, which bounds the memory.
const MOST_IN_ALL: usize = 16_384;

pub(super) struct BatchSize {
    size: AtomicUsize,
    most: usize,
}

impl BatchSize {
    pub fn new(threads: usize) -> Self {
        // Once glibc has freed a block this large, it stops giving each job's memory back to the
        // system, which cost a quarter of the time.
        drop(std::hint::black_box(Vec::<u8>::with_capacity(4 << 20)));
        Self {
            size: FEWEST.into(),
            most: (MOST_IN_ALL / threads).clamp(FEWEST, MOST),
        }
    }

    pub fn get(&self) -> usize {
        self.size.load(Relaxed)
    }

    /// Runs a job of so many entries, and fits the size to the time that it took.
    pub fn timing<T>(&self, entries: usize, job: impl FnOnce() -> T) -> T {
        let started = Instant::now();
        let result = job();
        let fitting = entries as f64 * JOB_TIME.div_duration_f64(started.elapsed());
        self.size
            .store((fitting as usize).clamp(FEWEST, self.most), Relaxed);
        result
    }
}
