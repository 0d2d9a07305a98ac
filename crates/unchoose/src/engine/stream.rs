//! A stream of independent jobs, such as a file of puzzles, spread over threads and kept in order.

use std::collections::BTreeMap;
use std::sync::{Condvar, Mutex, PoisonError};

use super::threads::{self, OnDrop, lock};

/// How many jobs a thread may be ahead of the one whose result is next.
const LEAD: usize = 4;

struct Output<R, C, E> {
    consume: C,
    early: BTreeMap<usize, R>,
    consumed: usize,
    error: Option<E>,
    closed: bool,
}

/// Has threads `work` on a stream of jobs, and gives `consume` the results in the order of the jobs.
///
/// Only a few jobs for each thread are held at a time. Each thread keeps one `S` as its scratch
/// memory. 0 threads means one for each core.
///
/// ```
/// let mut squares = Vec::new();
/// let square = |_: &mut (), number: u32| number * number;
/// unchoose::map_in_order(2, 1..5, square, |result| Ok::<_, ()>(squares.push(result)))?;
/// assert_eq!(squares, [1, 4, 9, 16]);
/// # Ok::<(), ()>(())
/// ```
///
/// # Errors
/// The first error of `consume`, after which it gets no other result.
pub fn map_in_order<J, R: Send, S: Default, E: Send>(
    threads: usize,
    jobs: impl Iterator<Item = J> + Send,
    work: impl Fn(&mut S, J) -> R + Sync,
    consume: impl FnMut(R) -> Result<(), E> + Send,
) -> Result<(), E> {
    let window = LEAD * threads::resolve(threads);
    let jobs = Mutex::new(jobs.fuse().enumerate());
    let output = Mutex::new(Output { consume, early: BTreeMap::new(), consumed: 0, error: None, closed: false });
    let advanced = Condvar::new();
    threads::on_each(threads, || {
        let _releasing = OnDrop(|| {
            lock(&output).closed |= std::thread::panicking();
            advanced.notify_all();
        });
        let mut scratch = S::default();
        let next_job = || lock(&jobs).next();
        while let Some((number, job)) = next_job() {
            let result = work(&mut scratch, job);
            let mut output = lock(&output);
            output.accept(number, result);
            advanced.notify_all();
            let output = advanced.wait_while(output, |output| !output.closed && number >= output.consumed + window);
            if output.unwrap_or_else(PoisonError::into_inner).closed {
                break;
            }
        }
    });
    lock(&output).error.take().map_or(Ok(()), Err)
}

impl<R, C: FnMut(R) -> Result<(), E>, E> Output<R, C, E> {
    fn accept(&mut self, number: usize, result: R) {
        self.early.insert(number, result);
        while !self.closed
            && let Some(result) = self.early.remove(&self.consumed)
        {
            self.consumed += 1;
            self.error = (self.consume)(result).err();
            self.closed = self.error.is_some();
        }
    }
}
