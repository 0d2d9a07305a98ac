//! The search loop: a depth-first walk with an explicit stack, which can pause at any node.
//!
//! A *path* says where a walk stands: the numbers of the choices made, and then the number of the
//! choice to try next. Before the root has been visited the path is empty.

use super::dive::{Dive, Halt};
use super::level::{Frame, Level};
use super::{Observer, Problem, Stats};

pub(super) const CHANGED_CHOICES: &str =
    "a problem must give the same choices whenever it is in the same state";

/// `problem` is always the root with the choices of `stack` made, and `level` is that node's.
pub(super) struct Walk<P: Problem> {
    problem: P,
    stack: Vec<Frame<P>>,
    state: State<P>,
    pub stats: Stats,
}

enum State<P: Problem> {
    BeforeRoot,
    At(Level<P>),
    /// The walk may go no further, having tried this many choices of its node.
    Spent(usize),
}

/// The part of the tree that a walk keeps to: under its node at `depth`, and before choice `end`.
#[derive(Debug, Clone, Copy)]
pub(super) struct Fence {
    pub depth: usize,
    pub end: usize,
}

impl Fence {
    pub const WHOLE_TREE: Self = Self {
        depth: 0,
        end: usize::MAX,
    };
}

impl<P: Problem> Walk<P> {
    pub fn new(problem: P) -> Self {
        Self {
            problem,
            stack: Vec::new(),
            state: State::BeforeRoot,
            stats: Stats::default(),
        }
    }

    /// Visits nodes and solutions up to the `budget`, which allows at least one of each. `visit`
    /// sees each solution, and returns whether to pause on it.
    pub fn advance(
        &mut self,
        fence: Fence,
        budget: Stats,
        observer: &mut impl Observer<P>,
        visit: impl FnMut(&P) -> bool,
    ) -> Halt {
        let Self {
            problem,
            stack,
            state,
            stats,
        } = self;
        let mut dive = Dive {
            stack,
            observer,
            visit,
            budget,
            halt: None,
        };
        let mut level = match std::mem::replace(state, State::BeforeRoot) {
            State::At(level) => level,
            State::BeforeRoot => {
                let _ = dive.arrive(problem);
                Level::of(problem)
            }
            spent @ State::Spent(_) => {
                *state = spent;
                return Halt::Exhausted;
            }
        };
        while dive.halt.is_none() {
            let depth = dive.stack.len();
            let is_fenced_off = depth == fence.depth && level.tried >= fence.end;
            if !is_fenced_off && let Some(choice) = level.next() {
                if let Err(undo) = dive.explore(problem, choice) {
                    dive.stack.push(Frame { level, undo });
                    dive.stack[depth..].reverse();
                    level = Level::of(problem);
                }
            } else if let Some(frame) = dive.stack.pop_if(|_| depth > fence.depth) {
                problem.unchoose(frame.undo);
                dive.observer.unchosen(problem);
                level = frame.level;
            } else {
                break;
            }
        }
        *stats += budget - dive.budget;
        *state = if dive.halt.is_some() {
            State::At(level)
        } else {
            State::Spent(level.tried)
        };
        dive.halt.unwrap_or(Halt::Exhausted)
    }

    pub fn problem(&self) -> &P {
        &self.problem
    }

    pub fn into_problem(mut self) -> P {
        self.rewind();
        self.problem
    }

    pub fn depth(&self) -> usize {
        self.stack.len()
    }

    pub fn path(&self) -> Vec<usize> {
        let next = match &self.state {
            State::BeforeRoot => None,
            State::At(level) => Some(level.tried),
            State::Spent(tried) => Some(*tried),
        };
        self.stack
            .iter()
            .map(|frame| frame.level.tried - 1)
            .chain(next)
            .collect()
    }

    /// How many choices the node at `depth` has handed out, and at most how many it has left.
    pub fn tried_and_left(&self, depth: usize) -> (usize, usize) {
        let level = match (self.stack.get(depth), &self.state) {
            (Some(Frame { level, .. }), _) | (None, State::At(level)) => level,
            _ => return (0, 0),
        };
        (level.tried, level.most_left())
    }

    pub fn rewind(&mut self) {
        self.back_to(0);
        self.state = State::BeforeRoot;
    }

    /// Goes to a path of this tree. A next choice beyond the last stands for the end of the
    /// choices.
    pub fn seek(&mut self, path: &[usize]) {
        let shared = self
            .stack
            .iter()
            .zip(path)
            .take_while(|&(frame, &number)| frame.level.tried - 1 == number);
        let shared = shared.count().min(path.len().saturating_sub(1));
        if self.seek_from(shared, path, |_| ()).is_none() {
            let made = &path[..path.len() - 1];
            let width = self.problem().choices().into_iter().count();
            self.seek_from(self.depth(), &[made, &[width]].concat(), |_| ())
                .expect(CHANGED_CHOICES);
        }
    }

    /// Goes to `path` from the root, if the tree has such a place, and shows `see` each node on the
    /// way.
    pub fn replay(&mut self, path: &[usize], see: impl FnMut(&P)) -> Option<()> {
        self.seek_from(0, path, see)
    }

    fn seek_from(&mut self, depth: usize, path: &[usize], mut see: impl FnMut(&P)) -> Option<()> {
        self.back_to(depth);
        self.state = State::BeforeRoot;
        let Some((&next, made)) = path.split_last() else {
            return Some(());
        };
        let problem = &mut self.problem;
        for &number in &made[depth..] {
            see(problem);
            let mut level = Level::of(problem);
            let undo = problem.choose(level.jump_to(number)?);
            self.stack.push(Frame { level, undo });
        }
        see(problem);
        let mut level = Level::of(problem);
        if let Some(latest) = next.checked_sub(1) {
            level.jump_to(latest)?;
        }
        self.state = State::At(level);
        Some(())
    }

    fn back_to(&mut self, depth: usize) {
        for frame in self.stack.drain(depth..).rev() {
            self.problem.unchoose(frame.undo);
        }
    }
}
