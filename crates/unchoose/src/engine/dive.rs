//! Choose, explore, un-choose: the innermost loop of a search.
//!
//! Processors run this fastest as plain recursion. So a dive recurses, but only to a small depth.
//! When it gets there, or has to pause, it *surfaces*: each call moves its frame to the heap and
//! returns, with its choice still made. The [walk](super::walk) goes on from those frames.

use super::level::{Frame, Level};
use super::{Observer, Problem, Stats};

/// Each call covers three levels of the tree.
const MOST_CALLS: u32 = 8;

/// Why a walk paused or ended.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Halt {
    /// The visitor asked for it. The walk stands on that solution.
    Asked,
    OutOfBudget,
    Exhausted,
}

pub(super) struct Dive<'a, P: Problem, O, V> {
    /// Surfacing pushes the frames deepest first.
    pub stack: &'a mut Vec<Frame<P>>,
    pub observer: &'a mut O,
    /// Sees each solution, and returns whether to pause on it.
    pub visit: V,
    pub budget: Stats,
    pub halt: Option<Halt>,
}

/// A node's first choice, and the others.
type Choices<P> = (<P as Problem>::Choice, Level<P>);

pub(super) struct Surfaced;

impl<P: Problem, O: Observer<P>, V: FnMut(&P) -> bool> Dive<'_, P, O, V> {
    /// Visits the subtree of one choice. If it surfaces, the choice stays made.
    #[inline(always)]
    pub fn explore(&mut self, problem: &mut P, choice: P::Choice) -> Result<(), P::Undo> {
        self.explore_one(problem, choice, |dive, problem, below| {
            dive.recurse(problem, below, MOST_CALLS)
        })
    }

    /// Counts the node that `problem` is at, and visits it if it is a solution.
    #[inline(always)]
    pub fn arrive(&mut self, problem: &P) -> Result<(), Surfaced> {
        self.observer.entered(problem);
        self.budget.nodes -= 1;
        if problem.is_solution() {
            self.observer.solved(problem);
            self.budget.solutions -= 1;
            let asked = (self.visit)(problem);
            self.halt_if(asked, Halt::Asked)?;
            self.halt_if(self.budget.solutions == 0, Halt::OutOfBudget)?;
        }
        self.halt_if(self.budget.nodes == 0, Halt::OutOfBudget)
    }

    #[inline(always)]
    fn explore_one(
        &mut self,
        problem: &mut P,
        choice: P::Choice,
        explore_below: impl Fn(&mut Self, &mut P, Choices<P>) -> Result<(), Surfaced>,
    ) -> Result<(), P::Undo> {
        self.observer.choosing(problem, &choice);
        let undo = problem.choose(choice);
        if self.arrive(problem).is_err() {
            return Err(undo);
        }
        let mut below = Level::of(problem);
        if let Some(first) = below.next()
            && explore_below(self, problem, (first, below)).is_err()
        {
            return Err(undo);
        }
        problem.unchoose(undo);
        self.observer.unchosen(problem);
        Ok(())
    }

    #[inline(always)]
    fn explore_all(
        &mut self,
        problem: &mut P,
        (mut choice, mut level): Choices<P>,
        explore_below: impl Fn(&mut Self, &mut P, Choices<P>) -> Result<(), Surfaced> + Copy,
    ) -> Result<(), Surfaced> {
        loop {
            if let Err(undo) = self.explore_one(problem, choice, explore_below) {
                return Err(self.surface(Frame { level, undo }));
            }
            let Some(next) = level.next() else {
                return Ok(());
            };
            choice = next;
        }
    }

    /// Three nested copies of the loop save calls, and give the branch predictor more to go by.
    #[inline(never)]
    fn recurse(
        &mut self,
        problem: &mut P,
        choices: Choices<P>,
        calls_left: u32,
    ) -> Result<(), Surfaced> {
        let calls_left = calls_left.checked_sub(1).ok_or(Surfaced)?;
        let third =
            |dive: &mut Self, problem: &mut P, below| dive.recurse(problem, below, calls_left);
        let second =
            |dive: &mut Self, problem: &mut P, below| dive.explore_all(problem, below, third);
        let first =
            |dive: &mut Self, problem: &mut P, below| dive.explore_all(problem, below, second);
        self.explore_all(problem, choices, first)
    }

    #[inline(always)]
    fn halt_if(&mut self, condition: bool, halt: Halt) -> Result<(), Surfaced> {
        if condition {
            self.halt = Some(halt);
            return Err(Surfaced);
        }
        Ok(())
    }

    #[cold]
    #[inline(never)]
    fn surface(&mut self, frame: Frame<P>) -> Surfaced {
        self.stack.push(frame);
        Surfaced
    }
}
