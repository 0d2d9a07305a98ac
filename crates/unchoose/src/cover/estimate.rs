//! The size of a search, without running it.

use std::time::{Duration, Instant};

use super::Solver;
use super::explore::{Expedition, Wanted};
use super::tuned::Tuned;
use crate::engine::Random;
use crate::engine::estimate::{Method, evenly};
use crate::engine::walk::{Halt, Walk};
use crate::{Control, Estimate, Forecast, Problem, Stop};

/// The probes take about so many processor cycles together.
const WORK: u64 = 2_000_000_000;
const WORK_TO_PASS_OVER: u64 = 10;
const FEWEST_PROBES: u64 = 4;
const MOST_PROBES: u64 = 200_000;
/// One in so many of them is first made to find out what they cost.
const TRIAL: u64 = 16;
/// For so long the search runs from each place: once to learn its short cuts, and once to be timed.
const TIMING: Duration = Duration::from_millis(4);
/// In a deep tree it takes long to reach a place, so fewer are timed.
const MOST_TIME: Duration = Duration::from_millis(500);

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
            let probes = affordable_probes(root.clone(), control)?;
            let method = Method {
                draw,
                seconds_a_node,
            };
            let estimate = Estimate::by(method, root, probes, seed, control)?;
            self.record(0, &0u32.into());
            Ok(self.settings.forecast_from(estimate, probes))
        })
    }
}

/// An item that takes several options takes them in order, so an early one leaves far more below it
/// than a late one. Each is drawn about as often as it is the first of a random set of them.
fn draw(at: &Tuned, random: &mut Random) -> (usize, f64) {
    let item = at.branch.map(|branch| branch.item as usize);
    let Some(item) = item.filter(|&item| at.matrix.bounds[item].is_counted()) else {
        return evenly(at, random);
    };
    let room = at.node.room[item];
    let need = at.matrix.bounds[item].need(room);
    let last = at.degree().saturating_sub(1);
    let mut odds = 1.0;
    for rank in 0..last {
        let options = f64::from(last + need - rank);
        let chance = (f64::from(need) / options).max((f64::from(room) / (options + 1.0)).min(0.5));
        if random.fraction() < chance {
            return (rank as usize, odds / chance);
        }
        odds /= 1.0 - chance;
    }
    (last as usize, odds)
}

/// It tries a few, since their lengths may differ widely.
fn affordable_probes(mut at: Tuned, control: &Control) -> Result<u64, Stop> {
    let mut random = Random::new(0);
    let mut tried = 0;
    while TRIAL * tried < MOST_PROBES && TRIAL * at.node.work < WORK {
        control.check()?;
        let mut undos = Vec::new();
        while at.degree() > 0 {
            let (rank, _) = draw(&at, &mut random);
            at.node.work += WORK_TO_PASS_OVER * rank as u64;
            undos.push(at.choose(rank as u32));
        }
        undos.into_iter().rev().for_each(|undo| at.unchoose(undo));
        tried += 1;
    }
    Ok((tried * WORK / at.node.work.max(1)).clamp(FEWEST_PROBES, MOST_PROBES))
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
    let root = Vec::new();
    let mut time_all = || -> (Vec<Duration>, Vec<u64>) {
        let started = Instant::now();
        let in_time = places.iter().take_while(|_| started.elapsed() < MOST_TIME);
        in_time.chain([&root]).map(&mut time).unzip()
    };
    time_all();
    let (times, nodes) = time_all();
    times.iter().sum::<Duration>().as_secs_f64() / nodes.iter().sum::<u64>().max(1) as f64
}
