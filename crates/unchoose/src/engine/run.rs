//! A walk within its limits, on the calling thread.

use super::collect::Sink;
use super::limits::{self, Limits};
use super::pace::Turn;
use super::walk::{Fence, Halt, Walk};
use super::{Observer, Problem, Stats, Stop};

pub struct Run<P: Problem> {
    pub walk: Walk<P>,
    pub limits: Limits,
}

impl<P: Problem> Run<P> {
    /// Walks for one turn. If that ends the run, it returns whether the walk has paused on a
    /// solution.
    #[inline]
    pub fn take_turn<S: Sink<P>>(
        &mut self,
        turn: Turn,
        observer: &mut impl Observer<P>,
        sink: &mut S,
        keep: impl Fn(&P::Choice) -> Option<P::Choice> + Copy,
    ) -> Result<Option<bool>, S::Error> {
        let halt = self.walk_for(turn, observer, sink, keep);
        sink.end_turn()?;
        Ok(match halt? {
            Halt::Exhausted => Some(false),
            Halt::Asked if S::WANTS_ONE => Some(true),
            Halt::Asked | Halt::OutOfBudget => None,
        })
    }

    #[inline]
    fn walk_for(
        &mut self,
        mut turn: Turn,
        observer: &mut impl Observer<P>,
        sink: &mut impl Sink<P>,
        keep: impl Fn(&P::Choice) -> Option<P::Choice> + Copy,
    ) -> Result<Halt, Stop> {
        let Self { walk, limits } = self;
        loop {
            let left = limits.left(walk.stats)?;
            let nodes = left.nodes.min(limits.nodes_until_check()).min(turn.nodes());
            let budget = Stats { nodes, ..left };
            let halt = walk.advance(Fence::WHOLE_TREE, budget, observer, sink, keep);
            if halt == Halt::Exhausted {
                limits.report(1.0, walk.stats);
            } else if limits.is_report_due() {
                limits.report(limits::fraction(&walk.widths()), walk.stats);
            }
            if halt != Halt::OutOfBudget || turn.is_over_after(nodes) {
                return Ok(halt);
            }
        }
    }
}
