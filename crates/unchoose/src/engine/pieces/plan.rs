//! A tree's pieces, and the one way to cut them: in halves.

use std::cmp::Reverse;
use std::fmt::Debug;
use std::ops::Range;

use crate::engine::fingerprint::fingerprint;
use crate::engine::walk::{Place, Shared, Step, WIDEST, Walk};
use crate::engine::{Problem, Random};

/// These bound the plan of a very deep or wide tree.
const DEEPEST_CUT: usize = 4096;
const MOST_LISTED: usize = 2 * WIDEST;

pub(crate) struct Plan<C> {
    forks: Vec<Fork<C>>,
    /// The choices of all forks.
    listed: usize,
    /// Once they are numbered, they are in the order of the tree.
    pub pieces: Vec<Piece>,
    /// It differs if the tree is cut differently, and most likely if its solutions differ.
    pub fingerprint: u64,
}

/// A node whose choices are dealt to pieces.
struct Fork<C> {
    /// The fork above, and the number of its choice that leads here.
    parent: Option<(usize, usize)>,
    choices: Shared<C>,
}

/// The subtrees of some choices of a fork.
#[derive(Debug, Clone)]
pub(crate) struct Piece {
    pub number: u32,
    pub(super) fork: usize,
    pub(super) depth: usize,
    pub(super) choices: Range<usize>,
    /// It also visits so many of the forks on its path, ending with its own.
    pub(super) own_forks: usize,
    /// Its estimated nodes, or those of the piece that it was cut from.
    pub(super) weight: f64,
    next: Option<usize>,
}

impl<C: Clone + Debug> Plan<C> {
    /// The whole tree as one piece, unless its root has too many choices.
    pub(super) fn whole<P: Problem<Choice = C>>(root: &P) -> Option<Self> {
        let mut plan = Self {
            forks: Vec::new(),
            listed: 0,
            pieces: Vec::new(),
            fingerprint: 0,
        };
        let width = plan.add_fork(root, None)?;
        plan.pieces.push(Piece {
            number: 0,
            fork: 0,
            depth: 0,
            choices: 0..width,
            own_forks: 1,
            weight: 0.0,
            next: None,
        });
        Some(plan)
    }

    /// Moves a piece of one choice down to that choice's node, if there is more to cut there.
    pub(super) fn deepen<P: Problem<Choice = C>>(
        &mut self,
        piece: usize,
        walk: &mut Walk<P>,
        prunes: impl Fn(&P) -> bool,
    ) -> Option<()> {
        let Piece { fork, choices, .. } = &self.pieces[piece];
        let parent = (*fork, choices.clone().next()?);
        walk.enter(&self.place(parent.0, parent.1));
        if walk.depth() > DEEPEST_CUT || self.listed > MOST_LISTED || prunes(walk.problem()) {
            return None;
        }
        let width = self.add_fork(walk.problem(), Some(parent));
        let piece = &mut self.pieces[piece];
        piece.choices = 0..width.filter(|&width| width > 0)?;
        piece.fork = self.forks.len() - 1;
        piece.depth += 1;
        piece.own_forks += 1;
        Some(())
    }

    /// Makes a new piece of the later half of this one's choices, and returns it.
    pub(super) fn halve(&mut self, near: usize) -> usize {
        let far = self.pieces.len();
        let piece = &mut self.pieces[near];
        let middle = piece.choices.start.midpoint(piece.choices.end);
        let later = Piece {
            choices: middle..piece.choices.end,
            own_forks: 0,
            ..*piece
        };
        piece.choices.end = middle;
        piece.next = Some(far);
        self.pieces.push(later);
        far
    }

    /// Pieces that are alike get neighbouring numbers, so that shards get as many of each sort.
    pub(super) fn numbered(mut self) -> Self {
        let in_order = std::iter::successors(Some(0), |&piece| self.pieces[piece].next);
        self.pieces = in_order.map(|piece| self.pieces[piece].clone()).collect();
        let mut dealt = Vec::from_iter(&mut self.pieces);
        Random::new(0).shuffle(&mut dealt);
        dealt.sort_by_cached_key(|it| (Reverse(it.weight.to_bits()), it.depth, it.choices.len()));
        for (piece, number) in dealt.into_iter().zip(0..) {
            piece.number = number;
        }
        self
    }

    /// The place before one choice of a fork.
    pub(super) fn place(&self, fork: usize, choice: usize) -> Place<C> {
        let upwards = std::iter::successors(Some((fork, choice)), |&(at, _)| self.forks[at].parent);
        let mut place = Vec::from_iter(upwards.map(|(fork, number)| Step {
            number,
            choices: self.forks[fork].choices.clone(),
        }));
        place.reverse();
        place
    }

    /// Makes the fingerprint depend on `fact`.
    pub(super) fn note(&mut self, fact: impl Debug) {
        self.fingerprint = fingerprint(&(self.fingerprint, fact));
    }

    /// Returns the number of its choices, unless they are too many.
    fn add_fork<P: Problem<Choice = C>>(
        &mut self,
        node: &P,
        parent: Option<(usize, usize)>,
    ) -> Option<usize> {
        let choices = Vec::from_iter(node.choices().into_iter().take(WIDEST + 1));
        let width = Some(choices.len()).filter(|&width| width <= WIDEST)?;
        self.listed += width;
        self.note((node.is_solution(), &choices));
        let choices = Shared::new(0, choices.into());
        self.forks.push(Fork { parent, choices });
        Some(width)
    }
}
