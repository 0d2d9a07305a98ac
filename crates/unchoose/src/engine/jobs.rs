//! Independent jobs, handed to threads. The first failure or panic stops them all.

use std::collections::BTreeMap;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Condvar, Mutex, PoisonError};
use std::thread;

use super::Control;
use super::threads::{self, OnDrop, lock};

/// How many jobs a thread may be ahead of the one whose result is next.
const LEAD: usize = 4;

/// The jobs that no thread has taken yet.
pub(crate) struct Jobs<'a, J> {
    waiting: Mutex<&'a mut (dyn Iterator<Item = J> + Send)>,
    has_failed: AtomicBool,
    /// Stops with the caller's control, and also when another thread fails.
    pub control: Control,
}

impl<J> Jobs<'_, J> {
    pub fn take(&self) -> Option<J> {
        let mut waiting = lock(&self.waiting);
        if self.has_failed.load(Relaxed) {
            None
        } else {
            waiting.next()
        }
    }

    fn fail(&self) {
        self.has_failed.store(true, Relaxed);
        self.control.cancel();
    }
}

/// Runs `work` on each thread, the calling one included, and returns all results or the first
/// error.
pub(crate) fn share<J, T: Send, E: Send>(
    threads: usize,
    jobs: impl Iterator<Item = J> + Send,
    control: &Control,
    work: impl Fn(&Jobs<J>) -> Result<T, E> + Sync,
) -> Result<Vec<T>, E> {
    let mut waiting = jobs.fuse();
    let jobs = Jobs {
        waiting: Mutex::new(&mut waiting),
        has_failed: AtomicBool::new(false),
        control: control.child(),
    };
    let first_error = Mutex::new(None);
    let results = threads::on_each(threads, || {
        let _failing = OnDrop(|| {
            if thread::panicking() {
                jobs.fail();
            }
        });
        let keep_error = |error| {
            lock(&first_error).get_or_insert(error);
            jobs.fail();
        };
        work(&jobs).map_err(keep_error).ok()
    });
    match lock(&first_error).take() {
        Some(error) => Err(error),
        None => Ok(results.into_iter().flatten().collect()),
    }
}

/// Gives `consume` the results in the order of the jobs, up to its first error.
///
/// Each thread does its jobs with a worker from `new_worker`. Only a few jobs a thread are held at
/// a time.
pub(crate) fn in_order<J, R: Send, E: Send, W: FnMut(J, &Control) -> R>(
    threads: usize,
    jobs: impl Iterator<Item = J> + Send,
    control: &Control,
    new_worker: impl Fn() -> W + Sync,
    consume: impl FnMut(R) -> Result<(), E> + Send,
) -> Result<(), E> {
    let threads = threads::resolve(threads);
    let output = Mutex::new(Output {
        consume,
        early: BTreeMap::new(),
        consumed: 0,
        is_closed: false,
    });
    let advanced = Condvar::new();
    let work = |jobs: &Jobs<(usize, J)>| {
        let _releasing = OnDrop(|| {
            lock(&output).is_closed |= thread::panicking();
            advanced.notify_all();
        });
        let mut worker = new_worker();
        while let Some((number, job)) = jobs.take() {
            let result = worker(job, &jobs.control);
            let mut output = lock(&output);
            output.accept(number, result)?;
            advanced.notify_all();
            let output = advanced.wait_while(output, |output| {
                !output.is_closed && number >= output.consumed + LEAD * threads
            });
            if output.unwrap_or_else(PoisonError::into_inner).is_closed {
                break;
            }
        }
        Ok(())
    };
    share(threads, jobs.enumerate(), control, work).map(drop)
}

struct Output<R, C> {
    consume: C,
    /// The results that wait for an earlier one.
    early: BTreeMap<usize, R>,
    consumed: usize,
    is_closed: bool,
}

impl<R, C: FnMut(R) -> Result<(), E>, E> Output<R, C> {
    fn accept(&mut self, number: usize, result: R) -> Result<(), E> {
        self.early.insert(number, result);
        while !self.is_closed
            && let Some(result) = self.early.remove(&self.consumed)
        {
            self.consumed += 1;
            (self.consume)(result).inspect_err(|_| self.is_closed = true)?;
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use super::*;
    use crate::Stop;

    #[test]
    fn results_keep_their_order_and_end_at_the_first_error() {
        let mut results = Vec::new();
        let work = |job: u64, _: &Control| {
            thread::sleep(Duration::from_micros(job * 37 % 200));
            job
        };
        let consume = |job| (job != 300).then(|| results.push(job)).ok_or(job);
        assert_eq!(
            in_order(4, 0.., &Control::new(), || work, consume),
            Err(300)
        );
        assert_eq!(results, Vec::from_iter(0..300));
    }

    #[test]
    fn a_failure_stops_the_jobs_in_flight_and_is_the_one_reported() {
        let work = |jobs: &Jobs<u32>| -> Result<(), Stop> {
            while jobs.take() != Some(2) {
                while jobs.control.check().is_ok() {
                    thread::yield_now();
                }
                jobs.control.check()?;
            }
            Err(Stop::Nodes)
        };
        assert_eq!(share(3, 0.., &Control::new(), work), Err(Stop::Nodes));
    }

    #[test]
    fn a_panic_reaches_the_caller() {
        let work = |job: u32, _: &Control| assert!(job != 50);
        assert!(
            std::panic::catch_unwind(|| in_order(3, 0.., &Control::new(), || work, Ok::<_, ()>))
                .is_err()
        );
    }
}
