//! What a run keeps of its search: enough to go on, and to come back to any step.

use super::walker::Walker;
use super::{Event, Frame, Lesson, Progress, Tally};
use crate::animation::Kind;

/// In a very deep search anchors are further apart, so that their paths take no more than this.
const MOST_NUMBERS_A_STEP: usize = 4;

pub struct Log {
    pub most_steps: usize,
    pub tally: Tally,
    pub is_over: bool,
    pub is_cut: bool,
    /// Places from which the search can be run again.
    anchors: Vec<Anchor>,
    first_solution: Option<usize>,
    /// By choice.
    is_labelled: Vec<bool>,
}

struct Anchor {
    /// The steps before it.
    steps: usize,
    path: Vec<usize>,
}

impl Log {
    pub fn new(most_steps: usize) -> Self {
        Self {
            most_steps,
            tally: Tally::default(),
            is_over: false,
            is_cut: false,
            anchors: vec![Anchor {
                steps: 0,
                path: Vec::new(),
            }],
            first_solution: None,
            is_labelled: Vec::new(),
        }
    }

    /// Searches on for at least so many steps, or to the end.
    pub fn advance<L: Lesson>(&mut self, root: &L, steps: usize, progress: &mut Progress) {
        self.is_over |= root.obstacle().is_some();
        if self.is_over {
            return;
        }
        let mut walker = Walker::new(root, &self.anchor_before(usize::MAX).path);
        while walker.stretch(|lesson, event| self.add(lesson, event, progress)) && !self.is_cut {
            let since = self.tally.steps() - self.anchor_before(usize::MAX).steps;
            if root.lacks_undo() || since * MOST_NUMBERS_A_STEP < walker.depth() {
                continue;
            }
            self.anchors.push(Anchor {
                steps: self.tally.steps(),
                path: walker.path(),
            });
            if progress.codes.len() >= steps {
                return;
            }
        }
        self.is_over = true;
        if !self.is_cut {
            self.tally.add(Kind::End, false);
            progress.codes.push(Kind::End.code(0, false));
        }
    }

    /// `step` is one that the search has come to.
    pub fn frame<L: Lesson>(&self, root: &L, step: usize) -> Frame {
        if let Some(obstacle) = root.obstacle() {
            return obstacle;
        }
        match self.replay(root, step) {
            (lesson, Some(event)) => lesson.tell(event),
            (lesson, None) => {
                let first = self.first_solution.map(|step| self.replay(root, step).0);
                lesson.conclude(&self.tally, first.as_ref())
            }
        }
    }

    fn add<L: Lesson>(&mut self, lesson: &L, event: Event, progress: &mut Progress) {
        let Some((kind, choice)) = event.step() else {
            return;
        };
        self.is_cut = self.tally.steps() == self.most_steps;
        if self.is_cut {
            return;
        }
        let is_wrong = lesson.is_wrong(event);
        self.tally.add(kind, is_wrong);
        progress.codes.push(kind.code(choice, is_wrong));
        match kind {
            Kind::Solution => _ = self.first_solution.get_or_insert(self.tally.steps()),
            Kind::Choose if self.is_new(choice) => {
                progress.labels.push((choice, lesson.label(choice)));
            }
            _ => (),
        }
    }

    fn is_new(&mut self, choice: usize) -> bool {
        if self.is_labelled.len() <= choice {
            self.is_labelled.resize(choice + 1, false);
        }
        !std::mem::replace(&mut self.is_labelled[choice], true)
    }

    fn anchor_before(&self, step: usize) -> &Anchor {
        let earlier = self.anchors.partition_point(|anchor| anchor.steps < step);
        &self.anchors[earlier.saturating_sub(1)]
    }

    /// The lesson just after a step, and its event unless it is the end.
    fn replay<L: Lesson>(&self, root: &L, step: usize) -> (L, Option<Event>) {
        let anchor = self.anchor_before(step);
        let mut walker = Walker::new(root, &anchor.path);
        let mut at = anchor.steps;
        let mut found = None;
        let mut has_more = true;
        while has_more && found.is_none() {
            has_more = walker.stretch(|lesson, event| {
                at += usize::from(event != Event::Start);
                if at == step {
                    found = Some((lesson.clone(), Some(event)));
                }
            });
        }
        found.unwrap_or_else(|| (walker.lesson().clone(), None))
    }
}
