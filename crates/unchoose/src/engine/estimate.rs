//! The size of a search without running it, by Knuth's random probes.
//!
//! A probe walks down by random choices. If the nodes on its way have 3, 4 and 2 choices, it takes
//! the tree to have 1 + 3 + 12 + 24 nodes. On average that is exactly right.

use std::fmt;
use std::time::{Duration, Instant};

use super::Random;
use super::walk::Walk;
use super::{Control, Problem, Stop};

/// The places at which the real search is timed, and for how long at each.
const TIMINGS: usize = 32;
const TIMING: Duration = Duration::from_millis(1);
/// A larger error than this share of the value means that under 25 draws carry the estimate.
const MOST_RELIABLE_ERROR: f64 = 0.2;

/// An estimated number with its error bar. It says so if it rests on too few hits.
///
/// ```
/// use unchoose::Figure;
///
/// assert_eq!(Figure { value: 2000.0, error: 30.0 }.to_string(), "2000 ± 1.5%");
///
/// let one_hit = Figure { value: 230.0, error: 230.0 };
/// assert!(!one_hit.is_reliable());
/// assert_eq!(one_hit.to_string(), "unknown (too few hits, which suggest 230)");
/// ```
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct Figure {
    /// The estimate.
    pub value: f64,
    /// One standard error. Where a few rare branches hold most of a tree, it is too hopeful.
    pub error: f64,
}

/// What a whole search would find and cost.
///
/// ```
/// use unchoose::{Control, Estimate};
///
#[doc = include_str!("stairs.txt")]
/// let stairs = Stairs { steps_left: 30 };
/// let solutions = Estimate::of(stairs, 20_000, 1, &Control::new())?.solutions;
/// assert!((solutions.value - 1_346_269.0).abs() < 4.0 * solutions.error);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Estimate {
    /// The nodes of the tree.
    pub nodes: Figure,
    /// The solutions. If no probe met one this is 0, with an infinite error.
    pub solutions: Figure,
    /// The time on one thread of this machine.
    pub seconds: Figure,
}

impl Estimate {
    /// Estimates from this many probes. The same seed gives the same nodes and solutions.
    ///
    /// # Errors
    /// If `control` stops it.
    pub fn of<P: Problem>(
        problem: P,
        probes: u64,
        seed: u64,
        control: &Control,
    ) -> Result<Self, Stop> {
        let method = Method {
            draw: evenly,
            seconds_a_node,
        };
        Self::by(method, problem, probes, seed, control)
    }

    pub(crate) fn by<P: Problem>(
        method: Method<P>,
        problem: P,
        probes: u64,
        seed: u64,
        control: &Control,
    ) -> Result<Self, Stop> {
        let mut random = Random::new(seed);
        let mut problem = problem;
        let mut nodes = Sample::default();
        let mut solutions = Sample::default();
        let mut places = Vec::new();
        let mut has_choices = false;
        for done in 0..probes.max(2) {
            control.check()?;
            control.report(done as f64 / probes as f64);
            let probe = Probe::of(&mut problem, &mut random, method.draw);
            nodes.add(probe.nodes);
            solutions.add(probe.solutions);
            has_choices |= probe.nodes > probe.path.len() as f64;
            if places.len() < TIMINGS {
                places.push(probe.path);
            }
        }
        let seconds = nodes
            .mean()
            .times((method.seconds_a_node)(problem, &places));
        Ok(Self {
            nodes: nodes.mean(),
            solutions: solutions.mean().unless_missed(has_choices),
            seconds,
        })
    }

    /// Only the nodes, without the time that it takes to measure the time.
    pub(crate) fn nodes<P: Problem>(mut problem: P, probes: u64) -> f64 {
        let mut random = Random::new(0);
        (0..probes)
            .map(|_| Probe::of(&mut problem, &mut random, evenly).nodes)
            .sum::<f64>()
            / probes.max(1) as f64
    }
}

/// How to estimate a search that knows more of itself than a [`Problem`] says.
pub(crate) struct Method<P> {
    pub draw: Draw<P>,
    /// Times the search from some places.
    pub seconds_a_node: fn(P, &[Vec<usize>]) -> f64,
}

/// The number of a random choice, and 1 over its chance. Any chances above 0 are right on average.
type Draw<P> = fn(&P, &mut Random) -> (usize, f64);

pub(crate) fn evenly<P: Problem>(problem: &P, random: &mut Random) -> (usize, f64) {
    let width = problem.choices().into_iter().count();
    (random.index(width.max(1)), width as f64)
}

struct Probe {
    nodes: f64,
    solutions: f64,
    path: Vec<usize>,
}

impl Probe {
    fn of<P: Problem>(problem: &mut P, random: &mut Random, draw: Draw<P>) -> Self {
        let mut probe = Self {
            nodes: 0.0,
            solutions: 0.0,
            path: Vec::new(),
        };
        let mut alike = 1.0;
        let mut undos = Vec::new();
        loop {
            probe.nodes += alike;
            if problem.is_solution() {
                probe.solutions += alike;
            }
            let (number, odds) = draw(problem, random);
            probe.path.push(number);
            let Some(choice) = problem.choices().into_iter().nth(number) else {
                break;
            };
            undos.push(problem.choose(choice));
            alike *= odds;
        }
        undos
            .into_iter()
            .rev()
            .for_each(|undo| problem.unchoose(undo));
        probe
    }
}

/// Times the real search, going on from each of `places`.
fn seconds_a_node<P: Problem>(problem: P, places: &[Vec<usize>]) -> f64 {
    let mut walk = Walk::new(problem);
    let mut spent = Duration::ZERO;
    for place in places.iter().map(Vec::as_slice).chain([&[][..]]) {
        // Where the order of the choices varies, this ends in some other place, which does as well.
        walk.replay(place, |_| ());
        let started = Instant::now();
        for nodes in (0..20)
            .map(|doublings| 1 << doublings)
            .take_while(|_| started.elapsed() < TIMING)
        {
            walk.advance_by(nodes, &mut ());
        }
        spent += started.elapsed();
    }
    spent.as_secs_f64() / walk.stats.nodes.max(1) as f64
}

/// Draws of one quantity, kept by Welford's method, which stays accurate when they are close.
#[derive(Debug, Clone, Copy, Default)]
pub(crate) struct Sample {
    draws: f64,
    mean: f64,
    /// The root of the summed squared deviations: the sum itself would overflow on big trees.
    spread: f64,
}

impl Sample {
    pub fn add(&mut self, draw: f64) {
        if draw.is_infinite() || self.mean.is_infinite() {
            self.mean = f64::INFINITY;
            self.spread = f64::INFINITY;
        } else {
            let deviation = draw - self.mean;
            self.mean += deviation / (self.draws + 1.0);
            self.spread = self
                .spread
                .hypot(deviation * (self.draws / (self.draws + 1.0)).sqrt());
        }
        self.draws += 1.0;
    }

    pub fn mean(&self) -> Figure {
        Figure {
            value: self.mean,
            error: self.spread / (self.draws * (self.draws - 1.0)).max(1.0).sqrt(),
        }
    }
}

impl Figure {
    /// Whether enough of the sample bears on it. If not, the truth may be many times the value,
    /// whatever the error says, and it takes more probes to know.
    pub fn is_reliable(&self) -> bool {
        self.error <= MOST_RELIABLE_ERROR * self.value
    }

    /// A sample without a hit proves nothing, unless there was nothing else to draw.
    fn unless_missed(self, has_choices: bool) -> Self {
        let is_missed = self.value == 0.0 && has_choices;
        let error = if is_missed { f64::INFINITY } else { self.error };
        Self { error, ..self }
    }

    /// A number that is known exactly.
    pub(crate) fn exact(value: f64) -> Self {
        Self { value, error: 0.0 }
    }

    /// This figure in other units.
    pub(crate) fn times(self, factor: f64) -> Self {
        Self {
            value: self.value * factor,
            error: self.error * factor,
        }
    }
}

impl fmt::Display for Figure {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let value = if self.value < 1e6 {
            format!("{:.0}", self.value)
        } else {
            format!("{:.3e}", self.value)
        };
        if self.value.is_infinite() {
            write!(out, "over 1e308")
        } else if !self.is_reliable() && self.value == 0.0 {
            write!(out, "unknown (no hits)")
        } else if !self.is_reliable() {
            write!(out, "unknown (too few hits, which suggest {value})")
        } else if self.error > 0.0 && self.value.is_normal() {
            write!(out, "{value} ± {:.1}%", 100.0 * self.error / self.value)
        } else {
            write!(out, "{value}")
        }
    }
}
