//! The work of a parallel search, finished or not, in the order of a sequential one.

use std::collections::VecDeque;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};

use super::span::Span;
use crate::engine::Stats;
use crate::engine::pace::Pace;
use crate::engine::threads::lock;
use crate::engine::walk::Place;

/// What all waiting parts may hold together, unless there are very many threads.
const BUFFERED_BYTES: usize = 12 << 20;
const SMALLEST_PART_BYTES: usize = 4 << 10;

/// What one slice of walking found.
pub(super) struct Chunk<C, T> {
    pub part: T,
    pub stats: Stats,
    /// The place after its last node, unless a node there has too many choices to list.
    pub end: Option<Place<C>>,
}

/// Holds a span's place in the queue while a thread walks it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Ticket(u64);

pub(super) enum Task<C, T> {
    Walk(Ticket, Span<C>),
    PassOn(Chunk<C, T>),
}

enum Slot<C, T> {
    Waiting(Span<C>),
    Taken(Ticket),
    Done(Chunk<C, T>),
}

pub(super) struct Queue<C, T> {
    pub threads: usize,
    state: Mutex<State<C, T>>,
    changed: Condvar,
    /// Slices should end early: a thread lacks work, or the search is over.
    pub hurry: AtomicBool,
}

struct State<C, T> {
    slots: VecDeque<Slot<C, T>>,
    tickets: u64,
    sleepers: usize,
    closed: bool,
}

impl<C, T> Queue<C, T> {
    pub fn new(whole: Span<C>, threads: usize) -> Self {
        let state = State {
            slots: [Slot::Waiting(whole)].into(),
            tickets: 0,
            sleepers: 0,
            closed: false,
        };
        Self {
            threads,
            state: Mutex::new(state),
            changed: Condvar::new(),
            hurry: AtomicBool::new(false),
        }
    }

    /// Only spans this close to the front are taken.
    fn window(&self) -> usize {
        16 * self.threads
    }

    /// Cuts near the front push slots out of the window. With this many, nothing more is cut.
    fn most_slots(&self) -> usize {
        128 + 3 * self.window()
    }

    pub fn part_bytes(&self) -> usize {
        (BUFFERED_BYTES / self.most_slots()).max(SMALLEST_PART_BYTES)
    }

    /// Waits for the front chunk or a span. `None` once all is passed on, or a thread has panicked.
    pub fn next_for_caller(&self, pace: &mut Pace) -> Option<Task<C, T>> {
        self.wait_for(|state| match state.slots.pop_front()? {
            Slot::Done(chunk) => Some(Task::PassOn(chunk)),
            unfinished => {
                state.slots.push_front(unfinished);
                self.take_span(state, pace)
                    .map(|(ticket, span)| Task::Walk(ticket, span))
            }
        })
    }

    /// Waits for a span. `None` once the search is over.
    pub fn next_for_helper(&self) -> Option<(Ticket, Span<C>)> {
        self.wait_for(|state| self.take_span(state, &mut Pace::by_clock()))
    }

    /// Replaces a taken span by its chunk and what is left of it. `rest` is told whether to cut.
    pub fn finish(
        &self,
        ticket: Ticket,
        chunk: Chunk<C, T>,
        rest: impl FnOnce(bool) -> Vec<Span<C>>,
    ) {
        let mut state = lock(&self.state);
        let rest = rest(state.slots.len() < self.most_slots());
        let place = state
            .slots
            .iter()
            .position(|slot| matches!(slot, Slot::Taken(taken) if *taken == ticket));
        let place = place.expect("a taken slot stays until it is finished");
        state.slots[place] = Slot::Done(chunk);
        for span in rest.into_iter().rev() {
            state.slots.insert(place + 1, Slot::Waiting(span));
        }
        self.wake(state);
    }

    /// Ends the search for all threads.
    pub fn close(&self) {
        let mut state = lock(&self.state);
        state.closed = true;
        self.wake(state);
    }

    fn take_span(&self, state: &mut State<C, T>, pace: &mut Pace) -> Option<(Ticket, Span<C>)> {
        let window = state.slots.iter_mut().take(self.window());
        let waiting = window.filter(|slot| matches!(slot, Slot::Waiting(_)));
        let slot = waiting.take(1 + pace.pick(self.threads)).last()?;
        state.tickets += 1;
        let ticket = Ticket(state.tickets);
        let Slot::Waiting(span) = std::mem::replace(slot, Slot::Taken(ticket)) else {
            unreachable!("it was waiting")
        };
        Some((ticket, span))
    }

    fn wait_for<R>(&self, mut take: impl FnMut(&mut State<C, T>) -> Option<R>) -> Option<R> {
        let mut state = lock(&self.state);
        while !state.closed && !state.slots.is_empty() {
            let slots = state.slots.len();
            if let Some(taken) = take(&mut state) {
                // A slot less at the front lets another into the window.
                if state.slots.len() < slots && slots > self.window() {
                    self.wake(state);
                }
                return Some(taken);
            }
            self.hurry.store(slots < self.window(), Relaxed);
            state.sleepers += 1;
            state = self
                .changed
                .wait(state)
                .unwrap_or_else(PoisonError::into_inner);
            state.sleepers -= 1;
        }
        None
    }

    fn wake(&self, state: MutexGuard<'_, State<C, T>>) {
        self.hurry.store(state.closed, Relaxed);
        let sleepers = state.sleepers;
        drop(state);
        if sleepers > 0 {
            self.changed.notify_all();
        }
    }
}
