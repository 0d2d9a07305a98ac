//! Solutions folded into one value by the threads that find them.

use super::{Gather, Sink, Slice};
use crate::engine::walk::{Visitor, Walk};
use crate::{Problem, Stop};

pub struct Folds<I, F> {
    pub identity: I,
    pub fold: F,
}

pub struct FoldSink<'a, T, F, R> {
    folding: Folding<'a, T, F>,
    reduce: R,
}

pub struct Folding<'a, T, F> {
    /// It is away only while the user's function has it.
    value: Option<T>,
    fold: &'a F,
}

impl<T, I: Fn() -> T, F> Folds<I, F> {
    pub fn sink<R>(&self, reduce: R) -> FoldSink<'_, T, F, R> {
        let folding = self.folding();
        FoldSink { folding, reduce }
    }

    pub fn folding(&self) -> Folding<'_, T, F> {
        Folding {
            value: Some((self.identity)()),
            fold: &self.fold,
        }
    }
}

impl<T, F> Folding<'_, T, F> {
    pub fn into_value(self) -> T {
        self.value.expect("the value is always put back")
    }
}

impl<T, F, R> FoldSink<'_, T, F, R> {
    pub fn into_value(self) -> T {
        self.folding.into_value()
    }
}

impl<P: Problem, T: Send, I, F> Gather<P> for Folds<I, F>
where
    I: Fn() -> T + Sync,
    F: Fn(T, &P) -> T + Sync,
{
    type Part = T;

    fn gather(&self, slice: &mut Slice<P>) -> T
    where
        P::Choice: Clone,
    {
        let mut folding = self.folding();
        slice.walk(&mut folding);
        folding.into_value()
    }
}

impl<P: Problem, T, F: Fn(T, &P) -> T> Visitor<P> for Folding<'_, T, F> {
    #[inline(always)]
    fn solved(&mut self, solution: &P) -> bool {
        self.value = self.value.take().map(|value| (self.fold)(value, solution));
        false
    }
}

impl<P: Problem, T, F: Fn(T, &P) -> T, R> Visitor<P> for FoldSink<'_, T, F, R> {
    #[inline(always)]
    fn solved(&mut self, solution: &P) -> bool {
        self.folding.solved(solution)
    }
}

impl<P: Problem, T, F: Fn(T, &P) -> T, R: FnMut(T, T) -> T> Sink<P> for FoldSink<'_, T, F, R> {
    type Part = T;
    type Error = Stop;

    fn accept(&mut self, later: T, _: &mut Walk<P>) -> Result<(), Stop> {
        let value = &mut self.folding.value;
        *value = value.take().map(|earlier| (self.reduce)(earlier, later));
        Ok(())
    }
}
