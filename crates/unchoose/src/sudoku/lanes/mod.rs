//! The tuned solver for 9×9: sixteen puzzles at a time, one in each vector lane.
//!
//! All lanes deduce together. Between rounds, a lane that is stuck guesses, one that has failed
//! goes back to its last guess, and one that is done takes the next puzzle. Each lane's search is
//! its own, so no answer depends on the other puzzles or on the processor.

mod guess;
mod propagate;
mod state;

use propagate::{Boards, LANES};
use state::State;

use super::Grid;
use super::found::Found;
use super::size::ones;
use crate::processor::up_to_avx512;
use crate::{Control, Stop};

/// Guessing only at cells misses some plain contradictions, and can then take seconds. So a puzzle
/// that needs more guesses than this for one of its first two solutions is handed back.
const PATIENCE: u32 = 3000;
const ROUNDS_BETWEEN_CHECKS: u32 = 1024;

#[derive(Default)]
pub(super) struct VectorSolver {
    boards: Boards,
    lanes: [Lane; LANES],
    pub guesses: u64,
}

#[derive(Default)]
struct Lane {
    puzzle: usize,
    untried: Vec<State>,
    fruitless_guesses: u32,
}

/// If it was stopped, there are results only up to the first puzzle that is unfinished.
type Results = (Vec<Option<Found>>, Result<(), Stop>);

impl VectorSolver {
    /// Up to `limit` solutions of each puzzle of 9×9, or `None` for one that is left to the
    /// learning solver.
    pub fn find(&mut self, puzzles: &[&Grid], limit: u64, control: &Control) -> Results {
        up_to_avx512(
            #[inline(always)]
            || self.search(puzzles, limit, control),
        )
    }

    #[inline(always)]
    fn search(&mut self, puzzles: &[&Grid], limit: u64, control: &Control) -> Results {
        let mut results: Vec<_> = puzzles.iter().map(|_| Some(Found::default())).collect();
        let mut waiting = puzzles.iter().enumerate();
        let all = (1 << LANES) - 1;
        let mut busy = 0u32;
        let mut guessing = 0u32;
        let mut rounds = 0u32;
        loop {
            for number in each(all & !busy) {
                let Some((index, puzzle)) = waiting.next() else {
                    break;
                };
                let lane = &mut self.lanes[number];
                lane.puzzle = index;
                lane.fruitless_guesses = 0;
                lane.untried.clear();
                self.boards.set(number, &state::of(puzzle));
                busy |= 1 << number;
                guessing &= !(1 << number);
            }
            if busy == 0 {
                return (results, Ok(()));
            } else if busy != all && limit > 2 {
                busy |= self.share(busy, &results);
            }
            rounds = rounds.wrapping_add(1);
            if rounds.is_multiple_of(ROUNDS_BETWEEN_CHECKS)
                && let Err(stop) = control.check()
            {
                results.truncate(
                    each(busy)
                        .map(|number| self.lanes[number].puzzle)
                        .min()
                        .unwrap_or(0),
                );
                return (results, Err(stop));
            }

            let verdicts = self.boards.propagate();
            // Most puzzles need no guess. In one that does, guessing early is cheaper than making
            // sure.
            let stuck = (verdicts.stuck | verdicts.slow & guessing) & busy;
            guessing |= stuck;
            for number in each(stuck) {
                let lane = &mut self.lanes[number];
                let top = lane.untried.len();
                lane.untried.push(State::default());
                guess::guess(&mut self.boards, number, &mut lane.untried[top]);
                lane.fruitless_guesses = lane.fruitless_guesses.wrapping_add(1);
                self.guesses += 1;
                if lane.fruitless_guesses == PATIENCE
                    && results[lane.puzzle]
                        .take_if(|it| it.solutions < 2)
                        .is_some()
                {
                    busy &= !(1 << number);
                }
            }
            for number in each(verdicts.solved & busy) {
                let lane = &mut self.lanes[number];
                let Some(found) = &mut results[lane.puzzle] else {
                    continue;
                };
                found.solutions += 1;
                lane.fruitless_guesses = 0;
                if found.first.is_none() {
                    found.first = Some(Grid {
                        digits: state::digits(&self.boards.get(number)).into(),
                        extras: None,
                    });
                }
                if found.solutions >= limit {
                    lane.untried.clear();
                }
            }
            for number in each((verdicts.solved | verdicts.dead) & busy) {
                let untried = &mut self.lanes[number].untried;
                match untried.last() {
                    Some(state) => self.boards.set(number, state),
                    None => busy &= !(1 << number),
                }
                untried.pop();
            }
        }
    }

    /// In a long count, idle lanes take the oldest untried states of busy ones. Returns those
    /// lanes.
    #[inline(always)]
    fn share(&mut self, busy: u32, results: &[Option<Found>]) -> u32 {
        let mut started = 0;
        let mut idle = each(((1 << LANES) - 1) & !busy);
        for giver in each(busy) {
            let Lane {
                puzzle,
                ref mut untried,
                ..
            } = self.lanes[giver];
            if results[puzzle]
                .as_ref()
                .is_some_and(|found| found.solutions >= 2)
                && !untried.is_empty()
            {
                let Some(taker) = idle.next() else { break };
                self.boards.set(taker, &untried.remove(0));
                self.lanes[taker].puzzle = puzzle;
                self.lanes[taker].untried.clear();
                started |= 1 << taker;
            }
        }
        started
    }
}

/// The numbers of the lanes in a set.
#[inline(always)]
fn each(lanes: u32) -> impl Iterator<Item = usize> {
    ones(lanes).map(|lane| lane % LANES)
}
