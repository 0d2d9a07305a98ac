//! Runs a lesson on the engine, a stretch at a time, from any place in its tree.

use std::iter::Flatten;
use std::option;

use super::{Event, Lesson};
use crate::engine::walk::{Fence, Halt, Walk, keep_none};
use crate::{Observer, Problem, Stats};

/// A frame replays about one stretch, and a stretch may cost a stored path.
const NODES_A_STRETCH: u64 = 256;

pub struct Walker<L: Lesson>(Walk<Loop<L>>);

/// Makes a choice that the lesson skips a leaf which changes nothing.
struct Loop<L> {
    lesson: L,
    /// What the latest `choose` or `unchoose` did. Leaving a skipped choice does nothing.
    latest: Option<Event>,
}

/// It isn't generic in its closure, so that the page holds the engine once for each lesson.
struct Listener<'a, L>(&'a mut dyn FnMut(&L, Event));

impl<L: Lesson> Walker<L> {
    /// Stands where [`path`](Self::path) was taken. The empty path is the start.
    pub fn new(root: &L, path: &[usize]) -> Self {
        let mut walk = Walk::new(Loop {
            lesson: root.clone(),
            latest: Some(Event::Start),
        });
        walk.replay(path, |_| ()).expect("a walk has been there");
        Self(walk)
    }

    /// Shows `see` each event of the next stretch. Returns whether there is more.
    pub fn stretch(&mut self, mut see: impl FnMut(&L, Event)) -> bool {
        let budget = Stats::of_nodes(NODES_A_STRETCH);
        let listener = &mut Listener(&mut see);
        let halt = (self.0).advance(Fence::WHOLE_TREE, budget, listener, &mut (), keep_none);
        halt != Halt::Exhausted
    }

    pub fn path(&mut self) -> Vec<usize> {
        self.0.open();
        self.0.levels().map(|(number, _)| number).collect()
    }

    pub fn depth(&self) -> usize {
        self.0.depth()
    }

    pub fn lesson(&self) -> &L {
        &self.0.problem().lesson
    }
}

impl<L> Loop<L> {
    fn has_skipped(&self) -> bool {
        matches!(self.latest, Some(Event::Reject(_)))
    }
}

impl<L: Lesson> Problem for Loop<L> {
    type Choice = usize;
    type Choices = Flatten<option::IntoIter<L::Choices>>;
    type Undo = Option<(usize, L::Undo)>;

    fn is_solution(&self) -> bool {
        !self.has_skipped() && self.lesson.is_solution()
    }

    fn choices(&self) -> Self::Choices {
        let choices = (!self.has_skipped()).then(|| self.lesson.choices());
        choices.into_iter().flatten()
    }

    fn choose(&mut self, choice: usize) -> Self::Undo {
        let subject = self.lesson.subject(choice);
        if self.lesson.skips(choice) {
            self.latest = Some(Event::Reject(subject));
            return None;
        }
        self.latest = Some(Event::Choose(subject));
        Some((subject, self.lesson.choose(choice)))
    }

    fn unchoose(&mut self, made: Self::Undo) {
        self.latest = made.map(|(subject, undo)| {
            self.lesson.unchoose(undo);
            Event::Unchoose(subject)
        });
    }
}

impl<L> Listener<'_, L> {
    fn pass_on(&mut self, at: &Loop<L>, event: Option<Event>) {
        if let Some(event) = event {
            self.0(&at.lesson, event);
        }
    }
}

impl<L: Lesson> Observer<Loop<L>> for Listener<'_, L> {
    fn entered(&mut self, at: &Loop<L>) {
        self.pass_on(at, at.latest);
        if !at.has_skipped() {
            self.pass_on(at, at.lesson.on_arrival());
        }
    }

    fn solved(&mut self, at: &Loop<L>) {
        self.pass_on(at, Some(Event::Solution));
    }

    fn unchosen(&mut self, at: &Loop<L>) {
        self.pass_on(at, at.latest);
    }
}
