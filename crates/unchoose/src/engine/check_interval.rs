//! How many nodes to visit between two readings of the clock, whatever a node costs.

use std::time::{Duration, Instant};

const TARGET: Duration = Duration::from_micros(50);
/// Bounds the delay when nodes suddenly become dear.
const MOST_NODES: u64 = 16_384;
/// Plain WebAssembly has no clock, and panics when asked for the time.
const HAS_CLOCK: bool = !cfg!(all(target_family = "wasm", target_os = "unknown"));
const NODES_WITHOUT_CLOCK: u64 = 1024;

#[derive(Debug, Clone)]
pub struct CheckInterval {
    nodes: u64,
    last_reading: Option<Instant>,
}

impl CheckInterval {
    pub fn new() -> Self {
        Self {
            nodes: if HAS_CLOCK { 1 } else { NODES_WITHOUT_CLOCK },
            last_reading: None,
        }
    }

    /// The nodes to visit before the next reading.
    pub fn nodes(&self) -> u64 {
        self.nodes
    }

    /// Leaves out the time since the last reading.
    pub fn restart(&mut self) {
        self.last_reading = HAS_CLOCK.then(Instant::now);
    }

    /// Returns the time since the last reading, and fits the interval to it.
    pub fn read_clock(&mut self) -> Duration {
        let before = self.last_reading;
        self.restart();
        let took = (self.last_reading.zip(before)).map_or(TARGET, |(now, before)| now - before);
        if took < TARGET {
            self.nodes = MOST_NODES.min(self.nodes * 2);
        } else if took > 4 * TARGET {
            self.nodes = self.nodes.div_ceil(4);
        }
        took
    }
}
