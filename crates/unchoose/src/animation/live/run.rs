//! One search of the playground, whatever its problem.

use super::log::Log;
use super::{FieldError, Frame, Input, Lesson, Setup, Tally};
use crate::animation::Kind;

/// The steps between two looks at whether a search is over.
const STEPS_AT_ONCE: usize = 100_000;

/// Opens the search of an input, with a limit of steps.
pub type Open = fn(&Input, usize) -> Result<Run, FieldError>;

/// Builds a lesson and lends it. A real problem borrows its input, so a run can't own both.
type Lender = dyn Fn(&mut dyn FnMut(&dyn AnyLesson));

/// A search that runs a part at a time, and can show any step that it has come to.
///
/// It stores no step. A frame comes from running the engine again from a place shortly before.
pub struct Run {
    lend: Box<Lender>,
    log: Log,
}

/// What one call of [`Run::advance`] has added.
#[derive(Debug, Default)]
pub struct Progress {
    /// For each step its kind in the low three bits, then whether it is wrong, then its choice.
    pub codes: Vec<u32>,
    /// The names of the choices that were made for the first time.
    pub labels: Vec<(usize, String)>,
}

pub trait AnyLesson {
    fn setup(&self) -> Setup;
    fn tests(&self, tally: &Tally) -> Option<(usize, &'static str)>;
    fn advance(&self, log: &mut Log, steps: usize) -> Progress;
    fn frame(&self, log: &Log, step: usize) -> Frame;
}

impl<L: Lesson> AnyLesson for L {
    fn setup(&self) -> Setup {
        Lesson::setup(self)
    }

    fn tests(&self, tally: &Tally) -> Option<(usize, &'static str)> {
        Lesson::tests(self, tally)
    }

    fn advance(&self, log: &mut Log, steps: usize) -> Progress {
        let mut progress = Progress::default();
        log.advance(self, steps, &mut progress);
        progress
    }

    fn frame(&self, log: &Log, step: usize) -> Frame {
        log.frame(self, step)
    }
}

impl Run {
    pub(crate) fn of(lesson: impl Lesson + 'static, most_steps: usize) -> Self {
        Self::lending(move |borrow| borrow(&lesson), most_steps)
    }

    pub(crate) fn lending(
        lend: impl Fn(&mut dyn FnMut(&dyn AnyLesson)) + 'static,
        most_steps: usize,
    ) -> Self {
        Self {
            lend: Box::new(lend),
            log: Log::new(most_steps),
        }
    }

    /// Its pseudocode, and what its picture needs to know.
    pub fn setup(&self) -> Setup {
        ask(&self.lend, |lesson| lesson.setup())
    }

    /// Searches on for at least so many steps, or to the end.
    pub fn advance(&mut self, steps: usize) -> Progress {
        ask(&self.lend, |lesson| lesson.advance(&mut self.log, steps))
    }

    /// The page just after a step, if the search has come to it. Step 0 is the start.
    pub fn frame(&self, step: usize) -> Option<Frame> {
        (step <= self.steps()).then(|| ask(&self.lend, |lesson| lesson.frame(&self.log, step)))
    }

    /// The steps so far.
    pub fn steps(&self) -> usize {
        self.log.tally.steps()
    }

    /// The choices made so far.
    pub fn placements(&self) -> usize {
        self.log.tally.of(Kind::Choose)
    }

    /// The solutions reported so far.
    pub fn solutions(&self) -> usize {
        self.log.tally.solutions()
    }

    /// For N-Queens, how many tests it has made so far, and of what.
    pub fn tests(&self) -> Option<(usize, &'static str)> {
        ask(&self.lend, |lesson| lesson.tests(&self.log.tally))
    }

    /// Whether it has finished, or has been cut.
    pub fn is_over(&self) -> bool {
        self.log.is_over
    }

    /// Whether it has stopped at its limit of steps.
    pub fn is_cut(&self) -> bool {
        self.log.is_cut
    }

    pub(crate) fn will_be_cut(mut self) -> bool {
        while !self.is_over() {
            self.advance(STEPS_AT_ONCE);
        }
        self.is_cut()
    }
}

fn ask<T>(lend: &Lender, mut question: impl FnMut(&dyn AnyLesson) -> T) -> T {
    let mut answer = None;
    lend(&mut |lesson| answer = Some(question(lesson)));
    answer.expect("a lender lends")
}
