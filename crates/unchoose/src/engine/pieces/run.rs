//! Walking one piece.

use std::fmt::Debug;

use super::plan::{Piece, Plan};
use crate::engine::check_interval::CheckInterval;
use crate::engine::walk::{Fence, Halt, Visitor, Walk, keep_none};
use crate::engine::{Problem, Stats, Stop};

/// One thread's means to walk any pieces of a plan.
pub(crate) struct PieceWalk<'a, P: Problem> {
    plan: &'a Plan<P::Choice>,
    walk: Walk<P>,
    interval: CheckInterval,
    /// Is told of the work since its last call, and says whether to go on.
    check: &'a dyn Fn(Stats) -> Result<(), Stop>,
}

impl<'a, P: Problem<Choice: Clone + Debug>> PieceWalk<'a, P> {
    pub fn new(
        plan: &'a Plan<P::Choice>,
        root: P,
        check: &'a dyn Fn(Stats) -> Result<(), Stop>,
    ) -> Self {
        Self {
            plan,
            walk: Walk::new(root),
            interval: CheckInterval::new(),
            check,
        }
    }

    /// Takes `visitor` through a piece, and shows `paused` each solution that it pauses on.
    pub fn walk<V: Visitor<P>>(
        &mut self,
        piece: &Piece,
        visitor: &mut V,
        mut paused: impl FnMut(&mut V, &Walk<P>),
    ) -> Result<Stats, Stop> {
        (self.check)(Stats::default())?;
        let Self { walk, interval, .. } = self;
        let place = self.plan.place(piece.fork, piece.choices.start);
        walk.stats = Stats::default();
        for depth in place.len() - piece.own_forks..place.len() {
            walk.enter(&place[..depth]);
            if walk.advance_by(1, visitor) == Halt::Asked {
                paused(visitor, walk);
            }
        }

        walk.seek(&place);
        let fence = Fence {
            depth: walk.depth(),
            end: piece.choices.end,
        };
        let mut checked = Stats::default();
        loop {
            let budget = Stats::of_nodes(interval.nodes());
            let halt = walk.advance(fence, budget, &mut (), visitor, keep_none);
            let verdict = (self.check)(walk.stats - checked);
            checked = walk.stats;
            match halt {
                Halt::Exhausted => return Ok(walk.stats),
                Halt::Asked => paused(visitor, walk),
                Halt::OutOfBudget => _ = interval.read_clock(),
            }
            verdict?;
        }
    }
}
