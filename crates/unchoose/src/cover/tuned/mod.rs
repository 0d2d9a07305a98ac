//! The tree of [`AlgorithmX`](super::AlgorithmX), on bitsets.
//!
//! An item's *degree* is its number of ways to go on. A choice is the rank of an option among the
//! live ones of the first item with the least degree.

mod degrees;
mod node;

use std::fmt;
use std::ops::Range;
use std::sync::Arc;

use super::bits::{Members, Word};
use super::matrix::Matrix;
use crate::Problem;
use crate::processor::up_to_avx2;
use degrees::Degrees;
use node::Node;

#[derive(Clone)]
pub(super) struct Tuned {
    pub matrix: Arc<Matrix>,
    pub node: Node,
    /// With closers.
    pub chosen: Vec<u32>,
    /// `None` if no item is open.
    pub branch: Option<Branch>,
}

/// The item to branch on.
#[derive(Clone, Copy)]
pub(super) struct Branch {
    pub item: u32,
    pub degree: u32,
    /// A word of its column, and the live options before that. It spares the next choice a search.
    word: u32,
    passed: u32,
}

#[derive(Clone)]
pub(super) struct Undo {
    trail: u32,
    branch: Option<Branch>,
}

impl Tuned {
    pub fn new(matrix: Arc<Matrix>) -> Self {
        let keeps_degrees = Degrees::are_worth_keeping(&matrix);
        Self::with(matrix, keeps_degrees)
    }

    pub fn with(matrix: Arc<Matrix>, keeps_degrees: bool) -> Self {
        let mut node = Node::new(&matrix, keeps_degrees);
        Self {
            branch: node.tightest(&matrix),
            chosen: Vec::new(),
            node,
            matrix,
        }
    }

    pub fn depth(&self) -> usize {
        self.chosen.len()
    }

    pub fn degree(&self) -> u32 {
        self.branch.map_or(0, |branch| branch.degree)
    }

    /// Of any open item.
    pub fn degree_of(&self, item: usize) -> u32 {
        self.node.degree(&self.matrix, item).max(0) as u32
    }

    /// The user's options among those chosen, ascending.
    pub fn options(&self) -> Vec<u32> {
        let mut options = self.chosen.clone();
        options.retain(|&option| !self.matrix.is_closer(option as usize));
        options.sort_unstable();
        options
    }

    #[inline(always)]
    pub fn live_options(&self, item: usize) -> impl Iterator<Item = usize> {
        let column = self.matrix.columns[item].iter();
        Members::new(
            Word::default(),
            column.map(|word| word.within(&self.node.live)),
        )
    }

    /// Takes a live option as the next one of an open item.
    pub fn take(&mut self, item: usize, option: usize) -> Undo {
        let undo = Undo {
            trail: self.node.trail.len() as u32,
            branch: self.branch,
        };
        self.chosen.push(option as u32);
        up_to_avx2(
            #[inline(always)]
            || {
                self.node.take(&self.matrix, item, option);
                self.branch = self.node.tightest(&self.matrix);
            },
        );
        undo
    }

    /// Hides some live options too, until the latest choice is taken back.
    #[inline(always)]
    pub fn rule_out(&mut self, is_out: impl Fn(usize) -> bool) {
        if self.node.rule_out(&self.matrix, is_out) {
            self.branch = self.node.tightest(&self.matrix);
        }
    }
}

impl Problem for Tuned {
    type Choice = u32;
    type Choices = Range<u32>;
    type Undo = Undo;

    fn is_solution(&self) -> bool {
        self.branch.is_none()
    }

    fn choices(&self) -> Range<u32> {
        0..self.degree()
    }

    fn choose(&mut self, rank: u32) -> Undo {
        let branch = self.branch.as_mut().expect("a solution has no choices");
        let option = branch.option(&self.matrix, &self.node.live, rank);
        let item = branch.item as usize;
        self.take(item, option)
    }

    fn unchoose(&mut self, Undo { trail, branch }: Undo) {
        let option = self.chosen.pop().expect("it was chosen");
        self.branch = branch;
        up_to_avx2(
            #[inline(always)]
            || (self.node).give_back(&self.matrix, option as usize, trail as usize),
        );
    }
}

/// Checkpoints tell problems apart by this.
impl fmt::Debug for Tuned {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "cover {:016x}", self.matrix.checksum())
    }
}

impl Branch {
    fn new(item: usize, degree: i32) -> Self {
        Self {
            item: item as u32,
            degree: degree.max(0) as u32,
            word: 0,
            passed: 0,
        }
    }

    #[inline(always)]
    fn option(&mut self, matrix: &Matrix, live: &[u64], rank: u32) -> usize {
        if rank < self.passed {
            self.word = 0;
            self.passed = 0;
        }
        let column = &matrix.columns[self.item as usize];
        loop {
            let mut options = column[self.word as usize].within(live);
            if rank < self.passed + options.len() {
                let option = options.nth((rank - self.passed) as usize);
                return option.expect("the word has so many");
            }
            self.passed += options.len();
            self.word += 1;
        }
    }
}
