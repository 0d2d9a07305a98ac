//! Choose, explore, un-choose: the innermost loop of a search.
//!
//! Processors run this fastest as plain recursion. So a dive recurses, but only to a small depth.
//! When it gets there, or has to pause, it *surfaces*: each call moves its frame to the heap and
//! returns, with its choice still made. The next dive starts from those frames.

use super::siblings::{Siblings, Unlisted};
use super::{Fence, Frame, Halt, Made, Visitor};
use crate::{Observer, Problem, Stats};

/// Each call covers three levels of the tree. Large frames get fewer calls, to spare the stack.
const fn most_calls<P: Problem>() -> u32 {
    if size_of::<Frame<P>>() <= 256 { 16 } else { 4 }
}

pub(super) struct Dive<'a, P: Problem, O, V, K> {
    /// Surfacing pushes the frames deepest first.
    pub stack: &'a mut Vec<Frame<P>>,
    pub observer: &'a mut O,
    pub visitor: &'a mut V,
    pub keep: K,
    pub budget: Stats,
    pub halt: Option<Halt>,
}

/// A node's first choice, and the others.
type Choices<P> = (<P as Problem>::Choice, Unlisted<P>);

pub(super) struct Surfaced;

impl<P, O, V, K> Dive<'_, P, O, V, K>
where
    P: Problem,
    O: Observer<P>,
    V: Visitor<P>,
    K: Fn(&P::Choice) -> Option<P::Choice>,
{
    /// Dives into one choice after the other. At the fence it returns that node's choices. If it
    /// pauses, it stands on the node that it has just visited.
    #[inline(always)]
    pub fn go_on(
        &mut self,
        problem: &mut P,
        mut siblings: Siblings<P>,
        fence: Fence,
    ) -> Option<Siblings<P>> {
        loop {
            let depth = self.stack.len();
            let is_fenced_off = depth == fence.depth && siblings.tried >= fence.end;
            if !is_fenced_off && let Some(choice) = siblings.next() {
                if let Err(made) = self.explore(problem, choice) {
                    self.stack.push(Frame { siblings, made });
                    self.stack[depth..].reverse();
                    if self.halt.is_some() {
                        return None;
                    }
                    siblings = Siblings::after(0, self.open(problem));
                }
            } else if let Some(frame) = self.stack.pop_if(|_| depth > fence.depth) {
                self.unchoose(problem, frame.made.undo);
                siblings = frame.siblings;
            } else {
                return Some(siblings);
            }
        }
    }

    /// Visits the subtree of one choice. If it surfaces, the choice stays made.
    #[inline(always)]
    fn explore(&mut self, problem: &mut P, choice: P::Choice) -> Result<(), Made<P>> {
        self.explore_one(problem, choice, |dive, problem, below| {
            dive.recurse(problem, below, most_calls::<P>())
        })
    }

    /// Counts the node that `problem` is at, and visits it if it is a solution.
    #[inline(always)]
    pub fn arrive(&mut self, problem: &P) -> Result<(), Surfaced> {
        self.observer.entered(problem);
        self.budget.nodes -= 1;
        let wants_pause = self.visitor.entered(problem);
        if problem.is_solution() {
            self.observer.solved(problem);
            self.budget.solutions -= 1;
            let asked = self.visitor.solved(problem);
            self.halt_if(asked, Halt::Asked)?;
            self.halt_if(self.budget.solutions == 0, Halt::OutOfBudget)?;
        }
        self.halt_if(wants_pause, Halt::Asked)?;
        self.halt_if(self.budget.nodes == 0, Halt::OutOfBudget)
    }

    /// The choices of the node that `problem` is at, unless it is pruned.
    #[inline(always)]
    pub fn open(&mut self, problem: &P) -> Option<Unlisted<P>> {
        if self.visitor.prunes(problem) {
            self.observer.pruned(problem);
            return None;
        }
        Some(problem.choices().into_iter())
    }

    #[inline(always)]
    fn unchoose(&mut self, problem: &mut P, undo: P::Undo) {
        problem.unchoose(undo);
        self.observer.unchosen(problem);
        self.visitor.unchosen();
    }

    #[inline(always)]
    fn explore_one(
        &mut self,
        problem: &mut P,
        choice: P::Choice,
        explore_below: impl Fn(&mut Self, &mut P, Choices<P>) -> Result<(), Surfaced>,
    ) -> Result<(), Made<P>> {
        self.observer.choosing(problem, &choice);
        self.visitor.choosing(&choice);
        let kept = (self.keep)(&choice);
        let undo = problem.choose(choice);
        if self.arrive(problem).is_err() {
            return Err(Made { kept, undo });
        }
        if let Some(mut below) = self.open(problem)
            && let Some(first) = below.next()
            && explore_below(self, problem, (first, below)).is_err()
        {
            return Err(Made { kept, undo });
        }
        self.unchoose(problem, undo);
        Ok(())
    }

    #[inline(always)]
    fn explore_all(
        &mut self,
        problem: &mut P,
        (mut choice, mut others): Choices<P>,
        explore_below: impl Fn(&mut Self, &mut P, Choices<P>) -> Result<(), Surfaced> + Copy,
    ) -> Result<(), Surfaced> {
        let mut tried = 1;
        loop {
            if let Err(made) = self.explore_one(problem, choice, explore_below) {
                return Err(self.surface(made, tried, others));
            }
            let Some(next) = others.next() else {
                return Ok(());
            };
            choice = next;
            tried += 1;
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

    #[inline(always)]
    fn surface(&mut self, made: Made<P>, tried: usize, others: Unlisted<P>) -> Surfaced {
        let siblings = Siblings::after(tried, Some(others));
        self.stack.push(Frame { siblings, made });
        Surfaced
    }
}
