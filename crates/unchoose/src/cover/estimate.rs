//! The size of a search, without running it.

use std::time::{Duration, Instant};

use super::Solver;
use super::explore::{Expedition, Wanted};
use super::tuned::Tuned;
use crate::engine::walk::{Halt, Walk};
use crate::{Control, Estimate, Forecast, Problem, Stop};

/// The probes take about so many processor cycles together.
const WORK: u64 = 2_000_000_000;
const FEWEST_PROBES: u64 = 4;
const MOST_PROBES: u64 = 200_000;
/// For so long the search runs from each place: once to learn its short cuts, and once to be timed.
const TIMING: Duration = Duration::from_millis(4);

impl Solver {
    /// What [`for_each`](Self::for_each) would find and cost without a limit on solutions. The seed
    /// fixes the sample. A count takes no longer, and far less where subproblems come again.
    ///
    /// ```
    /// let file = unchoose::cover::read("a b\na\na\nb\nb\nb")?;
    /// assert_eq!(unchoose::cover::Solver::new(file.cover()).estimate(1)?.solutions.value, 6.0);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// If it was stopped.
    pub fn estimate(&self, seed: u64) -> Result<Forecast, Stop> {
        self.settings.call(|control| {
            let root = self.root();
            let probes = WORK / work_of_a_probe(root.clone(), control)?.max(1);
            let probes = probes.clamp(FEWEST_PROBES, MOST_PROBES);
            let estimate = Estimate::timed_by(root, probes, seed, control, seconds_a_node)?;
            self.record(0, &0u32.into());
            Ok(self.settings.forecast_from(estimate, probes))
        })
    }
}

fn work_of_a_probe(mut node: Tuned, control: &Control) -> Result<u64, Stop> {
    while node.degree() > 0 {
        control.check()?;
        node.choose(0);
    }
    Ok(node.node.work)
}

fn seconds_a_node(root: Tuned, places: &[Vec<usize>]) -> f64 {
    let expedition = Expedition::new(&root, Wanted::Solutions);
    let mut walk = Walk::new(root);
    let mut time = |place: &Vec<usize>| {
        walk.replay(place, |_| ());
        let mut explorer = expedition.explorer();
        let mut nodes = 0;
        let started = Instant::now();
        while walk.advance_by(64, &mut explorer) != Halt::Exhausted && started.elapsed() < TIMING {
            nodes += std::mem::take(&mut explorer.harvest).nodes;
        }
        (started.elapsed(), nodes + explorer.harvest.nodes)
    };
    // Each place of a small tree may be its end, so the root is one too.
    let places = Vec::from_iter(places.iter().cloned().chain([Vec::new()]));
    places.iter().for_each(|place| _ = time(place));
    let (times, nodes): (Vec<Duration>, Vec<u64>) = places.iter().map(time).unzip();
    times.iter().sum::<Duration>().as_secs_f64() / nodes.iter().sum::<u64>().max(1) as f64
}
