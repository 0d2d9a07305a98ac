//! The search loop: a depth-first walk with an explicit stack, which can pause at any node.
//!
//! A *path* says where a walk stands: the numbers of the choices made, and then the number of the
//! choice to try next. Before the root has been visited the path is empty.

use super::{Observer, Problem, Stats};

pub(super) const CHANGED_CHOICES: &str = "a problem must give the same choices whenever it is in the same state";

/// The choices of one node.
struct Level<P: Problem> {
    untried: <P::Choices as IntoIterator>::IntoIter,
    tried: usize,
}

/// A choice that has been made, with the siblings that come after it.
struct Frame<P: Problem> {
    level: Level<P>,
    undo: P::Undo,
}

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

/// Why [`Walk::advance`] returned.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Halt {
    /// The visitor asked for it. The walk stands on that solution.
    Asked,
    OutOfNodes,
    Exhausted,
}

impl Fence {
    pub const WHOLE_TREE: Self = Self { depth: 0, end: usize::MAX };
}

impl<P: Problem> Level<P> {
    #[inline(always)]
    fn of(problem: &P) -> Self {
        Self { untried: problem.choices().into_iter(), tried: 0 }
    }

    #[inline(always)]
    fn next(&mut self) -> Option<P::Choice> {
        let choice = self.untried.next()?;
        self.tried += 1;
        Some(choice)
    }

    /// The choice with this number, from a level of which none has been tried.
    fn jump_to(&mut self, number: usize) -> Option<P::Choice> {
        self.tried = number.checked_add(1)?;
        self.untried.nth(number)
    }
}

impl<P: Problem> Walk<P> {
    pub fn new(problem: P) -> Self {
        Self { problem, stack: Vec::new(), state: State::BeforeRoot, stats: Stats::default() }
    }

    /// Visits up to `nodes` more nodes, at least one. `visit` sees each solution, and returns
    /// whether to pause on it.
    #[inline]
    pub fn advance(
        &mut self,
        fence: Fence,
        nodes: u64,
        observer: &mut impl Observer<P>,
        mut visit: impl FnMut(&P) -> bool,
    ) -> Halt {
        let Self { problem, stack, state, stats } = self;
        let mut arrive = |problem: &P, observer: &mut _| {
            Observer::entered(observer, problem);
            problem.is_solution() && {
                stats.solutions += 1;
                Observer::solved(observer, problem);
                visit(problem)
            }
        };
        let mut level = match std::mem::replace(state, State::BeforeRoot) {
            State::At(level) => level,
            State::BeforeRoot => {
                let asked = arrive(problem, observer);
                stats.nodes += 1;
                *state = State::At(Level::of(problem));
                return if asked { Halt::Asked } else { Halt::OutOfNodes };
            }
            spent @ State::Spent(_) => {
                *state = spent;
                return Halt::Exhausted;
            }
        };

        let mut nodes_left = nodes;
        let halt = 'walk: loop {
            let at_fence = stack.len() == fence.depth;
            let next = if at_fence && level.tried >= fence.end { None } else { level.next() };
            let Some(mut choice) = next else {
                if at_fence {
                    break Halt::Exhausted;
                }
                let Some(frame) = stack.pop() else { break Halt::Exhausted };
                problem.unchoose(frame.undo);
                observer.unchosen(problem);
                level = frame.level;
                continue;
            };
            // Go down along first choices. A node without any never touches the stack.
            loop {
                observer.choosing(problem, &choice);
                let undo = problem.choose(choice);
                let asked = arrive(problem, observer);
                let mut below = Level::of(problem);
                nodes_left -= 1;
                if asked || nodes_left == 0 {
                    stack.push(Frame { level: std::mem::replace(&mut level, below), undo });
                    break 'walk if asked { Halt::Asked } else { Halt::OutOfNodes };
                }
                let Some(first) = below.next() else {
                    problem.unchoose(undo);
                    observer.unchosen(problem);
                    break;
                };
                stack.push(Frame { level: std::mem::replace(&mut level, below), undo });
                choice = first;
            }
        };
        stats.nodes += nodes - nodes_left;
        *state = if halt == Halt::Exhausted { State::Spent(level.tried) } else { State::At(level) };
        halt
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
        self.stack.iter().map(|frame| frame.level.tried - 1).chain(next).collect()
    }

    /// How many choices the node at `depth` has handed out, and at most how many it has left.
    pub fn tried_and_left(&self, depth: usize) -> (usize, usize) {
        let level = match (self.stack.get(depth), &self.state) {
            (Some(Frame { level, .. }), _) | (None, State::At(level)) => level,
            _ => return (0, 0),
        };
        (level.tried, level.untried.size_hint().1.unwrap_or(usize::MAX))
    }

    pub fn rewind(&mut self) {
        self.back_to(0);
        self.state = State::BeforeRoot;
    }

    /// Goes to a path of this tree. A next choice beyond the last stands for the end of the choices.
    pub fn seek(&mut self, path: &[usize]) {
        let shared = self.stack.iter().zip(path).take_while(|&(frame, &number)| frame.level.tried - 1 == number);
        let shared = shared.count().min(path.len().saturating_sub(1));
        if self.seek_from(shared, path, |_| ()).is_none() {
            let (made, width) = (&path[..path.len() - 1], self.problem.choices().into_iter().count());
            self.seek_from(self.depth(), &[made, &[width]].concat(), |_| ()).expect(CHANGED_CHOICES);
        }
    }

    /// Goes to `path` from the root, if the tree has such a place, and shows `see` each node on the way.
    pub fn replay(&mut self, path: &[usize], see: impl FnMut(&P)) -> Option<()> {
        self.seek_from(0, path, see)
    }

    fn seek_from(&mut self, depth: usize, path: &[usize], mut see: impl FnMut(&P)) -> Option<()> {
        self.back_to(depth);
        self.state = State::BeforeRoot;
        let Some((&next, made)) = path.split_last() else { return Some(()) };
        for &number in &made[depth..] {
            see(&self.problem);
            let mut level = Level::of(&self.problem);
            let undo = self.problem.choose(level.jump_to(number)?);
            self.stack.push(Frame { level, undo });
        }
        see(&self.problem);
        let mut level = Level::of(&self.problem);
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
