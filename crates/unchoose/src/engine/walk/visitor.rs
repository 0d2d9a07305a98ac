//! What a walk does with the nodes that it comes to.

use crate::Problem;

/// Sees the nodes of a walk, and may steer it. `()` only lets it count.
#[allow(unused_variables, reason = "the names document the defaults")]
pub trait Visitor<P: Problem> {
    /// Sees every node, and returns whether to pause on it.
    #[inline(always)]
    fn entered(&mut self, problem: &P) -> bool {
        false
    }

    /// Sees a solution, and returns whether to pause on it.
    #[inline(always)]
    fn solved(&mut self, solution: &P) -> bool {
        false
    }

    /// Whether to leave out everything below this node.
    #[inline(always)]
    fn prunes(&mut self, problem: &P) -> bool {
        false
    }

    /// `choice` is about to be made.
    #[inline(always)]
    fn choosing(&mut self, choice: &P::Choice) {}

    /// The latest choice has been taken back.
    #[inline(always)]
    fn unchosen(&mut self) {}

    /// The walk goes on after a pause. It is the time to catch up with other threads.
    #[inline(always)]
    fn resuming(&mut self) {}
}

impl<P: Problem> Visitor<P> for () {}
