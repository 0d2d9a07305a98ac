//! What a built-in problem tells the page.

use serde_json::Value;

use super::Frame;
use crate::Problem;
use crate::animation::Kind;

/// A real problem, with the words and pictures for each step of its search.
///
/// Its choices are all that its loop looks at, the ones that it [skips](Self::skips) too. Each is
/// tested when its turn comes, as in a learner's code, which matters once an undo is missing.
pub trait Lesson: Problem<Choice = usize> + Clone {
    fn setup(&self) -> Setup;

    /// What events call a choice. A number must mean the same at every node.
    fn subject(&self, choice: usize) -> usize {
        choice
    }

    /// The name of a subject in the tree.
    fn label(&self, subject: usize) -> String;

    /// The page just after `event`.
    fn tell(&self, event: Event) -> Frame;

    /// The page at the end. `first` is the first solution.
    fn conclude(&self, tally: &Tally, first: Option<&Self>) -> Frame;

    /// The page that shows why there is nothing to search, if that is so.
    fn obstacle(&self) -> Option<Frame> {
        None
    }

    fn skips(&self, _choice: usize) -> bool {
        false
    }

    /// A step that the node takes before its loop: [`Event::Look`] or [`Event::DeadEnd`].
    fn on_arrival(&self) -> Option<Event> {
        None
    }

    /// Whether a mistake that is switched on has caused `event`.
    fn is_wrong(&self, _event: Event) -> bool {
        false
    }

    /// Whether its state depends on more than the choices that stand. Such a search is short, since
    /// it never gets back what it has used.
    fn lacks_undo(&self) -> bool {
        false
    }

    /// How many tests it has made, and of what.
    fn tests(&self, _tally: &Tally) -> Option<(usize, &'static str)> {
        None
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Event {
    Start,
    Choose(usize),
    Reject(usize),
    Solution,
    Unchoose(usize),
    Look,
    DeadEnd,
}

/// What stays the same for a whole search.
#[derive(Debug, Clone, PartialEq)]
pub struct Setup {
    /// Pseudocode, in which no two lines are the same.
    pub code: Vec<&'static str>,
    /// The most choices on a path.
    pub depth: usize,
    /// The name of the player's picture for it.
    pub view: &'static str,
    /// What that picture needs to know.
    pub scenery: Value,
}

/// The steps so far.
#[derive(Default)]
pub struct Tally {
    by_kind: [usize; Kind::COUNT],
    pub wrong_solutions: usize,
}

impl Event {
    /// Its kind and its choice. The start is no step.
    pub(super) fn step(self) -> Option<(Kind, usize)> {
        Some(match self {
            Self::Start => return None,
            Self::Choose(choice) => (Kind::Choose, choice),
            Self::Reject(choice) => (Kind::Reject, choice),
            Self::Unchoose(choice) => (Kind::Unchoose, choice),
            Self::Solution => (Kind::Solution, 0),
            Self::Look => (Kind::Look, 0),
            Self::DeadEnd => (Kind::DeadEnd, 0),
        })
    }
}

impl Tally {
    pub(crate) fn of(&self, kind: Kind) -> usize {
        self.by_kind[kind as usize]
    }

    pub fn solutions(&self) -> usize {
        self.of(Kind::Solution)
    }

    pub(super) fn steps(&self) -> usize {
        self.by_kind.iter().sum()
    }

    pub(super) fn add(&mut self, kind: Kind, is_wrong: bool) {
        self.by_kind[kind as usize] += 1;
        self.wrong_solutions += usize::from(is_wrong && kind == Kind::Solution);
    }
}
