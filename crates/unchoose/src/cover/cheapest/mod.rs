//! The cheapest solution, by branch and bound.
//!
//! Each node rules out the options that are too dear to beat the best so far. So the tree depends
//! on when that was found, and with it on the threads. That first search gives only the least cost.
//! A second one, whose limit is that cost from the start, gives the same solution every time.

mod prices;
mod problem;
mod taxes;

use super::matrix::Matrix;
use crate::solving::Settings;
use crate::{Best, Search, Stop, Verdict};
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
    let lower_limit = |best: &Best<Cheapest, u128>| limit.set_below(best.cost);
    let verdict = settings.search(KERNEL, root.clone(), |search| search.best_with(lower_limit));
    *best = verdict.clone().so_far().map(|best| Best {
        cost: best.cost,
        solution: best.solution.options(),
    });
    verdict.proved()?;
    if let Some(best) = best {
        limit.set_below(best.cost + 1);
        let first = |search: &mut Search<_, _, _>| search.first(Cheapest::options);
        best.solution = (settings.search(KERNEL, root, first)?).expect("it was found before");
    }
    Ok(())
}
