//! How many nodes to visit between two looks at the clock, whatever a node costs.

use std::time::{Duration, Instant};

const STRIDE_TIME: Duration = Duration::from_micros(50);
/// Bounds the delay when nodes suddenly become dear.
const MOST_NODES: u64 = 16_384;

#[derive(Debug, Clone)]
pub(super) struct Pace {
    stride: u64,
    last_look: Instant,
}

impl Pace {
    pub fn new() -> Self {
        Self { stride: 1, last_look: Instant::now() }
    }

    /// The nodes to visit before the next look.
    pub fn stride(&self) -> u64 {
        self.stride
    }

    /// Reads the clock, and fits the stride to the time that the last one took.
    pub fn look(&mut self) -> Instant {
        let now = Instant::now();
        let took = now - std::mem::replace(&mut self.last_look, now);
        if took < STRIDE_TIME {
            self.stride = MOST_NODES.min(self.stride * 2);
        } else if took > 4 * STRIDE_TIME {
            self.stride = self.stride.div_ceil(4);
        }
        now
    }
}
