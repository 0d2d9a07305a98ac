//! A stretch of the tree that one of several threads is about to walk.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use super::pace::Turn;
use super::walk::{Fence, Halt, Step, Visitor, Walk, keep_copy};
use super::{Problem, Stats};

pub struct Slice<'a, P: Problem> {
    /// It stands at `start`.
    pub walk: &'a mut Walk<P>,
    pub start: &'a [Step<P::Choice>],
    pub fence: Fence,
    pub turn: Turn<'a>,
    /// Says to end early.
    pub hurry: &'a AtomicBool,
    /// What is gathered should take no more than about this.
    pub most_bytes: usize,
    pub is_exhausted: bool,
}

impl<P: Problem<Choice: Clone>> Slice<'_, P> {
    /// Walks until its turn is over, or `visitor` pauses.
    pub fn walk(&mut self, visitor: &mut impl Visitor<P>) {
        loop {
            let budget = Stats::of_nodes(self.turn.nodes());
            let halt = (self.walk).advance(self.fence, budget, &mut (), visitor, keep_copy);
            self.is_exhausted = halt == Halt::Exhausted;
            // Handing back copies the path, so an early end must have earned that much.
            let has_earned_it = self.walk.stats.nodes >= self.walk.depth() as u64;
            if halt != Halt::OutOfBudget
                || self.turn.is_over_after(budget.nodes)
                || has_earned_it && self.hurry.load(Relaxed)
            {
                return self.walk.leave_if_pruned(visitor);
            }
        }
    }
}
