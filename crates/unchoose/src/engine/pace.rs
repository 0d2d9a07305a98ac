//! Where work is cut: by the clock, or by a seed, so that a test can be replayed.

use std::time::{Duration, Instant};

use super::Random;
use super::check_interval::CheckInterval;
use super::walk::WIDEST;

/// A node's choices are listed for other threads for so long at most, but always this far.
const TIME_TO_LIST: Duration = Duration::from_millis(10);
const ALWAYS_LISTED: usize = 64;

pub enum Pace {
    Clock(CheckInterval),
    Seeded(Random),
}

/// A stretch of walking, made of intervals.
pub enum Turn<'a> {
    Endless,
    Timed(Duration, &'a mut CheckInterval),
    Nodes(u64),
}

impl Pace {
    pub fn by_clock() -> Self {
        Self::Clock(CheckInterval::new())
    }

    pub fn turn(&mut self, length: Duration) -> Turn<'_> {
        match self {
            Self::Clock(interval) => {
                interval.restart();
                Turn::Timed(length, interval)
            }
            Self::Seeded(random) => Turn::Nodes(of_any_size(random)),
        }
    }

    /// Says whether so many choices of one node may be listed.
    pub fn listing(&mut self) -> impl Fn(usize) -> bool + use<> {
        let (most, deadline) = match self {
            Self::Clock(_) => (WIDEST, Some(Instant::now() + TIME_TO_LIST)),
            Self::Seeded(random) => (4 * of_any_size(random) as usize, None),
        };
        let is_in_time = move || deadline.is_none_or(|deadline| Instant::now() < deadline);
        move |amount| amount <= most && (amount <= ALWAYS_LISTED || is_in_time())
    }

    /// Which of so many takes the next turn. By the clock it is the first.
    pub fn pick(&mut self, among: usize) -> usize {
        match self {
            Self::Clock(_) => 0,
            Self::Seeded(random) => random.index(among),
        }
    }
}

impl Turn<'_> {
    /// The nodes of the next interval.
    #[inline]
    pub fn nodes(&self) -> u64 {
        match self {
            Self::Endless => u64::MAX,
            Self::Timed(_, interval) => interval.nodes(),
            Self::Nodes(left) => *left,
        }
    }

    /// Ends an interval of so many nodes, and returns whether that ends the turn.
    #[inline]
    pub fn is_over_after(&mut self, nodes: u64) -> bool {
        match self {
            Self::Endless => false,
            Self::Timed(left, interval) => {
                *left = left.saturating_sub(interval.read_clock());
                left.is_zero()
            }
            Self::Nodes(left) => {
                *left -= nodes;
                *left == 0
            }
        }
    }
}

/// From 1 to 512, with the small as likely as the large.
fn of_any_size(random: &mut Random) -> u64 {
    let most = 1 << random.below(10);
    1 + random.below(most)
}
