//! What becomes of the solutions. Each way has a side for the calling thread, and one for any.

mod batches;
mod best;
mod each;
mod fold;

use super::slice::Slice;
use super::walk::{Visitor, Walk};
use super::{Problem, Stop};
pub use batches::Batches;
pub use best::{Improvements, Scoreboard, Standings};
pub use each::{Break, Each};
pub use fold::Folds;

/// The calling thread's side. It visits the nodes that this thread walks alone, and takes in the
/// parts that threads have gathered. Both come in the order of the tree.
pub trait Sink<P: Problem>: Visitor<P> {
    type Part;
    type Error: From<Stop>;
    /// Whether a pause ends the run, and not just a turn.
    const WANTS_ONE: bool = false;
    /// Whether something waits for the end of a turn, so that there must be turns.
    const HOLDS_BACK: bool = false;

    /// Ends a turn of walking alone.
    fn end_turn(&mut self) -> Result<(), Self::Error> {
        Ok(())
    }

    /// It may move `walk` anywhere.
    fn accept(&mut self, part: Self::Part, walk: &mut Walk<P>) -> Result<(), Self::Error>;
}

/// Any thread's side: it makes a part of each slice of the tree.
pub trait Gather<P: Problem>: Sync {
    type Part: Send;

    fn gather(&self, slice: &mut Slice<P>) -> Self::Part
    where
        P::Choice: Clone;
}

/// Keeps nothing, since the stats have the count.
pub struct Count;

/// Pauses on the next solution.
pub struct Next;

impl<P: Problem> Visitor<P> for Count {}

impl<P: Problem> Sink<P> for Count {
    type Part = ();
    type Error = Stop;

    fn accept(&mut self, (): (), _: &mut Walk<P>) -> Result<(), Stop> {
        Ok(())
    }
}

impl<P: Problem> Gather<P> for Count {
    type Part = ();

    fn gather(&self, slice: &mut Slice<P>)
    where
        P::Choice: Clone,
    {
        slice.walk(&mut Self);
    }
}

impl<P: Problem> Visitor<P> for Next {
    #[inline(always)]
    fn solved(&mut self, _: &P) -> bool {
        true
    }
}

impl<P: Problem> Sink<P> for Next {
    type Part = ();
    type Error = Stop;
    const WANTS_ONE: bool = true;

    fn accept(&mut self, (): (), _: &mut Walk<P>) -> Result<(), Stop> {
        Ok(())
    }
}

impl<P: Problem> Gather<P> for Next {
    type Part = ();

    fn gather(&self, slice: &mut Slice<P>)
    where
        P::Choice: Clone,
    {
        slice.walk(&mut Self);
    }
}
