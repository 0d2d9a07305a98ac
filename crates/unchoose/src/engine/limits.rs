//! When a search must stop, and whom it tells how far it is.

use std::time::{Duration, Instant};

use super::check_interval::CheckInterval;
use super::control::check_deadline;
use super::{Control, Stats, Stop};

const REPORT_EVERY: Duration = Duration::from_millis(50);

pub struct Limits {
    /// The search stops when its stats reach either of these.
    pub most: Stats,
    pub deadline: Option<Instant>,
    pub control: Option<Control>,
    interval: CheckInterval,
    since_report: Duration,
}

impl Limits {
    pub fn none() -> Self {
        Self {
            most: Stats::of_nodes(u64::MAX),
            deadline: None,
            control: None,
            interval: CheckInterval::new(),
            since_report: Duration::ZERO,
        }
    }

    /// A handle that stops with the control and at the deadline.
    pub fn control(&self) -> Control {
        self.control
            .clone()
            .unwrap_or_default()
            .until(self.deadline)
    }

    /// The work that may still be done after `done`, if there is any.
    #[inline]
    pub fn left(&self, done: Stats) -> Result<Stats, Stop> {
        if done.solutions >= self.most.solutions {
            return Err(Stop::Solutions);
        }
        if done.nodes >= self.most.nodes {
            return Err(Stop::Nodes);
        }
        self.control.as_ref().map_or(Ok(()), Control::check)?;
        check_deadline(self.deadline)?;
        Ok(self.most - done)
    }

    /// The nodes to visit before asking again.
    #[inline]
    pub fn nodes_until_check(&self) -> u64 {
        if self.is_timed() {
            self.interval.nodes()
        } else {
            u64::MAX
        }
    }

    #[inline]
    pub fn is_report_due(&mut self) -> bool {
        if self.is_timed() {
            self.since_report += self.interval.read_clock();
        }
        self.control.is_some() && self.since_report >= REPORT_EVERY
    }

    /// A search may end at its limit on solutions long before it has done the whole tree.
    pub fn report(&mut self, fraction: f64, done: Stats) {
        if let Some(control) = &self.control {
            control.report(fraction.max(done.solutions as f64 / self.most.solutions as f64));
            self.since_report = Duration::ZERO;
        }
    }

    #[inline]
    fn is_timed(&self) -> bool {
        self.deadline.is_some() || self.control.is_some()
    }
}

/// The share of a tree that lies before a path, if siblings had equal subtrees. Each number of the
/// path comes with how many choices it is one of.
pub fn fraction(path: &[(usize, usize)]) -> f64 {
    path.iter().rev().fold(0.0, |within, &(number, width)| {
        ((number as f64 + within) / width.max(1) as f64).min(1.0)
    })
}
