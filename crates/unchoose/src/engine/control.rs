//! Stopping a search from outside, and seeing how far it is.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::time::{Duration, Instant};

/// Why a search stopped before it had finished.
///
/// ```
/// use unchoose::{Search, Stop};
///
#[doc = include_str!("stairs.txt")]
/// let mut search = Search::new(Stairs { steps_left: 200 }).max_nodes(1000);
/// assert_eq!(search.count(), Err(Stop::Nodes));
/// ```
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
pub enum Stop {
    /// It found as many solutions as it was asked for.
    #[error("stopped at the limit on solutions")]
    Solutions,
    /// It visited as many nodes as it was allowed.
    #[error("stopped at the limit on nodes")]
    Nodes,
    /// Its time ran out.
    #[error("stopped at the time limit")]
    Time,
    /// [`Control::cancel`] was called.
    #[error("cancelled")]
    Cancelled,
}

/// A handle on running work. Its clones, on any thread, can cancel the work and read its progress.
///
/// ```
/// use unchoose::{Control, Search, Stop};
///
#[doc = include_str!("stairs.txt")]
/// let control = Control::new();
/// let mut search = Search::new(Stairs { steps_left: 200 }).control(&control);
/// std::thread::spawn(move || control.cancel());
/// assert_eq!(search.count(), Err(Stop::Cancelled));
/// ```
#[derive(Debug, Clone, Default)]
pub struct Control {
    shared: Arc<Shared>,
    deadline: Option<Instant>,
}

#[derive(Debug, Default)]
struct Shared {
    cancelled: AtomicBool,
    /// The bits of an `f64`, which order as the numbers do when none is negative.
    progress: AtomicU64,
    parent: Option<Control>,
}

impl Control {
    /// A handle that stops nothing until it is cancelled.
    pub fn new() -> Self {
        Self::default()
    }

    /// Also stops the work that this handle is given to once `limit` has passed, from now.
    #[must_use]
    pub fn timeout(mut self, limit: Duration) -> Self {
        self.deadline = Instant::now().checked_add(limit);
        self
    }

    /// The same handle, which also stops at `deadline`.
    pub(crate) fn until(&self, deadline: Option<Instant>) -> Self {
        Self {
            shared: self.shared.clone(),
            deadline: self.deadline.into_iter().chain(deadline).min(),
        }
    }

    /// A handle for one stage of the work. It stops when this one does, but cancelling it and
    /// reporting to it don't reach this one.
    pub(crate) fn child(&self) -> Self {
        Self {
            shared: Arc::new(Shared {
                parent: Some(self.clone()),
                ..Shared::default()
            }),
            deadline: None,
        }
    }

    /// Asks the work to stop soon.
    pub fn cancel(&self) {
        self.shared.cancelled.store(true, Relaxed);
    }

    /// The share of the work that is done, from 0 to 1. It never falls, so give each call that
    /// is watched a new `Control`. An estimate is such a call.
    pub fn progress(&self) -> f64 {
        f64::from_bits(self.shared.progress.load(Relaxed))
    }

    /// Whether the work may go on.
    ///
    /// # Errors
    /// The reason to stop.
    pub fn check(&self) -> Result<(), Stop> {
        if self.shared.cancelled.load(Relaxed) {
            return Err(Stop::Cancelled);
        }
        self.shared.parent.as_ref().map_or(Ok(()), Self::check)?;
        check_deadline(self.deadline)
    }

    /// Says what share of the work is done.
    pub(crate) fn report(&self, share: f64) {
        if share > 0.0 {
            self.shared
                .progress
                .fetch_max(share.min(1.0).to_bits(), Relaxed);
        }
    }
}

pub(super) fn check_deadline(deadline: Option<Instant>) -> Result<(), Stop> {
    if deadline.is_some_and(|deadline| Instant::now() >= deadline) {
        Err(Stop::Time)
    } else {
        Ok(())
    }
}
