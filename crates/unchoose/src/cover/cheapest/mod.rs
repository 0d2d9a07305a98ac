//! The cheapest solution, by branch and bound.
//!
//! Each node rules out the options that are too dear to beat the best so far. So the tree depends
//! on when that was found, and with it on the threads. Unless the very first solution is the
//! cheapest, that search gives only the least cost. A second one, whose limit is that cost from the
//! start, gives the same solution every time.

mod prices;
mod problem;
mod taxes;

use super::matrix::Matrix;
use crate::solving::Settings;
use crate::{Best, Parallel, Stop, Verdict};
use problem::Cheapest;

const KERNEL: &str = "branch and bound";

pub(super) fn search(matrix: &Matrix, settings: &Settings) -> Verdict<Vec<usize>, u128> {
    let mut best = None;
    let mut settings = settings.clone();
    settings.max_solutions = None;
    match improve(matrix, &settings, &mut best) {
        Ok(()) => Verdict::Proved(best),
        Err(stop) => Verdict::Unproved(best, stop),
    }
}

fn improve(
    matrix: &Matrix,
    settings: &Settings,
    best: &mut Option<Best<Vec<usize>, u128>>,
) -> Result<(), Stop> {
    let root = Cheapest::new(matrix, &settings.control())?;
    let limit = root.limit();
    let read = |best: &Best<Cheapest, u128>| Best {
        cost: best.cost,
        solution: best.solution.options(),
    };
    let has_improved = settings.search(KERNEL, root.clone(), |search| {
        let Some(first) = search.first(|first| read(&Best::of(first.clone())))? else {
            return Ok(false);
        };
        let first_cost = best.insert(first).cost;
        limit.set_below(first_cost);
        let verdict = search.best_with(|better| limit.set_below(better.cost.min(first_cost)));
        let better = verdict.clone().so_far().filter(|it| it.cost < first_cost);
        *best = better.as_ref().map(read).or(best.take());
        verdict.proved().map(|_| better.is_some())
    })?;
    if let Some(best) = best.as_mut().filter(|_| has_improved) {
        limit.set_below(best.cost + 1);
        let first = |search: &mut Parallel<_>| search.first(Cheapest::options);
        best.solution = (settings.search(KERNEL, root, first)?).expect("it was found before");
    }
    Ok(())
}
