//! The tuned solver for any size: backtracking that learns a clause from each dead end.
//!
//! It is conflict-driven clause learning, as in Eén and Sörensson's MiniSat, but the rules of Sudoku
//! are bit masks rather than clauses. It goes on from one solution to the next by the method of
//! Gebser, Kaufmann, Neumann and Schaub, which stores none of them.

mod analysis;
mod branching;
mod candidates;
mod clauses;
mod matching;
mod trail;

use analysis::Analysis;
use branching::Branching;
use candidates::{Candidates, Literal};
use clauses::Clauses;
use trail::{Conflict, Reason, Trail};

use super::Grid;
use super::found::Found;
use crate::{Control, Stats, Stop};

/// Its name among the kernels.
pub(super) const LEARNING: &str = "learning";
/// It starts again after this many conflicts, times the next number of Luby's sequence.
const RESTART_CONFLICTS: u64 = 1600;
const STEPS_BETWEEN_CHECKS: u64 = 256;

/// Gives the solutions of one puzzle, in an order that depends on nothing else.
pub(super) struct Learner<'a> {
    puzzle: &'a Grid,
    /// `None` once there is no more solution.
    state: Option<State>,
    is_at_solution: bool,
    /// Its nodes are its steps, which are mostly guesses and conflicts.
    pub stats: Stats,
}

struct State {
    trail: Trail,
    clauses: Clauses,
    analysis: Analysis,
    branching: Branching,
    /// No jump back goes below this level, since the trail up to it says which solutions are done.
    floor: usize,
    conflicts_since_restart: u64,
    restarts: u64,
}

impl<'a> Learner<'a> {
    pub fn new(puzzle: &'a Grid) -> Self {
        Self {
            puzzle,
            state: Candidates::of(puzzle).map(State::new),
            is_at_solution: false,
            stats: Stats::default(),
        }
    }

    /// Counts up to `limit` solutions, and keeps the first.
    pub fn find(&mut self, limit: u64, control: &Control) -> Result<Found, Stop> {
        let first = self.advance(control)?.then(|| self.solution());
        while self.stats.solutions < limit && self.advance(control)? {}
        Ok(Found {
            solutions: self.stats.solutions,
            first,
        })
    }

    /// Goes to the next solution, and says whether there is one.
    pub fn advance(&mut self, control: &Control) -> Result<bool, Stop> {
        while let Some(state) = &mut self.state {
            let has_more = if std::mem::take(&mut self.is_at_solution) {
                state.refute_last_guess()
            } else if let Err(conflict) = state.clauses.propagate(&mut state.trail) {
                state.resolve(conflict)
            } else if state.is_restart_due() {
                state.restart()
            } else if let Some(guess) = state.branching.next_guess(&state.trail) {
                state.trail.guess(guess);
                true
            } else {
                state.branching.note_solution();
                self.is_at_solution = true;
                self.stats.solutions += 1;
                return Ok(true);
            };
            self.state.take_if(|_| !has_more);
            self.stats.nodes += 1;
            if self.stats.nodes.is_multiple_of(STEPS_BETWEEN_CHECKS) {
                control.check()?;
            }
        }
        Ok(false)
    }

    /// The solution that it is at.
    ///
    /// # Panics
    /// If that doesn't solve the puzzle, which would be a fault of this solver.
    pub fn solution(&self) -> Grid {
        let mut solution = self.puzzle.with_digits(self.puzzle.digits());
        if let Some(State { trail, .. }) = &self.state {
            for placed in trail.literals.iter().filter(|it| it.is_placement()) {
                let (cell, digit) = trail.candidates.meanings[placed.candidate()];
                solution.digits[usize::from(cell)] = digit;
            }
        }
        assert!(self.puzzle.is_solved_by(&solution), "{solution} is wrong");
        solution
    }
}

impl State {
    fn new(candidates: Candidates) -> Self {
        Self {
            clauses: Clauses::new(),
            analysis: Analysis::new(candidates.len()),
            branching: Branching::new(candidates.len()),
            trail: Trail::new(candidates),
            floor: 0,
            conflicts_since_restart: 0,
            restarts: 0,
        }
    }

    fn is_restart_due(&self) -> bool {
        self.conflicts_since_restart >= RESTART_CONFLICTS * luby(self.restarts + 1)
    }

    /// Returns whether the search goes on. If the rules can't be met at the floor, the last guess
    /// below it was wrong, or there is none and no more solution.
    fn restart(&mut self) -> bool {
        self.conflicts_since_restart = 0;
        self.restarts += 1;
        self.branching.note_restart();
        self.go_back_to(self.floor);
        matching::can_match_all(&self.trail) || self.refute_last_guess()
    }

    /// Learns from a conflict, and jumps back to where the new clause forces a literal. Returns
    /// whether the search goes on.
    fn resolve(&mut self, conflict: Conflict) -> bool {
        if self.trail.level() == self.floor {
            return self.refute_last_guess();
        }
        self.conflicts_since_restart += 1;
        self.branching.note_conflict(&self.trail);
        self.analysis.run(
            conflict,
            &self.trail,
            &mut self.clauses,
            &mut self.branching,
        );

        let clause = &self.analysis.clause;
        let level_of = |&literal: &Literal| self.trail.level_of(literal);
        let levels = clause.chunk_by(|a, b| level_of(a) == level_of(b)).count();
        self.go_back_to(clause.get(1).map_or(0, level_of).max(self.floor));
        self.clauses
            .learn(&self.analysis.clause, levels, &mut self.trail);
        true
    }

    /// Nothing is left under the last guess, so its opposite holds. Returns whether there was one.
    fn refute_last_guess(&mut self) -> bool {
        let Some(guess) = self.trail.last_guess() else {
            return false;
        };
        self.floor = self.trail.level() - 1;
        self.go_back_to(self.floor);
        self.trail.set(!guess, Reason::None);
        true
    }

    fn go_back_to(&mut self, level: usize) {
        self.trail.go_back_to(level);
        self.clauses.follow_back(&self.trail);
    }
}

/// 1, 1, 2, 1, 1, 2, 4 and so on, from `place` 1.
fn luby(mut place: u64) -> u64 {
    while !(place + 1).is_power_of_two() {
        place -= (1 << place.ilog2()) - 1;
    }
    place.div_ceil(2)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Search;
    use crate::sudoku::{Generator, Sudoku};

    #[test]
    fn forgetting_and_restarting_between_solutions_lose_and_repeat_none() {
        for puzzle in Generator::new(12).unwrap().generate(3, 1).unwrap() {
            let mut digits = puzzle.digits().to_vec();
            *digits.iter_mut().find(|digit| **digit > 0).unwrap() = 0;
            let puzzle = Grid::new(&digits).unwrap();
            let mut learner = Learner::new(&puzzle);
            while learner.advance(&Control::new()).unwrap() {
                let state = learner.state.as_mut().unwrap();
                state.clauses.forget_half(&mut state.trail);
                state.conflicts_since_restart = u64::MAX / 2;
            }
            let plain = Search::new(Sudoku::new(&puzzle)).count();
            assert_eq!(Ok(learner.stats.solutions), plain);
        }
    }
}
