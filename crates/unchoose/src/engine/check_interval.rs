//! How many nodes to visit between two readings of the clock, whatever a node costs.

use std::time::{Duration, Instant};

const TARGET: Duration = Duration::from_micros(50);
/// Bounds the delay when nodes suddenly become dear.
const MOST_NODES: u64 = 16_384;

#[derive(Debug, Clone)]
pub(super) struct CheckInterval {
    nodes: u64,
    last_reading: Instant,
}

impl CheckInterval {
    pub fn new() -> Self {
        Self {
            nodes: 1,
            last_reading: Instant::now(),
        }
    }

    /// The nodes to visit before the next reading.
    pub fn nodes(&self) -> u64 {
        self.nodes
    }

    /// Reads the clock, and fits the interval to the time that the last one took.
    pub fn read_clock(&mut self) -> Instant {
        let now = Instant::now();
        let took = now - std::mem::replace(&mut self.last_reading, now);
        if took < TARGET {
            self.nodes = MOST_NODES.min(self.nodes * 2);
        } else if took > 4 * TARGET {
            self.nodes = self.nodes.div_ceil(4);
        }
        now
    }
}
