//! Starting and joining threads.

use std::sync::{Mutex, MutexGuard, PoisonError};
use std::thread::{self, Scope, ScopedJoinHandle};

/// No call starts more threads than this.
const MAX_THREADS: usize = 4096;

/// The number of cores that this process may use.
pub(crate) fn all_cores() -> usize {
    thread::available_parallelism()
        .map_or(1, usize::from)
        .min(MAX_THREADS)
}

/// The number of threads that a caller's number stands for.
pub(crate) fn resolve(threads: usize) -> usize {
    if threads == 0 {
        all_cores()
    } else {
        threads.min(MAX_THREADS)
    }
}

/// A panic that poisons a lock reaches the caller when its thread is joined.
pub(crate) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Calls a function when it is dropped, as it also is by a panic. It releases threads that wait.
pub(crate) struct OnDrop<F: FnMut()>(pub F);

impl<F: FnMut()> Drop for OnDrop<F> {
    fn drop(&mut self) {
        self.0();
    }
}

/// Starts a thread for each job, or for as many as the system allows.
pub(crate) fn spawn<'scope, T: Send + 'scope>(
    scope: &'scope Scope<'scope, '_>,
    jobs: impl IntoIterator<Item = impl FnOnce() -> T + Send + 'scope>,
) -> Vec<ScopedJoinHandle<'scope, T>> {
    jobs.into_iter()
        .map_while(|job| thread::Builder::new().spawn_scoped(scope, job).ok())
        .collect()
}

/// Waits for threads, and passes on a panic as it was raised.
pub(crate) fn join<T>(threads: Vec<ScopedJoinHandle<'_, T>>) -> Vec<T> {
    threads
        .into_iter()
        .map(|thread| {
            thread
                .join()
                .unwrap_or_else(|panic| std::panic::resume_unwind(panic))
        })
        .collect()
}

/// Runs `work` on this many threads, the calling one included, and gathers what each returns.
pub(super) fn on_each<T: Send>(threads: usize, work: impl Fn() -> T + Sync) -> Vec<T> {
    thread::scope(|scope| {
        let helpers = spawn(scope, std::iter::repeat_n(&work, resolve(threads) - 1));
        let mut results = vec![work()];
        results.extend(join(helpers));
        results
    })
}
