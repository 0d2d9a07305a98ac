//! How even the shards of a long run are, and what the run costs beside a plain count.

#[path = "support/lopsided.rs"]
mod lopsided;
#[allow(dead_code, reason = "its `main`")]
#[path = "../examples/pentominoes.rs"]
mod pentominoes;

use std::cell::Cell;
use std::fmt::Debug;
use std::time::Instant;

use lopsided::Lopsided;
use pentominoes::Tiling;
use unchoose::checkpoint::{Outcome, Shard};
use unchoose::{Problem, Search};

const SHARDS: u32 = 64;
const ROUNDS: usize = 2;

thread_local!(static VISITS: Cell<u64> = const { Cell::new(0) });

/// Counts the visits to a problem's nodes, which are the same in every run.
#[derive(Debug, Clone)]
struct Counted<P>(P);

impl<P: Problem> Problem for Counted<P> {
    type Choice = P::Choice;
    type Choices = P::Choices;
    type Undo = P::Undo;

    fn is_solution(&self) -> bool {
        VISITS.set(VISITS.get() + 1);
        self.0.is_solution()
    }
    fn choices(&self) -> P::Choices {
        self.0.choices()
    }
    fn choose(&mut self, choice: P::Choice) -> P::Undo {
        self.0.choose(choice)
    }
    fn unchoose(&mut self, undo: P::Undo) {
        self.0.unchoose(undo);
    }
}

fn mean(figures: &[f64]) -> f64 {
    figures.iter().sum::<f64>() / figures.len() as f64
}

fn most_over_mean(figures: &[f64]) -> f64 {
    figures.iter().copied().fold(0.0, f64::max) / mean(figures)
}

fn seconds(run: impl FnOnce()) -> f64 {
    let started = Instant::now();
    run();
    started.elapsed().as_secs_f64()
}

fn measure<P>(title: &str, problem: &P)
where
    P: Problem<Choice: Clone + Debug + Send + Sync> + Clone + Debug + Send,
{
    let problem = Counted(problem.clone());
    let mut count = 0;
    let plain = seconds(|| count = Search::new(problem.clone()).count().unwrap());
    let mut times = vec![f64::INFINITY; SHARDS as usize];
    let mut nodes = Vec::new();
    let mut planning = f64::INFINITY;
    for _ in 0..ROUNDS {
        let folder = tempfile::tempdir().unwrap();
        let run = || Search::new(problem.clone()).checkpoint(title, &folder);
        nodes.clear();
        for (index, time) in (0..).zip(&mut times) {
            let run = run().shard(Shard::new(index, SHARDS).unwrap());
            VISITS.take();
            *time = time.min(seconds(|| _ = run.count().unwrap()));
            nodes.push(VISITS.take() as f64);
        }
        let merge = || assert_eq!(run().count().unwrap(), Outcome::Complete(count.into()));
        planning = planning.min(seconds(merge));
        nodes.iter_mut().for_each(|it| *it -= VISITS.get() as f64);
    }
    let (shard, slowest) = (mean(&times), most_over_mean(&times));
    println!("{title}: {count} solutions in {plain:.2} s");
    println!("  a shard takes {shard:.3} s, of which {planning:.3} s is planning");
    println!("  the slowest of {SHARDS}: {slowest:.2}× the mean");
    println!(
        "  in nodes, without planning: {:.2}×",
        most_over_mean(&nodes)
    );
}

fn main() {
    measure("6×10 pentominoes", &Tiling::new(6));
    for (title, heavy_child) in [("leaning left", 0), ("leaning right", 1)] {
        let size = 270;
        measure(title, &Lopsided { size, heavy_child });
    }
}
