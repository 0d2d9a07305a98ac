//! Solutions written into batches by the threads that find them.

use std::marker::PhantomData;

use super::{Gather, Sink, Slice};
use crate::engine::walk::{Visitor, Walk};
use crate::{Problem, Stop};

const BYTES_ALONE: usize = 64 << 10;

pub struct Batches<W, T> {
    write: W,
    item: PhantomData<fn() -> T>,
}

pub struct BatchSink<'a, W, T, C> {
    filling: Filling<'a, W, T>,
    consume: C,
}

struct Filling<'a, W, T> {
    write: &'a W,
    batch: Vec<T>,
    most_bytes: usize,
}

impl<W, T> Batches<W, T> {
    pub fn new(write: W) -> Self {
        let item = PhantomData;
        Self { write, item }
    }

    pub fn sink<C>(&self, consume: C) -> BatchSink<'_, W, T, C> {
        let filling = self.filling(BYTES_ALONE);
        BatchSink { filling, consume }
    }

    fn filling(&self, most_bytes: usize) -> Filling<'_, W, T> {
        Filling {
            write: &self.write,
            batch: Vec::new(),
            most_bytes,
        }
    }
}

impl<P: Problem, T: Send, W: Fn(&P, &mut Vec<T>) + Sync> Gather<P> for Batches<W, T> {
    type Part = Vec<T>;

    fn gather(&self, slice: &mut Slice<P>) -> Vec<T>
    where
        P::Choice: Clone,
    {
        let mut filling = self.filling(slice.most_bytes);
        slice.walk(&mut filling);
        filling.batch
    }
}

impl<P: Problem, T, W: Fn(&P, &mut Vec<T>)> Visitor<P> for Filling<'_, W, T> {
    #[inline(always)]
    fn solved(&mut self, solution: &P) -> bool {
        (self.write)(solution, &mut self.batch);
        size_of_val(self.batch.as_slice()) >= self.most_bytes
    }
}

impl<P: Problem, T, W: Fn(&P, &mut Vec<T>), C> Visitor<P> for BatchSink<'_, W, T, C> {
    #[inline(always)]
    fn solved(&mut self, solution: &P) -> bool {
        self.filling.solved(solution)
    }
}

impl<P, T, W, C, E> Sink<P> for BatchSink<'_, W, T, C>
where
    P: Problem,
    W: Fn(&P, &mut Vec<T>),
    C: FnMut(Vec<T>) -> Result<(), E>,
    E: From<Stop>,
{
    type Part = Vec<T>;
    type Error = E;
    const HOLDS_BACK: bool = true;

    fn end_turn(&mut self) -> Result<(), E> {
        let batch = std::mem::take(&mut self.filling.batch);
        self.pass_on(batch)
    }

    fn accept(&mut self, batch: Vec<T>, _: &mut Walk<P>) -> Result<(), E> {
        self.pass_on(batch)
    }
}

impl<W, T, C: FnMut(Vec<T>) -> Result<(), E>, E> BatchSink<'_, W, T, C> {
    fn pass_on(&mut self, batch: Vec<T>) -> Result<(), E> {
        if batch.is_empty() {
            return Ok(());
        }
        (self.consume)(batch)
    }
}
