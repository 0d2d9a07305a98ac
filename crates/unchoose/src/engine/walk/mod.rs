//! The search loop: a depth-first walk with an explicit stack, which can pause at any node. It uses
//! no clock, thread, file or random number.
//!
//! A *path* says where a walk stands: the numbers of the choices made, and then the number of the
//! choice to try next. Before the root has been visited the path is empty.

mod dive;
mod place;
mod siblings;
mod visitor;

use crate::{Observer, Problem, Stats};
use dive::Dive;
pub use place::{Place, Step};
use siblings::Siblings;
pub use siblings::{Shared, WIDEST};
pub use visitor::Visitor;

/// `problem` is always the root with the choices of `stack` made.
pub struct Walk<P: Problem> {
    problem: P,
    stack: Vec<Frame<P>>,
    node: Node<P>,
    pub stats: Stats,
}

/// How far the walk is with the node that it stands on.
enum Node<P: Problem> {
    Unvisited,
    Visited,
    Open(Siblings<P>),
}

struct Frame<P: Problem> {
    siblings: Siblings<P>,
    made: Made<P>,
}

struct Made<P: Problem> {
    /// A copy of the choice, with which another thread can come here too.
    kept: Option<P::Choice>,
    undo: P::Undo,
}

/// Why a walk paused or ended.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Halt {
    /// The visitor asked for it. The walk stands on that node.
    Asked,
    OutOfBudget,
    Exhausted,
}

/// The part of the tree that a walk keeps to: under its node at `depth`, and before choice `end`.
#[derive(Debug, Clone, Copy)]
pub struct Fence {
    pub depth: usize,
    pub end: usize,
}

impl Fence {
    pub const WHOLE_TREE: Self = Self {
        depth: 0,
        end: usize::MAX,
    };
}

/// For a walk that no other thread will join.
pub fn keep_none<C>(_: &C) -> Option<C> {
    None
}

pub fn keep_copy<C: Clone>(choice: &C) -> Option<C> {
    Some(choice.clone())
}

impl<P: Problem> Walk<P> {
    pub fn new(problem: P) -> Self {
        Self {
            problem,
            stack: Vec::new(),
            node: Node::Unvisited,
            stats: Stats::default(),
        }
    }

    /// Visits nodes and solutions up to the `budget`, which allows at least one of each.
    pub fn advance(
        &mut self,
        fence: Fence,
        budget: Stats,
        observer: &mut impl Observer<P>,
        visitor: &mut impl Visitor<P>,
        keep: impl Fn(&P::Choice) -> Option<P::Choice>,
    ) -> Halt {
        let Self {
            problem,
            stack,
            node,
            stats,
        } = self;
        visitor.resuming();
        let mut dive = Dive {
            stack,
            observer,
            visitor,
            keep,
            budget,
            halt: None,
        };
        let open = match std::mem::replace(node, Node::Visited) {
            Node::Unvisited if dive.arrive(problem).is_err() => None,
            Node::Unvisited | Node::Visited => Some(Siblings::after(0, dive.open(problem))),
            Node::Open(siblings) => Some(siblings),
        };
        if let Some(siblings) = open.and_then(|open| dive.go_on(problem, open, fence)) {
            *node = Node::Open(siblings);
        }
        *stats += budget - dive.budget;
        dive.halt.unwrap_or(Halt::Exhausted)
    }

    /// Visits up to so many nodes, with nobody watching.
    pub fn advance_by(&mut self, nodes: u64, visitor: &mut impl Visitor<P>) -> Halt {
        let budget = Stats::of_nodes(nodes);
        self.advance(Fence::WHOLE_TREE, budget, &mut (), visitor, keep_none)
    }

    pub fn problem(&self) -> &P {
        &self.problem
    }

    /// Whoever makes a choice on it must take it back.
    pub fn problem_mut(&mut self) -> &mut P {
        &mut self.problem
    }

    /// The problem, with every choice taken back.
    pub fn root(&mut self) -> &mut P {
        self.back_to(0);
        &mut self.problem
    }

    pub fn into_problem(mut self) -> P {
        self.back_to(0);
        self.problem
    }

    pub fn depth(&self) -> usize {
        self.stack.len()
    }

    /// The numbers of the choices made.
    pub fn numbers(&self) -> impl Iterator<Item = usize> {
        self.stack.iter().map(Frame::number)
    }

    /// Each number of the path, with the choices that it is one of.
    pub fn levels(&mut self) -> impl Iterator<Item = (usize, &mut Siblings<P>)> {
        let made = self.stack.iter_mut();
        let next = match &mut self.node {
            Node::Open(siblings) => Some((siblings.tried, siblings)),
            Node::Unvisited | Node::Visited => None,
        };
        made.map(|frame| (frame.number(), &mut frame.siblings))
            .chain(next)
    }

    /// Each number of the path, with how many choices it is one of.
    pub fn widths(&mut self) -> Vec<(usize, usize)> {
        self.levels()
            .map(|(number, siblings)| (number, siblings.width()))
            .collect()
    }

    /// Asks the node that has just been visited for its choices, which ends the path.
    pub fn open(&mut self) {
        if let Node::Visited = self.node {
            self.node = Node::Open(Siblings::of(&self.problem));
        }
    }

    /// Steps back from the node that has just been visited, if `visitor` prunes it. Once it is
    /// [open](Self::open), nobody would ask.
    pub fn leave_if_pruned(&mut self, visitor: &mut impl Visitor<P>) {
        if let Node::Visited = self.node
            && let Some(frame) = self.stack.pop_if(|_| visitor.prunes(&self.problem))
        {
            self.problem.unchoose(frame.made.undo);
            visitor.unchosen();
            self.node = Node::Open(frame.siblings);
        }
    }

    /// Goes to `path` from the root, if the tree has such a place, and shows `see` each node on the
    /// way. Only for choices in a fixed order is that where another walk with this path stood.
    pub fn replay(&mut self, path: &[usize], mut see: impl FnMut(&P)) -> Option<()> {
        self.back_to(0);
        for (depth, &number) in path.iter().enumerate() {
            see(&self.problem);
            let siblings = Siblings::starting_at(&self.problem, number)?;
            if depth + 1 < path.len() {
                self.descend(siblings, keep_none)?;
            } else {
                self.node = Node::Open(siblings);
            }
        }
        Some(())
    }

    /// Makes the next choice of `siblings`, without a visit.
    fn descend(
        &mut self,
        mut siblings: Siblings<P>,
        keep: impl Fn(&P::Choice) -> Option<P::Choice>,
    ) -> Option<()> {
        let choice = siblings.next()?;
        let kept = keep(&choice);
        let undo = self.problem.choose(choice);
        let made = Made { kept, undo };
        self.stack.push(Frame { siblings, made });
        Some(())
    }

    fn back_to(&mut self, depth: usize) {
        for frame in self.stack.drain(depth..).rev() {
            self.problem.unchoose(frame.made.undo);
        }
        self.node = Node::Unvisited;
    }
}

impl<P: Problem> Frame<P> {
    fn number(&self) -> usize {
        self.siblings.tried - 1
    }
}
